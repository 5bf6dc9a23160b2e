//! A client that plays one match after another, and sends each request until it has an answer.

use std::time::Duration;

use futures_util::future::{LocalBoxFuture, join_all};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use recreo_games::{Game, Id, RefusalKind, Status};
use tokio::time::{sleep, timeout};

use super::{
    Flaw, Verdict,
    models::Model,
    past::{NAMES, member},
};
use crate::{
    Recreo, Result,
    accounts::Caller,
    matches::{Conditions, IdempotencyKey, Seen, Summary},
};

const PATIENCE: Duration = Duration::from_secs(1);

type Exchange<G> = (Request<G>, Seen<G>);

/// A client of any game.
pub trait AnyClient {
    /// Ends only if a promise is broken. It can be dropped at any point, as in a crash.
    fn play<'a>(&'a mut self, recreo: &'a Recreo) -> LocalBoxFuture<'a, Verdict>;

    /// Gets the answer that it is still owed, then checks all its matches and gives their summaries.
    fn settle<'a>(&'a mut self, recreo: &'a Recreo) -> LocalBoxFuture<'a, Verdict<Vec<Summary>>>;
}

pub struct Client<M: Model> {
    /// Who sits in each seat, by their place in [`NAMES`].
    players: [usize; 2],
    rng: StdRng,
    flaw: Option<Flaw>,
    /// Each with the latest that was seen of it. The last is the one in play.
    matches: Vec<(M, Summary)>,
    unanswered: Option<Request<M::G>>,
    answered: Vec<Exchange<M::G>>,
}

#[derive(Clone, Debug)]
struct Request<G: Game> {
    key: u64,
    seat: usize,
    asked: Asked<G>,
}

#[derive(Clone, Debug)]
enum Asked<G: Game> {
    Create,
    Join(Id),
    Command(Id, G::Command),
    Leave(Id),
}

impl<M: Model + 'static> Client<M> {
    pub fn boxed(rng: &mut StdRng, flaw: Option<Flaw>) -> Box<dyn AnyClient> {
        let first = rng.random_range(..NAMES.len());
        let (players, rng) = ([first, (first + 1) % NAMES.len()], StdRng::from_rng(rng));
        Box::new(Self { players, rng, flaw, matches: Vec::new(), unanswered: None, answered: Vec::new() })
    }

    async fn take_a_turn(&mut self, recreo: &Recreo) -> Verdict {
        let (key, luck) = (self.rng.random(), self.rng.random_range(0..10));
        let player = self.caller(recreo, 0);
        let (seat, asked) = match self.matches.last_mut().filter(|(_, summary)| summary.status.is_open()) {
            None => (0, Asked::Create),
            Some(_) if luck == 0 => return self.repeat_an_old_request(recreo).await,
            Some(_) if luck == 1 => return self.look(recreo, self.matches.len() - 1).await,
            Some((_, summary)) if luck == 2 || summary.version > 25 => (0, Asked::Leave(summary.id)),
            Some((_, summary)) if summary.status == Status::Waiting => (1, Asked::Join(summary.id)),
            Some((model, summary)) => match M::command(&mut self.rng) {
                Some(command) => {
                    (self.rng.random_range(..summary.seats.len()), Asked::Command(summary.id, command))
                }
                None => {
                    model.follow(&recreo.matches(), player, summary.id, &mut self.rng).await?;
                    return self.look(recreo, self.matches.len() - 1).await;
                }
            },
        };
        self.unanswered = Some(Request { key, seat, asked });
        self.insist(recreo).await
    }

    /// Sends the unanswered request, at times twice at once, until it is accepted or refused.
    async fn insist(&mut self, recreo: &Recreo) -> Verdict {
        while let Some(mut request) = self.unanswered.clone() {
            if self.flaw == Some(Flaw::KeysNotReused) {
                request.key = self.rng.random();
            }
            let twins = 0..self.rng.random_range(1..=2);
            let answers = join_all(twins.map(|_| self.answer_to(recreo, &request))).await;
            if let Some(seen) = answers.iter().flatten().flatten().next() {
                answers.iter().flatten().flatten().try_for_each(|twin| same_answer(seen, twin))?;
                self.acknowledged(request, seen.clone())?;
            } else if answers.iter().any(Option::is_none) {
                continue;
            }
            self.unanswered = None;
        }
        Ok(())
    }

    fn acknowledged(&mut self, request: Request<M::G>, seen: Seen<M::G>) -> Verdict {
        if let Asked::Create = request.asked {
            self.matches.push((M::default(), seen.described.summary.clone()));
        }
        let latest = self.matches.len() - 1;
        if let Asked::Command(_, command) = &request.asked {
            self.matches[latest].0.accept(command);
        }
        self.saw(latest, &seen)?;
        self.answered.push((request, seen));
        Ok(())
    }

    async fn repeat_an_old_request(&mut self, recreo: &Recreo) -> Verdict {
        let Some((request, first)) = self.answered.choose(&mut self.rng) else { return Ok(()) };
        match self.answer_to(recreo, request).await {
            Some(Ok(again)) => same_answer(first, &again),
            Some(Err(refusal)) => Err(format!("the repeat of {request:?} was refused: {refusal}")),
            None => Ok(()),
        }
    }

    async fn look(&mut self, recreo: &Recreo, at: usize) -> Verdict {
        let id = self.matches[at].1.id;
        match definite(recreo.matches().get(&self.caller(recreo, 0), id)).await {
            Some(seen) => self.saw(at, &seen.map_err(|refusal| format!("{id} is lost: {refusal}"))?),
            None => Ok(()),
        }
    }

    fn saw(&mut self, at: usize, seen: &Seen<M::G>) -> Verdict {
        let (model, summary) = &mut self.matches[at];
        if !summary.status.is_open() && *summary != seen.described.summary {
            return Err(format!("{summary:?} was over, and is now {seen:?}"));
        }
        *summary = seen.described.summary.clone();
        model.check(seen)
    }

    async fn answer_to(&self, recreo: &Recreo, request: &Request<M::G>) -> Option<Result<Seen<M::G>>> {
        let (matches, caller) = (recreo.matches::<M::G>(), self.caller(recreo, request.seat));
        let conditions =
            Conditions { key: Some(IdempotencyKey(request.key.to_string())), expected_version: None };
        definite(async {
            match &request.asked {
                Asked::Create => {
                    matches.create(&caller, &M::setup(NAMES[self.players[1]]), conditions.key.as_ref()).await
                }
                Asked::Join(id) => matches.join(caller.member()?, *id, &conditions).await,
                Asked::Command(id, command) => matches.command(&caller, *id, command, &conditions).await,
                Asked::Leave(id) => matches.leave(&caller, *id, &conditions).await,
            }
        })
        .await
    }

    fn caller(&self, recreo: &Recreo, seat: usize) -> Caller {
        Caller::Member(member(recreo, NAMES[self.players[seat]]))
    }
}

impl<M: Model + 'static> AnyClient for Client<M> {
    fn play<'a>(&'a mut self, recreo: &'a Recreo) -> LocalBoxFuture<'a, Verdict> {
        Box::pin(async {
            self.insist(recreo).await?;
            loop {
                sleep(Duration::from_millis(self.rng.random_range(1..600))).await;
                self.take_a_turn(recreo).await?;
            }
        })
    }

    fn settle<'a>(&'a mut self, recreo: &'a Recreo) -> LocalBoxFuture<'a, Verdict<Vec<Summary>>> {
        Box::pin(async {
            self.insist(recreo).await?;
            for at in 0..self.matches.len() {
                self.look(recreo, at).await?;
            }
            Ok(self.matches.iter().map(|(_, summary)| summary.clone()).collect())
        })
    }
}

/// None if the outcome leaves it open whether anything was done.
async fn definite<T>(request: impl Future<Output = Result<T>>) -> Option<Result<T>> {
    timeout(PATIENCE, request).await.ok().filter(|outcome| match outcome {
        Ok(_) => true,
        Err(crate::Error::Store(error)) => !matches!(error, crate::store::StoreError::Failed(_)),
        Err(error) => error.refusal().is_some_and(|refusal| refusal.kind() != RefusalKind::Unavailable),
    })
}

fn same_answer<G: Game>(first: &Seen<G>, again: &Seen<G>) -> Verdict {
    let is_same = (&first.described, &first.state) == (&again.described, &again.state);
    if is_same { Ok(()) } else { Err(format!("one request got {first:?} and {again:?}")) }
}
