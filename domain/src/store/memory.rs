//! The plainest store that meets the contract. It has no threads, so a run on it repeats exactly.

use std::{collections::BTreeMap, sync::Arc};

use async_trait::async_trait;
use parking_lot::Mutex;

use super::{
    Change, Commit, Key, KeyRange, Result, Source, Store, StoreError, Watcher, Write,
    source::{BATCH_ENTRIES, batch_of},
};

pub type Image = BTreeMap<Key, Vec<u8>>;

#[derive(Default)]
pub struct MemoryStore {
    entries: Mutex<Image>,
    watcher: Mutex<Option<Arc<dyn Watcher>>>,
}

impl MemoryStore {
    pub fn holding(image: Image) -> Arc<Self> {
        Arc::new(Self { entries: Mutex::new(image), watcher: Mutex::default() })
    }

    pub fn image(&self) -> Image {
        self.entries.lock().clone()
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        Ok(self.entries.lock().get(&key).cloned())
    }

    async fn scan(&self, range: KeyRange, limit: usize) -> Result<Vec<(Key, Vec<u8>)>> {
        let entries = self.entries.lock();
        let found = range.bounds().into_iter().flat_map(|bounds| entries.range(bounds));
        Ok(found.take(limit).map(|(key, value)| (*key, value.clone())).collect())
    }

    async fn commit(&self, commit: Commit) -> Result<()> {
        let mut entries = self.entries.lock();
        if let Some(broken) =
            commit.guards.iter().find(|guard| entries.get(&guard.key) != guard.value.as_ref())
        {
            return Err(StoreError::Conflict(broken.key));
        }
        for Write { key, change } in &commit.writes {
            let mut value = entries.remove(key).unwrap_or_default();
            if let Change::Set { kept, bytes } = change {
                value.truncate(*kept);
                value.extend_from_slice(bytes);
                entries.insert(*key, value);
            }
        }
        self.watcher.lock().iter().for_each(|watcher| watcher.committed(&commit.writes));
        Ok(())
    }

    async fn snapshot(&self) -> Result<Box<dyn Source>> {
        Ok(Box::new(Self { entries: Mutex::new(self.image()), watcher: Mutex::default() }))
    }

    async fn watch(&self, watcher: Arc<dyn Watcher>) -> Result<()> {
        watcher.load(self).await?;
        *self.watcher.lock() = Some(watcher);
        Ok(())
    }

    async fn failure(&self) -> StoreError {
        std::future::pending().await
    }

    async fn size(&self) -> Result<u64> {
        Ok(self.entries.lock().iter().map(|(key, value)| (key.len() + value.len()) as u64).sum())
    }
}

#[async_trait]
impl Source for MemoryStore {
    async fn batch(&self, range: KeyRange) -> Result<Vec<(Key, Vec<u8>)>> {
        batch_of(self.scan(range, BATCH_ENTRIES).await?.into_iter().map(Ok))
    }
}
