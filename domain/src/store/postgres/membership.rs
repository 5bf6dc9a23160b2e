//! This node's row in `recreo_nodes`. Renewing it keeps all of the node's leases at once.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::atomic::{AtomicI64, Ordering::SeqCst},
    time::Duration,
};

use sqlx::Row;
use tokio::{
    sync::Mutex,
    time::{Instant, sleep},
};

use super::database::{Database, Session};
use crate::store::{Epoch, Key, Peer, Result, StoreError};

/// How long a silent node keeps its leases, by the database's clock.
const TERM: Duration = Duration::from_secs(5);
const RENEW_EVERY: Duration = Duration::from_secs(1);

pub struct Membership {
    epoch: AtomicI64,
    /// Locked for the length of a renewal, so that two never begin an epoch each.
    entry: Mutex<Entry>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub address: SocketAddr,
    pub is_alone: bool,
    renewed_at: Option<Instant>,
}

impl Membership {
    pub async fn begin(database: &Database) -> Result<Self> {
        let entry = Entry { address: (Ipv4Addr::UNSPECIFIED, 0).into(), is_alone: false, renewed_at: None };
        let membership = Self { epoch: AtomicI64::new(0), entry: Mutex::new(entry) };
        membership.change(database, |_| {}).await?;
        Ok(membership)
    }

    pub fn epoch(&self) -> Epoch {
        Epoch(self.epoch.load(SeqCst))
    }

    pub async fn renew_if_due(&self, session: &mut Session) -> Result<()> {
        let mut entry = self.entry.lock().await;
        if entry.renewed_at.is_some_and(|time| time.elapsed() < RENEW_EVERY) {
            return Ok(());
        }
        self.renew(session, &mut entry).await
    }

    /// The database may have restarted, and forgotten the epoch.
    pub async fn doubt(&self) {
        self.entry.lock().await.renewed_at = None;
    }

    /// A node that is in the way may have stopped already, so this waits for one term.
    pub async fn change(&self, database: &Database, change: impl FnOnce(&mut Entry)) -> Result<()> {
        let (mut session, deadline) = (database.session(), Instant::now() + TERM + RENEW_EVERY);
        let mut entry = self.entry.lock().await;
        let mut changed = *entry;
        change(&mut changed);
        loop {
            match self.renew(&mut session, &mut changed).await {
                Err(StoreError::NotAlone) if Instant::now() < deadline => sleep(RENEW_EVERY / 4).await,
                outcome => return outcome.map(|()| *entry = changed),
            }
        }
    }

    async fn renew(&self, session: &mut Session, entry: &mut Entry) -> Result<()> {
        let (asked_at, host) = (Instant::now(), entry.address.ip());
        let renewal = sqlx::query("CALL recreo_renew($1, $2::inet, $3, $4, $5)")
            .bind(self.epoch().0)
            .bind((!host.is_unspecified()).then(|| host.to_string()))
            .bind(i32::from(entry.address.port()))
            .bind(entry.is_alone)
            .bind(TERM.as_secs_f64());
        let epoch: Option<i64> = session.fetch(renewal).await?.try_get(0)?;
        self.epoch.store(epoch.ok_or(StoreError::NotAlone)?, SeqCst);
        entry.renewed_at = Some(asked_at);
        Ok(())
    }

    pub async fn holder(&self, database: &Database, key: Key) -> Result<Option<Peer>> {
        let query = sqlx::query(
            "SELECT epoch, host(host), port FROM recreo_leases JOIN recreo_live_nodes USING (epoch)
             WHERE key = $1 AND epoch <> $2",
        );
        let Some(row) = database.fetch(query.bind(&*key).bind(self.epoch().0)).await?.pop() else {
            return Ok(None);
        };
        let host = row.try_get::<&str, _>(1)?.parse();
        let host = host.map_err(|_| StoreError::Damaged("a node has no address".into()))?;
        let address = SocketAddr::new(host, row.try_get::<i32, _>(2)? as u16);
        Ok(Some(Peer { epoch: Epoch(row.try_get(0)?), address }))
    }
}
