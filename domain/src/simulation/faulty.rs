//! A store that goes wrong in every way that the contract allows.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use async_trait::async_trait;
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::sleep;

use super::Flaw;
use crate::store::{Commit, Key, KeyRange, Result, Source, Store, StoreError, Watcher};

pub struct Faulty {
    inner: Arc<dyn Store>,
    rng: Mutex<StdRng>,
    /// The share of operations that go wrong.
    rate: f64,
    flaw: Option<Flaw>,
    /// Every commit after this many fails.
    commits_left: AtomicUsize,
}

impl Faulty {
    pub fn new(inner: Arc<dyn Store>, seed: u64, rate: f64, flaw: Option<Flaw>) -> Self {
        Self {
            inner,
            rng: Mutex::new(StdRng::seed_from_u64(seed)),
            rate,
            flaw,
            commits_left: usize::MAX.into(),
        }
    }

    /// To the data, this is a crash after that many commits.
    pub fn failing_after(commits: usize, inner: Arc<dyn Store>) -> Self {
        Self { commits_left: commits.into(), ..Self::new(inner, 0, 0.0, None) }
    }

    fn goes_wrong(&self) -> bool {
        self.rng.lock().random_bool(self.rate)
    }

    /// Mostly short, and now and then longer than a client or a ticker will wait.
    fn delay(&self) -> Duration {
        let longest = if self.goes_wrong() { 1500 } else { 8 };
        Duration::from_millis(self.rng.lock().random_range(0..longest))
    }

    async fn read<T>(&self, read: impl Future<Output = Result<T>>) -> Result<T> {
        let found = read.await;
        sleep(self.delay()).await;
        if self.goes_wrong() { Err(injected()) } else { found }
    }
}

fn injected() -> StoreError {
    StoreError::Failed("injected".into())
}

#[async_trait]
impl Source for Faulty {
    async fn batch(&self, range: KeyRange) -> Result<Vec<(Key, Vec<u8>)>> {
        self.read(self.inner.batch(range)).await
    }
}

#[async_trait]
impl Store for Faulty {
    async fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        self.read(self.inner.get(key)).await
    }

    async fn scan(&self, range: KeyRange, limit: usize) -> Result<Vec<(Key, Vec<u8>)>> {
        self.read(self.inner.scan(range, limit)).await
    }

    async fn commit(&self, mut commit: Commit) -> Result<()> {
        self.commits_left
            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))
            .map_err(|_| injected())?;
        if self.goes_wrong() {
            return Err(if self.rng.lock().random() { injected() } else { StoreError::Overloaded });
        }
        match self.flaw {
            Some(Flaw::GuardsIgnored) => commit.guards.clear(),
            Some(Flaw::CommitsTorn) if self.goes_wrong() => _ = commit.writes.pop(),
            _ => {}
        }
        // On a task of its own, so that it is made even if its caller has gone, or has been told that it failed.
        let (inner, delay) = (self.inner.clone(), self.delay());
        let made = tokio::spawn(async move {
            sleep(delay).await;
            inner.commit(commit).await
        });
        if self.goes_wrong() {
            return Err(injected());
        }
        self.read(async { made.await.unwrap() }).await
    }

    async fn snapshot(&self) -> Result<Box<dyn Source>> {
        self.inner.snapshot().await
    }

    async fn watch(&self, watcher: Arc<dyn Watcher>) -> Result<()> {
        self.inner.watch(watcher).await
    }

    async fn failure(&self) -> StoreError {
        self.inner.failure().await
    }

    async fn size(&self) -> Result<u64> {
        self.inner.size().await
    }
}
