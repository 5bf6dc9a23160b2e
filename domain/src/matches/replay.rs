//! A replay folds the log and looks at the match after each step, by the same door as live play.

use std::{mem, ops::ControlFlow};

use recreo_games::{Game, Id, Perspective, RealTime, Time, Viewer};

use super::{Described, Match, Matches, Summary, log::Reader};
use crate::{Denial, Result, accounts::Caller};

pub struct Replay<G: Game> {
    pub described: Described,
    perspective: Perspective,
    log: Vec<u8>,
    game: std::marker::PhantomData<G>,
}

/// The view after a number of steps, and what happened in the last of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame<G: Game> {
    pub step: u64,
    /// None in a game that ticks: there the step is the time.
    pub at: Option<Time>,
    pub state: G::View,
    pub events: Vec<G::Notice>,
}

impl<G: Game> Matches<G> {
    /// The replay of all that is durable so far.
    pub async fn replay(&self, caller: &Caller, id: Id) -> Result<Replay<G>> {
        let summary: Summary =
            self.core.store.read(Summary::key_of(G::KIND, id)).await?.ok_or(Denial::MatchNotFound)?;
        let perspective = summary.perspective_of(caller)?;
        self.replay_of(summary, caller, perspective).await
    }

    pub(super) async fn replay_of(
        &self,
        summary: Summary,
        caller: &Caller,
        perspective: Perspective,
    ) -> Result<Replay<G>> {
        let mut log = self.log(summary.id).await?;
        log.truncate(summary.log_bytes);
        Ok(Replay {
            described: self.core.describe(summary, caller),
            perspective,
            log,
            game: Default::default(),
        })
    }
}

impl<G: Game> Replay<G> {
    pub fn total_frames(&self) -> u64 {
        self.described.summary.steps + 1
    }

    /// A measure of how long the replay takes to go through.
    pub fn stored_bytes(&self) -> usize {
        self.log.len()
    }

    /// Gives `visit` the frames from step `from` on, until it has had enough. The steps before that
    /// are folded and not rendered, so seeking is cheap.
    pub fn frames(&self, from: u64, mut visit: impl FnMut(Frame<G>) -> ControlFlow<()>) -> Result<()> {
        let (header, mut records) = Reader::open::<G>(&self.log)?;
        let mut folded = Match::<G>::open(self.described.summary.id, &header);
        let (mut at, mut events) = (header.created_at, Vec::new());
        let viewer = |folded: &Match<G>| Viewer {
            status: folded.summary.status,
            ..self.described.viewer(self.perspective)
        };
        let mut end_frame = |folded: &Match<G>, at, events| match folded.summary.steps {
            step if step < from => ControlFlow::Continue(()),
            step => {
                let at = G::Clock::TICK.is_none().then_some(at);
                visit(Frame { step, at, state: G::view(&folded.state, &viewer(folded)), events })
            }
        };

        while let Some(record) = records.next::<G>()? {
            for event in &record.events {
                if G::begins_step(event) {
                    if end_frame(&folded, at, mem::take(&mut events)).is_break() {
                        return Ok(());
                    }
                    at = record.at;
                }
                folded.evolve(event);
                if folded.summary.steps >= from {
                    events.extend(G::notice(&folded.state, event, &viewer(&folded)));
                }
            }
            folded.undergo(record.happening);
        }
        _ = end_frame(&folded, at, events);
        Ok(())
    }
}
