//! On the node that has the caller.

use std::{io, time::Duration};

use recreo_games::{Game, Id};
use tokio::time::{Instant, sleep};

use super::{Answer, Ask, Call};
use crate::{
    Denial, Error, Result,
    accounts::Caller,
    error::retrying,
    matches::{Conditions, Matches, Seen, Signal, subscription::Source},
    relay::{Greeting, Line},
    store::{Peer, StoreError},
    tables::decode,
};

/// Longer than a dead node keeps its leases.
const PATIENCE: Duration = Duration::from_secs(8);
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(100);

/// A subscriber's line to the node that runs their match.
pub struct Remote(Line);

/// What an operation returns, made from the other node's answer.
pub trait Relayed<G: Game>: Sized {
    fn from_answer(seen: Option<Seen<G>>, line: Line) -> Option<Self>;
}

impl<G: Game> Relayed<G> for () {
    fn from_answer(_: Option<Seen<G>>, _: Line) -> Option<Self> {
        Some(())
    }
}

impl<G: Game> Relayed<G> for Seen<G> {
    fn from_answer(seen: Option<Self>, _: Line) -> Option<Self> {
        seen
    }
}

impl<G: Game> Relayed<G> for (Seen<G>, Source<G>) {
    fn from_answer(seen: Option<Seen<G>>, line: Line) -> Option<Self> {
        Some((seen?, Source::Remote(Box::new(Remote(line)))))
    }
}

impl<G: Game> Matches<G> {
    /// Makes the attempt here, unless another node runs the match: that one is asked to do the same.
    /// If it does not answer, this waits for its lease to lapse.
    pub(in crate::matches) async fn anywhere<T: Relayed<G>, F: Future<Output = Result<T>>>(
        &self,
        caller: &Caller,
        id: Id,
        conditions: &Conditions,
        ask: Ask<&G::Command>,
        mut attempt: impl FnMut() -> F,
    ) -> Result<T> {
        let mut deadline = None;
        loop {
            let peer = match retrying(&mut attempt).await {
                Err(Error::Store(StoreError::Leased(peer))) => peer,
                outcome => return outcome,
            };
            if Instant::now() > *deadline.get_or_insert_with(|| Instant::now() + PATIENCE) {
                tracing::warn!(%peer.address, "a running node cannot be reached: check its --relay-listen");
                return Err(Denial::Busy.into());
            }
            let relayed = async {
                let call = Call { caller: caller.into(), id, conditions: conditions.clone(), ask };
                let outcome = self.ask(peer, caller, &call).await;
                if let Ok(None) = outcome {
                    sleep(ASK_AGAIN_AFTER).await;
                }
                outcome
            };
            // Boxed, so that a request that stays on its node does not carry the room for this.
            if let Some(outcome) = Box::pin(relayed).await? {
                return Ok(outcome);
            }
        }
    }

    /// None if there is no answer, and it is safe to ask again.
    async fn ask<T: Relayed<G>>(
        &self,
        peer: Peer,
        caller: &Caller,
        call: &Call<&G::Command>,
    ) -> Result<Option<T>> {
        let Ok(mut line) = self.dial(peer).await else { return Ok(None) };
        let answer = async {
            line.say(call).await?;
            line.hear::<Answer<G>>().await
        };
        let seen = match (answer.await, call.ask) {
            (Ok(Answer::No(no)), _) => return Err(no.into()),
            (Ok(Answer::Seen { summary, state, is_repeat }), _) => {
                let described = self.core.describe(decode(&summary)?, caller);
                Some(Seen { described, state, guest_token: None, is_repeat })
            }
            (Ok(_), _) => None,
            (Err(_), Ask::Get | Ask::Follow | Ask::Forfeit(_)) => return Ok(None),
            // It may have been done.
            (Err(error), _) => {
                return Err(StoreError::Unavailable(format!("{}: {error}", peer.address)).into());
            }
        };
        Ok(T::from_answer(seen, line))
    }

    async fn dial(&self, peer: Peer) -> io::Result<Line> {
        let credentials = self.core.relay.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        let mut line = Line::dial(peer.address, credentials).await?;
        let greeting: Greeting = (peer.epoch, G::KIND);
        line.say(&greeting).await?;
        if line.hear().await? { Ok(line) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

impl Remote {
    /// When the line ends, the subscriber looks again and finds out who runs the match now.
    pub async fn next<G: Game>(&mut self) -> Signal<G> {
        if self.0.is_quiet() {
            self.send::<G>(None).await;
        }
        match self.0.hear::<Answer<G>>().await {
            Ok(Answer::Frame(frame)) => Signal::Frame(frame),
            Ok(Answer::No(no)) => Signal::Refused(no.into()),
            _ => Signal::Changed,
        }
    }

    /// Input, or only a sign of life. If the line has broken, [`next`](Self::next) finds that out.
    pub async fn send<G: Game>(&mut self, input: Option<&G::Command>) {
        _ = self.0.say(&input).await;
    }
}
