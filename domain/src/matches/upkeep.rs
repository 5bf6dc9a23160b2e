//! What is done to matches with no player asking, by code that does not know their game.

use std::{any::Any, sync::atomic::Ordering::Relaxed};

use async_trait::async_trait;
use recreo_games::{Game, Id};

use super::Matches;
use crate::{Denial, Error, Result, accounts::AccountId, error::retrying, store::Commit};

#[async_trait]
pub trait AnyGame: Any + Send + Sync {
    /// Does whatever the match's clocks call for.
    async fn wake(&self, id: Id) -> Result<()>;

    /// Leaves the match in the name of an account that has been removed.
    async fn forfeit(&self, id: Id, account: AccountId) -> Result<()>;

    fn close_idle_rooms(&self);

    /// How many live matches this process is ticking.
    fn ticking(&self) -> usize;
}

#[async_trait]
impl<G: Game> AnyGame for Matches<G> {
    async fn wake(&self, id: Id) -> Result<()> {
        match retrying(|| self.enter(id)).await {
            Ok(_) | Err(Error::Denied(Denial::MatchNotFound)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    async fn forfeit(&self, id: Id, account: AccountId) -> Result<()> {
        retrying(|| async {
            let mut held = self.enter(id).await?;
            match held.current.summary.seat_of(account).and_then(|seat| self.leaving(&held, seat).ok()) {
                Some(entry) if !entry.is_empty() => self.save(&mut held, entry, Commit::default()).await,
                _ => Ok(()),
            }
        })
        .await
    }

    fn close_idle_rooms(&self) {
        self.rooms.close_idle(self.core.world.now());
    }

    fn ticking(&self) -> usize {
        self.ticking.load(Relaxed)
    }
}
