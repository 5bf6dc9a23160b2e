//! Public links to the replays of finished matches.

use recreo_games::{Game, Id, Perspective, Status};

use super::{Conditions, Matches, Replay, Seen, Summary, log::Happening, relayed::Ask, room::Entry};
use crate::{
    Denial, Result,
    accounts::Caller,
    signing::{Purpose, SigningKey},
};

impl<G: Game> Matches<G> {
    /// The token of the match's link. Asking again gives the same one, until it is withdrawn.
    pub async fn share(&self, caller: &Caller, id: Id) -> Result<String> {
        let version =
            self.set_shared(caller, id, true).await?.described.summary.shared_since.unwrap_or_default();
        Ok(self.core.signing_key.seal(Purpose::Link { version }, id))
    }

    pub async fn unshare(&self, caller: &Caller, id: Id) -> Result<()> {
        self.set_shared(caller, id, false).await.map(drop)
    }

    pub async fn shared_replay(&self, token: &str) -> Result<Replay<G>> {
        let id = SigningKey::claim_of(token).ok_or(Denial::LinkNotFound)?;
        let is_in_force = |version| self.core.signing_key.verifies(Purpose::Link { version }, id, token);
        let summary = self.core.store.read::<Summary>(Summary::key_of(G::KIND, id)).await?;
        let summary = summary.filter(|summary| summary.shared_since.is_some_and(is_in_force));
        self.replay_of(summary.ok_or(Denial::LinkNotFound)?, &Caller::Anonymous, Perspective::Spectator).await
    }

    pub(super) async fn set_shared(&self, caller: &Caller, id: Id, is_shared: bool) -> Result<Seen<G>> {
        let conditions = Conditions::default();
        let seen = self.change(caller, id, &conditions, Ask::Share(is_shared), |held, _| {
            let summary = &held.current.summary;
            summary.seat_held_by(caller)?;
            match is_shared {
                _ if summary.is_shared() == is_shared => Ok(Entry::of(Vec::new())),
                true if summary.status != Status::Finished => Err(Denial::MatchNotFinished.into()),
                true => Ok(Happening::Shared.into()),
                false => Ok(Happening::Unshared.into()),
            }
        });
        seen.await
    }
}
