use super::{Progress, Stage};
use crate::{
    Result, World,
    store::{Commit, Key, Store, encode},
    tables::{Batches, Table},
};

/// A job of many commits marks the store with its first and removes the mark with its last, so an
/// interruption shows. Every commit guards on the mark: a second run takes over, and the first fails.
pub struct Mark<'a> {
    store: &'a dyn Store,
    key: Key,
    ours: Vec<u8>,
}

impl<'a> Mark<'a> {
    pub async fn set(store: &'a dyn Store, world: &World, table: Table, mut commit: Commit) -> Result<Self> {
        let mark = Self { store, key: table.key(), ours: encode(&world.id()) };
        commit.put(mark.key, mark.ours.clone());
        store.commit(commit).await?;
        Ok(mark)
    }

    pub async fn commit(&self, mut commit: Commit) -> Result<()> {
        commit.expect(self.key, Some(self.ours.clone()));
        Ok(self.store.commit(commit).await?)
    }

    /// Deletes all under the prefix but the mark itself.
    pub async fn clear(&self, prefix: Key, progress: Progress<'_>) -> Result<()> {
        let mut batches = Batches::new(self.store, prefix);
        while let Some(batch) = batches.next().await? {
            let mut commit = Commit::default();
            batch.iter().filter(|(key, _)| *key != self.key).for_each(|(key, _)| commit.delete(*key));
            self.commit(commit).await?;
            progress(Stage::Clearing, batch.len());
        }
        Ok(())
    }

    pub async fn remove(self) -> Result<()> {
        let mut commit = Commit::default();
        commit.delete(self.key);
        self.commit(commit).await
    }

    pub fn store(&self) -> &'a dyn Store {
        self.store
    }
}
