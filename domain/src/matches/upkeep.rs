//! What is done to matches with no player asking, by code that does not know their game.

use std::{
    any::Any,
    io,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use async_trait::async_trait;
use recreo_games::{Game, Id};

use super::{Conditions, Matches, relayed::Ask};
use crate::{
    Denial, Error, Result,
    accounts::{AccountId, Caller},
    error::retrying,
    relay::Line,
    store::{Commit, StoreError},
};

#[async_trait]
pub trait AnyGame: Any + Send + Sync {
    /// Does whatever the match's clocks call for.
    async fn wake(&self, id: Id) -> Result<()>;

    /// Leaves the match in the name of an account that has been removed.
    async fn forfeit(&self, id: Id, account: AccountId) -> Result<()>;

    /// Does what another node asks.
    async fn answer(self: Arc<Self>, line: Line) -> io::Result<()>;

    fn close_idle_rooms(&self);

    /// How many live matches this process is ticking.
    fn ticking(&self) -> usize;
}

#[async_trait]
impl<G: Game> AnyGame for Matches<G> {
    async fn wake(&self, id: Id) -> Result<()> {
        match retrying(|| self.enter(id)).await {
            Ok(_) | Err(Error::Denied(Denial::MatchNotFound) | Error::Store(StoreError::Leased(_))) => Ok(()),
            Err(error) => Err(error),
        }
    }

    async fn forfeit(&self, id: Id, account: AccountId) -> Result<()> {
        self.anywhere(&Caller::Anonymous, id, &Conditions::default(), Ask::Forfeit(account.0), || async {
            let mut held = self.enter(id).await?;
            match held.current.summary.seat_of(account).and_then(|seat| self.leaving(&held, seat).ok()) {
                Some(entry) if !entry.is_empty() => self.save(&mut held, entry, Commit::default()).await,
                _ => Ok(()),
            }
        })
        .await
    }

    async fn answer(self: Arc<Self>, line: Line) -> io::Result<()> {
        self.answer_call(line).await
    }

    fn close_idle_rooms(&self) {
        self.rooms.close_idle(self.core.world.now());
    }

    fn ticking(&self) -> usize {
        self.ticking.load(Relaxed)
    }
}
