//! The path of a request that changes a match: receipt, decision, commit, view.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use recreo_games::{Game, Id, Perspective, RealTime, Status};

use super::{
    Described, IdempotencyKey, Match, Matches, Summary,
    receipt::Ticket,
    relayed::Ask,
    room::{Entry, Held},
};
use crate::{Denial, Error, Result, accounts::Caller, error::retrying, store::Commit};

/// Past either limit a match takes no more commands, so loading or replaying one stays quick.
const MOST_RECORDS: u64 = 100_000;
const MOST_LOG_BYTES: usize = 8 << 20;

/// What a caller may attach to a change.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Conditions {
    pub key: Option<IdempotencyKey>,
    pub expected_version: Option<u64>,
}

/// A match as one caller sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen<G: Game> {
    pub described: Described,
    pub state: G::View,
    /// Only in the reply that creates a guest's match.
    pub guest_token: Option<String>,
    /// Whether this answers a request that had been carried out before.
    pub is_repeat: bool,
}

impl<G: Game> Matches<G> {
    pub async fn get(&self, caller: &Caller, id: Id) -> Result<Seen<G>> {
        self.anywhere(caller, id, &Conditions::default(), Ask::Get, || async {
            let held = self.enter(id).await?;
            Ok(self.show(&held.current, caller, held.current.summary.perspective_of(caller)?))
        })
        .await
    }

    /// The settings that a match keeps.
    pub async fn settings_of(&self, caller: &Caller, id: Id) -> Result<Arc<G::Settings>> {
        let held = retrying(|| self.enter(id)).await?;
        held.current.summary.perspective_of(caller)?;
        Ok(held.settings.clone())
    }

    pub async fn command(
        &self,
        caller: &Caller,
        id: Id,
        command: &G::Command,
        conditions: &Conditions,
    ) -> Result<Seen<G>> {
        if G::Clock::is_input(command) {
            self.queue(caller, id, command).await?;
            return self.get(caller, id).await;
        }
        let seen = self.change(caller, id, conditions, Ask::Command(command), |held, _| {
            let Match { summary, state, .. } = &held.current;
            let seat = summary.seat_held_by(caller)?;
            check_playing(summary)?;
            if summary.version >= MOST_RECORDS || summary.log_bytes >= MOST_LOG_BYTES {
                return Err(Denial::MatchTooLong.into());
            }
            G::decide(state, seat, command, &mut self.context(&held.settings))
                .map(Entry::of)
                .map_err(Error::refused)
        });
        seen.await.inspect(|_| _ = self.core.commands.fetch_add(1, Relaxed))
    }

    /// Carries out what `decide` makes of the match, once, however often the request is sent.
    pub(super) async fn change(
        &self,
        caller: &Caller,
        id: Id,
        conditions: &Conditions,
        ask: Ask<&G::Command>,
        decide: impl Fn(&Held<G>, &mut Commit) -> Result<Entry<G>> + Sync,
    ) -> Result<Seen<G>> {
        let ticket = conditions.key.as_ref().map(|key| Ticket::new(caller, key, G::KIND, &(id, ask)));
        self.anywhere(caller, id, conditions, ask, || async {
            let mut held = self.enter(id).await?;
            let (mut commit, current) = (Commit::default(), held.current.summary.version);
            let decided = if conditions.expected_version.is_some_and(|expected| expected != current) {
                held.current
                    .summary
                    .perspective_of(caller)
                    .and(Err(Denial::VersionMismatch { current }.into()))
            } else {
                decide(&held, &mut commit)
            };
            // A commit that fails would cost a live match its unsaved ticks.
            let will_commit = decided.as_ref().is_ok_and(|entry| !entry.is_empty()) && held.ticking.is_none();
            if let Some(ticket) = &ticket
                && let Some(receipt) = ticket.redeem(&self.core, &mut commit, will_commit).await?
            {
                let then = self.match_at(id, receipt.version).await?;
                return Ok(Seen { is_repeat: true, ..self.show_after_change(&then, caller) });
            }

            let entry = decided?;
            if !entry.is_empty() {
                ticket.iter().for_each(|ticket| ticket.stamp(&self.core, &mut commit, id, current + 1));
                self.save(&mut held, entry, commit).await?;
            }
            Ok(self.show_after_change(&held.current, caller))
        })
        .await
    }

    pub(super) fn show(&self, shown: &Match<G>, caller: &Caller, perspective: Perspective) -> Seen<G> {
        let described = self.core.describe(shown.summary.clone(), caller);
        let state = G::view(&shown.state, &described.viewer(perspective));
        Seen { described, state, guest_token: None, is_repeat: false }
    }

    /// Whoever was allowed to make a change sees its result, even one that leaves them without a seat.
    pub(super) fn show_after_change(&self, shown: &Match<G>, caller: &Caller) -> Seen<G> {
        self.show(shown, caller, shown.summary.perspective_of(caller).unwrap_or(Perspective::Spectator))
    }
}

pub(super) fn check_playing(summary: &Summary) -> Result<()> {
    match summary.status {
        Status::Playing => Ok(()),
        Status::Waiting => Err(Denial::MatchNotStarted.into()),
        Status::Finished | Status::Cancelled => Err(Denial::MatchOver.into()),
    }
}
