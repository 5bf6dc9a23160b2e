//! A restore takes many commits. The first marks the store and the last removes the mark, and
//! nothing but another restore opens a marked store.

use std::io::Read;

use super::{BackupError, BackupReader};
use crate::{
    World,
    format::check_version,
    store::{Commit, Key, KeyRange, Store, encode},
    tables::{Table, decode},
};

/// Fills a store that is empty, or that holds only what an unfinished restore left.
pub async fn restore(
    store: &dyn Store,
    world: &World,
    mut backup: BackupReader<impl Read>,
) -> Result<(), BackupError> {
    let mut block = backup.block()?;
    match block.iter().flatten().next() {
        Some((key, version)) if *key == Table::Format.key() => check_version(decode(version)?)?,
        _ => return Err(BackupError::Damaged("it names no format")),
    }

    let mut marked = mark(store, world).await?;
    let mut leftovers = store.batches(Key::default());
    while let Some(batch) = leftovers.next().await? {
        let mut commit = marked.clone();
        batch.into_iter().filter(|(key, _)| !is_mark(key)).for_each(|(key, _)| commit.delete(key));
        store.commit(commit).await?;
    }
    while let Some(entries) = block {
        if entries.iter().any(|(key, _)| is_mark(key)) {
            return Err(BackupError::Damaged("it holds an unfinished restore"));
        }
        let mut commit = marked.clone();
        entries.into_iter().for_each(|(key, value)| commit.put(key, value));
        store.commit(commit).await?;
        block = backup.block()?;
    }
    marked.delete(Table::Restoring.key());
    Ok(store.commit(marked).await?)
}

/// Marks the store, and returns a commit that holds for as long as the mark is this restore's own.
async fn mark(store: &dyn Store, world: &World) -> Result<Commit, BackupError> {
    let (key, ours) = (Table::Restoring.key(), encode(&world.id()));
    let mut claim = Commit::default();
    let earlier = store.get(key).await?;
    if earlier.is_none() {
        if !store.scan(KeyRange::under(Key::default()), 1).await?.is_empty() {
            return Err(BackupError::NotEmpty);
        }
        // A server's first start writes this before anything else.
        claim.expect(Table::Format.key(), None);
    }
    claim.expect(key, earlier);
    claim.put(key, ours.clone());
    store.commit(claim).await?;

    let mut marked = Commit::default();
    marked.expect(key, Some(ours));
    Ok(marked)
}

fn is_mark(key: &Key) -> bool {
    *key == Table::Restoring.key()
}
