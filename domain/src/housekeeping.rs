//! The work that no request asks for.

use std::time::Duration;

use futures_util::future::try_join_all;
use recreo_games::{GameKind, Id};

use crate::{
    Recreo, Result,
    accounts::{AccountId, Condition},
    store::Commit,
    tables::{KeyPart, Table},
};

/// Also the longest that a jump of the system's clock can delay an alarm.
const TIDY_EVERY: Duration = Duration::from_secs(60);
const DISCARD_RECEIPTS_EVERY: Duration = Duration::from_secs(60 * 60);

impl Recreo {
    /// Fires alarms and tidies up, for as long as it is polled.
    pub async fn keep_house(&self) -> std::convert::Infallible {
        let alarms = async {
            loop {
                report("alarms", self.fire_alarms().await);
                self.core.mirror.alarm_clock.sleep(|| self.core.world.now(), TIDY_EVERY).await;
            }
        };
        let tidying = async {
            loop {
                tokio::time::sleep(TIDY_EVERY).await;
                self.games.values().for_each(|game| game.close_idle_rooms());
                report("forfeits", self.forfeit_for_removed_accounts().await);
            }
        };
        let receipts = async {
            loop {
                tokio::time::sleep(DISCARD_RECEIPTS_EVERY).await;
                report("receipts", self.core.discard_old_receipts().await);
            }
        };
        tokio::select! { never = alarms => never, never = tidying => never, never = receipts => never }
    }

    /// Makes every read model anew from the logs. Nothing else may use the store meanwhile. If it is
    /// interrupted, the next start does it again.
    pub async fn rebuild(&self) -> Result<()> {
        let mut commit = Commit::default();
        commit.put(Table::Rebuilding.key(), Vec::new());
        self.core.commit(commit).await?;

        for table in Table::READ_MODELS {
            let mut batches = self.core.store.batches(table.key());
            while let Some(batch) = batches.next().await? {
                let mut commit = Commit::default();
                batch.into_iter().for_each(|(key, _)| commit.delete(key));
                self.core.commit(commit).await?;
            }
        }
        let mut logs = self.core.store.batches(Table::Log.key());
        while let Some(batch) = logs.next().await? {
            try_join_all(batch.iter().map(|(key, log)| async {
                let (game, id) = <(GameKind, Id)>::parse(key)?;
                self.any(game).rebuild(id, log).await
            }))
            .await?;
        }

        let mut commit = Commit::default();
        commit.delete(Table::Rebuilding.key());
        self.core.commit(commit).await
    }

    pub(crate) async fn recover(&self) -> Result<()> {
        if self.core.store.get(Table::Rebuilding.key()).await?.is_some() {
            self.rebuild().await?;
        }
        self.forfeit_for_removed_accounts().await
    }

    pub(crate) async fn forfeit_matches_of(&self, account: AccountId) -> Result<()> {
        for (game, id) in self.core.open_matches_of(account).await? {
            self.any(game).forfeit(id, account).await?;
        }
        Ok(())
    }

    /// A removal is one commit and each forfeit another, so a crash can come between them.
    async fn forfeit_for_removed_accounts(&self) -> Result<()> {
        let is_removed =
            |id: &AccountId| self.accounts.by_id(*id).is_some_and(|row| row.condition == Condition::Removed);
        let busy: Vec<_> = self.core.mirror.census.read().busy_accounts().collect();
        for account in busy.into_iter().filter(is_removed) {
            self.forfeit_matches_of(account).await?;
        }
        Ok(())
    }
}

fn report(chore: &str, outcome: Result<()>) {
    if let Err(error) = outcome {
        tracing::error!(chore, %error, "housekeeping failed");
    }
}
