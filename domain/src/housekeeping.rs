//! The work that no request asks for.

use std::time::Duration;

use crate::{
    Recreo, Result,
    accounts::{AccountId, Condition},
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
                self.core.mirror.alarm_clock.sleep(&self.core.world, TIDY_EVERY).await;
            }
        };
        let tidying = async {
            loop {
                self.core.world.sleep(TIDY_EVERY).await;
                self.games.values().for_each(|game| game.close_idle_rooms());
                report("forfeits", self.forfeit_for_removed_accounts().await);
            }
        };
        let receipts = async {
            loop {
                self.core.world.sleep(DISCARD_RECEIPTS_EVERY).await;
                report("receipts", self.core.discard_old_receipts().await);
            }
        };
        tokio::select! { never = alarms => never, never = tidying => never, never = receipts => never }
    }

    pub(crate) async fn forfeit_matches_of(&self, account: AccountId) -> Result<()> {
        for (game, id) in self.core.open_matches_of(account).await? {
            self.any(game).forfeit(id, account).await?;
        }
        Ok(())
    }

    /// A removal is one commit and each forfeit another, so a crash can come between them.
    pub(crate) async fn forfeit_for_removed_accounts(&self) -> Result<()> {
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
