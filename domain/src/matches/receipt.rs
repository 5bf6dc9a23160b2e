//! Idempotent retries. A receipt keeps no reply: it names a version, from which one is rendered again.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use minicbor::{Decode, Encode};
use recreo_games::{GameKind, Id, Time};

use crate::{
    Denial, Result,
    accounts::Caller,
    core::Core,
    signing::digest,
    store::{Commit, Key, StoreError, encode},
    tables::{Batches, Row, Table},
};

const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// The name that a caller gives to a request, so that sending it again is safe.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct IdempotencyKey(pub String);

#[derive(Clone, Debug, Encode, Decode)]
pub struct Receipt {
    #[cbor(n(0), with = "minicbor::bytes")]
    request: [u8; 16],
    #[n(1)]
    at: Time,
    #[n(2)]
    pub id: Id,
    #[n(3)]
    pub version: u64,
}

/// A request that carries a key.
pub struct Ticket {
    /// Stands for the caller and their key.
    place: Key,
    request: [u8; 16],
    was_presumed_new: AtomicBool,
}

impl Ticket {
    /// `request` is all that tells one request from another: what is asked, of which match.
    pub fn new(
        caller: &Caller,
        key: &IdempotencyKey,
        game: GameKind,
        request: &impl serde::Serialize,
    ) -> Self {
        let Id(caller) = caller.id().unwrap_or(Id(0));
        Self {
            place: Table::Receipt.with(digest(&[&caller.to_be_bytes(), key.0.as_bytes()].concat())),
            request: digest(&serde_json::to_vec(&(game, request)).unwrap_or_default()),
            was_presumed_new: AtomicBool::new(false),
        }
    }

    /// The receipt of the first time, if this is a repeat. If not, the commit will fail should a
    /// twin get in first.
    ///
    /// Nearly every key is new. So if the commit is sure to be tried, the first attempt saves the
    /// read, and leaves it to the guard to find out a repeat.
    pub async fn redeem(
        &self,
        core: &Core,
        commit: &mut Commit,
        will_commit: bool,
    ) -> Result<Option<Receipt>> {
        if will_commit && !self.was_presumed_new.swap(true, Relaxed) {
            commit.expect(self.place, None);
            return Ok(None);
        }
        let receipt = core.store.read_for::<Receipt>(commit, self.place).await?;
        match receipt.filter(|receipt| core.world.now() < receipt.at + LIFETIME) {
            Some(receipt) if receipt.request != self.request => Err(Denial::IdempotencyKeyReused.into()),
            receipt => Ok(receipt),
        }
    }

    pub fn stamp(&self, core: &Core, commit: &mut Commit, id: Id, version: u64) {
        commit.put(self.place, encode(&Receipt { request: self.request, at: core.world.now(), id, version }));
    }
}

impl Core {
    pub(crate) async fn discard_old_receipts(&self) -> Result<()> {
        let mut batches = Batches::new(&*self.store, Table::Receipt.key());
        while let Some(batch) = batches.next().await? {
            let mut commit = Commit::default();
            for (key, bytes) in batch {
                let receipt = Row::<Receipt>::decode(key, bytes)?;
                if receipt.at + LIFETIME <= self.world.now() {
                    receipt.guard(&mut commit);
                    commit.delete(key);
                }
            }
            match self.store.commit(commit).await {
                // A key has just been used anew; the rest of the batch can wait for the next round.
                Ok(()) | Err(StoreError::Conflict(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}
