//! The store on PostgreSQL, which any number of nodes may share.
//!
//! A node's *writer* sends its commits in groups. The database judges one group at a time, and adds
//! what it made to the *feed* in the same transaction. Each node's *reader* follows that feed, and
//! so its watcher hears of every commit in the one order in which they were made.

mod cache;
mod database;
mod feed;
mod membership;
mod reader;
#[cfg(any(test, feature = "scratch"))]
pub mod scratch;
mod snapshot;
#[cfg(test)]
mod tests;
mod writer;

use std::{net::SocketAddr, sync::Arc};

use async_trait::async_trait;
use sqlx::Row;
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinSet,
};

use self::{
    database::{Database, Query},
    feed::Feed,
    membership::Membership,
    reader::Wish,
    snapshot::Transaction,
};
use super::{Cluster, Commit, Epoch, Key, KeyRange, Peer, Result, Source, Store, StoreError, Watcher};

const QUEUE_LENGTH: usize = 8192;

pub struct PostgresStore {
    shared: Arc<Shared>,
    reader: mpsc::Sender<reader::Request>,
    writer: mpsc::Sender<writer::Job>,
    /// They end when the store is dropped.
    _tasks: JoinSet<()>,
}

struct Shared {
    database: Database,
    feed: Feed,
    membership: Membership,
}

impl PostgresStore {
    /// Creates the tables if need be. The store works for as long as the caller's runtime does.
    pub async fn open(url: &str) -> Result<Self> {
        let database = Database::at(url)?;
        database.migrate().await?;
        let membership = Membership::begin(&database).await?;
        let shared = Arc::new(Shared { database: database.clone(), feed: Feed::default(), membership });
        let ((reader, requests), (writer, jobs)) = (mpsc::channel(QUEUE_LENGTH), mpsc::channel(QUEUE_LENGTH));
        let mut tasks = JoinSet::new();
        tasks.spawn(reader::run(shared.clone(), requests));
        tasks.spawn(writer::run(shared.clone(), jobs));
        tasks.spawn(async { match feed::keep_pruned(database).await {} });
        Ok(Self { shared, reader, writer, _tasks: tasks })
    }

    pub async fn exists(url: &str) -> Result<bool> {
        let query = sqlx::query("SELECT to_regclass('recreo_entries') IS NOT NULL");
        Ok(Database::at(url)?.session().fetch(query).await?.try_get(0)?)
    }

    async fn read(&self, wish: Wish) -> Result<Option<Vec<u8>>> {
        ask(&self.reader, |reply| reader::Request { wish, reply }).await
    }

    async fn entries(&self, query: Option<Query>) -> Result<Vec<(Key, Vec<u8>)>> {
        let Some(query) = query else { return Ok(Vec::new()) };
        let rows = self.shared.database.fetch(query).await?;
        if let Some(row) = rows.first() {
            self.reach(row.try_get(2)?).await?;
        }
        snapshot::entries(&rows)
    }

    /// Waits until the watcher has heard of this group.
    async fn reach(&self, group: i64) -> Result<()> {
        if self.shared.feed.has_reached(group) { Ok(()) } else { self.catch_up().await }
    }
}

async fn ask<J, T>(queue: &mpsc::Sender<J>, job: impl FnOnce(oneshot::Sender<Result<T>>) -> J) -> Result<T> {
    let (reply, outcome) = oneshot::channel();
    if let Err(mpsc::error::TrySendError::Full(_)) = queue.try_send(job(reply)) {
        return Err(StoreError::Overloaded);
    }
    outcome.await.map_err(|_| StoreError::Unavailable("this node is stopping".into()))?
}

#[async_trait]
impl Source for PostgresStore {
    async fn batch(&self, range: KeyRange) -> Result<Vec<(Key, Vec<u8>)>> {
        self.entries(snapshot::batch(range)).await
    }
}

#[async_trait]
impl Store for PostgresStore {
    async fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        match self.shared.feed.cached(key) {
            Some(value) => Ok(Some(value)),
            None => self.read(Wish::Get(key)).await,
        }
    }

    async fn scan(&self, range: KeyRange, limit: usize) -> Result<Vec<(Key, Vec<u8>)>> {
        self.entries(snapshot::scan(range, limit)).await
    }

    async fn commit(&self, commit: Commit) -> Result<()> {
        let verdict = ask(&self.writer, |reply| writer::Job { commit, reply }).await?;
        // After a conflict too, so that a retry reads what it lost to.
        self.reach(verdict.head).await?;
        verdict.conflict.map_or(Ok(()), |key| Err(StoreError::Conflict(key)))
    }

    async fn snapshot(&self) -> Result<Box<dyn Source>> {
        Ok(Box::new(Transaction::begin(&self.shared.database).await?))
    }

    async fn watch(&self, watcher: Arc<dyn Watcher>) -> Result<()> {
        self.read(Wish::Watch(watcher)).await.map(drop)
    }

    /// No failure is final: the store goes on when the database is back.
    async fn failure(&self) -> StoreError {
        std::future::pending().await
    }

    async fn size(&self) -> Result<u64> {
        let size = "SELECT pg_total_relation_size('recreo_entries') + pg_total_relation_size('recreo_feed')";
        let rows = self.shared.database.fetch(sqlx::query(size)).await?;
        rows.iter().map(|row| Ok(row.try_get::<i64, _>(0)? as u64)).sum()
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        Some(self)
    }
}

#[async_trait]
impl Cluster for PostgresStore {
    async fn catch_up(&self) -> Result<()> {
        self.read(Wish::CatchUp).await.map(drop)
    }

    fn epoch(&self) -> Epoch {
        self.shared.membership.epoch()
    }

    async fn holder(&self, key: Key) -> Result<Option<Peer>> {
        self.shared.membership.holder(&self.shared.database, key).await
    }

    async fn announce(&self, address: SocketAddr) -> Result<()> {
        self.shared.membership.change(&self.shared.database, |entry| entry.address = address).await
    }

    async fn set_alone(&self, is_alone: bool) -> Result<()> {
        self.shared.membership.change(&self.shared.database, |entry| entry.is_alone = is_alone).await
    }
}
