//! Whether a store holds data that this version may use.

use crate::{
    Result,
    store::{Commit, Store, StoreError, encode},
    tables::{FORMAT, Table},
};

/// Stamps an empty store with the format, and refuses one that has another.
pub async fn stamp(store: &dyn Store) -> Result<()> {
    let mut commit = Commit::default();
    match stored_version(store, &mut commit).await? {
        Some(found) => check_version(found),
        None => {
            commit.put(Table::Format.key(), encode(&FORMAT));
            Ok(store.commit(commit).await?)
        }
    }
}

/// For work that only reads, and to which an empty store is a mistake.
pub async fn require_known_format(store: &dyn Store) -> Result<()> {
    check_version(stored_version(store, &mut Commit::default()).await?.ok_or(StoreError::Empty)?)
}

pub fn check_version(found: u32) -> Result<()> {
    if found == FORMAT { Ok(()) } else { Err(StoreError::UnknownFormat { found, known: FORMAT }.into()) }
}

async fn stored_version(store: &dyn Store, commit: &mut Commit) -> Result<Option<u32>> {
    // In this order: a restore writes its mark before the format, and removes it last.
    let version = store.read_for(commit, Table::Format.key()).await?;
    match store.read_for::<recreo_games::Id>(commit, Table::Restoring.key()).await? {
        Some(_) => Err(StoreError::UnfinishedRestore.into()),
        None => Ok(version),
    }
}
