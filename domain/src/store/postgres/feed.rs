//! How far this node has followed the feed, in which every group of commits has the next number.

use std::{convert::Infallible, sync::Arc, time::Duration};

use parking_lot::Mutex;

use super::{cache::Cache, database::Database, snapshot::Transaction};
use crate::store::{Key, Result, Watcher, Write};

const PRUNE_EVERY: Duration = Duration::from_secs(10);
/// A node that is away for longer than this keeps the feed loads its watcher anew.
const PRUNE: &str = "
    DELETE FROM recreo_feed WHERE number < coalesce(
        (SELECT number FROM recreo_feed WHERE made_at > now() - interval '2 minutes' ORDER BY number LIMIT 1),
        (SELECT max(number) FROM recreo_feed))";

#[derive(Default)]
pub struct Feed(Mutex<Progress>);

#[derive(Default)]
struct Progress {
    /// The last group that the watcher has heard of; none while it has to be loaded.
    heard: Option<i64>,
    watcher: Option<Arc<dyn Watcher>>,
    /// As of `heard`. It shares the lock, so that whoever the watcher wakes reads what woke them.
    cache: Cache,
}

impl Feed {
    pub fn heard(&self) -> Option<i64> {
        self.0.lock().heard
    }

    pub fn has_reached(&self, group: i64) -> bool {
        self.heard() >= Some(group)
    }

    /// Tells the watcher of a group if that is the next one. So each is told once and in order,
    /// whether the writer or the reader has it first.
    pub fn offer<'a>(&self, number: i64, commits: impl Iterator<Item = &'a Vec<Write>>) {
        let mut progress = self.0.lock();
        if progress.heard == Some(number - 1) {
            for writes in commits {
                writes.iter().for_each(|write| progress.cache.follow(write));
                progress.watcher.iter().for_each(|watcher| watcher.committed(writes));
            }
            progress.heard = Some(number);
        }
    }

    pub fn cached(&self, key: Key) -> Option<Vec<u8>> {
        self.0.lock().cache.get(key)
    }

    /// Caches values that were read when `head` was the last group, unless another has come since.
    pub fn remember(&self, head: i64, keys: &[Key], values: &[Option<Vec<u8>>]) {
        let mut progress = self.0.lock();
        if progress.heard == Some(head) {
            let found = keys.iter().zip(values).filter_map(|(key, value)| Some((*key, value.as_ref()?)));
            found.for_each(|(key, value)| progress.cache.keep(key, value));
        }
    }

    pub fn replace_watcher(&self, watcher: Arc<dyn Watcher>) {
        *self.0.lock() = Progress { watcher: Some(watcher), ..Progress::default() };
    }

    pub fn lose_place(&self) {
        let mut progress = self.0.lock();
        *progress = Progress { watcher: progress.watcher.take(), ..Progress::default() };
    }

    /// Loads the watcher from a snapshot, and goes on from the last group in that.
    pub async fn find_place(&self, database: &Database) -> Result<i64> {
        let snapshot = Transaction::begin(database).await?;
        let watcher = self.0.lock().watcher.clone();
        if let Some(watcher) = watcher {
            watcher.load(&snapshot).await?;
        }
        Ok(*self.0.lock().heard.insert(snapshot.head))
    }
}

pub async fn keep_pruned(database: Database) -> Infallible {
    loop {
        tokio::time::sleep(PRUNE_EVERY).await;
        if let Err(error) = database.fetch(sqlx::query(PRUNE)).await {
            tracing::debug!(%error, "the feed was not pruned");
        }
    }
}
