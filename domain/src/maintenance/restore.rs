use std::io::Read;

use super::{BackupError, BackupReader, mark::Mark};
use crate::{
    World,
    format::check_version,
    store::{Commit, Key, KeyRange, Store},
    tables::{Table, decode},
};

/// Fills a store that is empty, or that holds only what an unfinished restore left. Until this
/// succeeds, nothing but another restore will open the store.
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

    let mark = Mark::set(store, world, Table::Restoring, claim(store).await?).await?;
    mark.clear(Key::default(), &|_, _| {}).await?;
    while let Some(entries) = block {
        if entries.iter().any(|(key, _)| *key == Table::Restoring.key()) {
            return Err(BackupError::Damaged("it holds an unfinished restore"));
        }
        let mut commit = Commit::default();
        entries.into_iter().for_each(|(key, value)| commit.put(key, value));
        mark.commit(commit).await?;
        block = backup.block()?;
    }
    Ok(mark.remove().await?)
}

/// A commit that holds only while the store has no data.
async fn claim(store: &dyn Store) -> Result<Commit, BackupError> {
    let mut claim = Commit::default();
    if store.read_for::<recreo_games::Id>(&mut claim, Table::Restoring.key()).await?.is_none() {
        if !store.scan(KeyRange::under(Key::default()), 1).await?.is_empty() {
            return Err(BackupError::NotEmpty);
        }
        // A server's first start writes this before anything else.
        claim.expect(Table::Format.key(), None);
    }
    Ok(claim)
}
