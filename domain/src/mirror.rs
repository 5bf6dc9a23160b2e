//! What is kept in memory because every request needs it. It is filled from the store at start-up
//! and then changes only as the store reports commits, so it never shows what is not durable.

use async_trait::async_trait;
use parking_lot::RwLock;
use recreo_games::{GameKind, Id, Time};

use crate::{
    Error, Result,
    accounts::{AccountId, Directory},
    bells::Bells,
    matches::{AlarmClock, Census},
    standings::Ranking,
    store::{self, Change, Key, Source, StoreError, Watcher, Write},
    tables::{Batches, KeyPart, Row, Table, decode},
};

#[derive(Default)]
pub struct Mirror {
    pub directory: RwLock<Directory>,
    pub ranking: RwLock<Ranking>,
    pub census: RwLock<Census>,
    pub alarm_clock: AlarmClock,
    /// By match.
    pub match_bells: Bells,
    /// By account, or by match for a guest: one listener for each live connection.
    pub caller_bells: Bells,
}

impl Mirror {
    async fn of(state: &dyn Source) -> Result<Self> {
        let mirror = Self::default();
        let prefixes = [Table::Career.with(GameKind::Lingo), Table::Account.key()];
        for prefix in prefixes.into_iter().chain(Census::prefixes()) {
            let mut batches = Batches::new(state, prefix);
            while let Some(batch) = batches.next().await? {
                batch.iter().try_for_each(|(key, value)| mirror.reflect(key, Some(value)))?;
            }
        }
        Ok(mirror)
    }

    fn reflect(&self, key: &Key, value: Option<&[u8]>) -> Result<()> {
        match (Table::of(key), value) {
            (Some(Table::Account), Some(value)) => {
                let account = self.directory.write().put(Row::decode(*key, value.to_vec())?);
                self.ranking.write().put_account(&account);
                self.caller_bells.ring(account.id.0);
            }
            (Some(Table::Career), _) => {
                if let (GameKind::Lingo, account) = <(GameKind, AccountId)>::parse(key)? {
                    let tally = value.map(decode).transpose()?.unwrap_or_default();
                    self.ranking.write().put_tally(account, tally);
                }
            }
            (Some(Table::Summary), _) => self.match_bells.ring(<(GameKind, Id)>::parse(key)?.1),
            (Some(Table::Listing), _) => self.census.write().count(key, value.is_some())?,
            (Some(Table::Alarm), Some(_)) => self.alarm_clock.ring_by(Time::parse(key)?),
            _ => {}
        }
        Ok(())
    }
}

#[async_trait]
impl Watcher for Mirror {
    async fn load(&self, state: &dyn Source) -> store::Result<()> {
        let loaded = Self::of(state).await.map_err(|error| match error {
            Error::Store(error) => error,
            error => StoreError::Damaged(error.to_string()),
        })?;
        *self.directory.write() = loaded.directory.into_inner();
        *self.ranking.write() = loaded.ranking.into_inner();
        *self.census.write() = loaded.census.into_inner();
        // Anything may have changed.
        self.alarm_clock.ring_by(Time::default());
        self.match_bells.ring_all();
        self.caller_bells.ring_all();
        Ok(())
    }

    fn committed(&self, writes: &[Write]) {
        for Write { key, change } in writes {
            let value = match change {
                Change::Set { bytes, .. } => Some(bytes.as_slice()),
                Change::Delete => None,
            };
            if let Err(error) = self.reflect(key, value) {
                tracing::error!(?key, %error, "a commit could not be mirrored");
            }
        }
    }
}
