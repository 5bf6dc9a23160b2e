//! Clocks that fire without traffic. An alarm is stored with the record that sets it, so it
//! survives a restart.

use std::{
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    time::Duration,
};

use futures_util::future::join_all;
use recreo_games::{Game, GameKind, Id, RealTime, Status, Time};
use tokio::sync::Notify;

use super::{Match, Summary};
use crate::{
    Error, Recreo, Result, World,
    store::{Key, KeyRange, StoreError},
    tables::{KeyPart, Table},
};

/// A challenge that nobody takes up is cancelled, and a guest's match that is not shared is deleted.
const IDLE_LIMIT: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// A running match that has stored nothing for this long has lost its ticker.
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const FIRED_TOGETHER: usize = 256;

impl Summary {
    pub(super) fn expires_at(&self) -> Option<Time> {
        let expires = self.status == Status::Waiting || (self.is_guests() && !self.is_shared());
        expires.then(|| self.updated_at + IDLE_LIMIT)
    }
}

impl<G: Game> Match<G> {
    pub(super) fn deadline(&self) -> Option<Time> {
        G::deadline(&self.state).filter(|_| self.summary.status == Status::Playing)
    }

    pub(super) fn is_running(&self) -> bool {
        self.summary.status == Status::Playing && G::Clock::is_running(&self.state)
    }

    /// Alarms are rounded up, by at most a 256th of the wait, so that a run of moves seldom has to
    /// move one. Any request that finds a deadline passed acts on it at once.
    pub(super) fn alarm(&self) -> Option<Time> {
        let now = self.summary.updated_at;
        let round_up = |time: Time, step: u64| {
            Time::from_unix_millis(time.unix_millis().div_ceil(step).saturating_mul(step))
        };
        if self.is_running() {
            return Some(round_up(now + SILENCE_LIMIT, SILENCE_LIMIT.as_millis() as u64));
        }
        let due = self.deadline().into_iter().chain(self.summary.expires_at()).min()?;
        let slack = due.since(now).as_millis() / 256;
        Some(round_up(due, 1 << slack.max(1).ilog2()))
    }
}

pub fn key(summary: &Summary) -> Option<Key> {
    Some(Table::Alarm.with((summary.alarm?, summary.game, summary.id)))
}

/// Lets the one task that fires alarms sleep until the next is due.
#[derive(Default)]
pub struct AlarmClock {
    set_for_millis: AtomicU64,
    earlier_alarm: Notify,
}

impl AlarmClock {
    /// Makes sure that the sleeper is up by this time.
    pub fn ring_by(&self, time: Time) {
        if time.unix_millis() < self.set_for_millis.fetch_min(time.unix_millis(), SeqCst) {
            self.earlier_alarm.notify_one();
        }
    }

    /// A database that is away may be back at any moment.
    fn retry_after(&self, error: &Error, now: Time) {
        if let Error::Store(StoreError::Unavailable(_)) = error {
            self.ring_by(now + Duration::from_secs(1));
        }
    }

    /// Call before looking for the next alarm, so that none that is set meanwhile goes unnoticed.
    fn reset(&self) {
        self.set_for_millis.store(u64::MAX, SeqCst);
    }

    pub(crate) async fn sleep(&self, world: &World, longest: Duration) {
        loop {
            let alarm = Time::from_unix_millis(self.set_for_millis.load(SeqCst));
            tokio::select! {
                () = world.sleep_until(alarm.min(world.now() + longest)) => return,
                () = self.earlier_alarm.notified() => {}
            }
        }
    }
}

impl Recreo {
    /// Acts on every alarm that is due. One that fails is tried again on the next call.
    pub async fn fire_alarms(&self) -> Result<()> {
        let clock = &self.core.mirror.alarm_clock;
        clock.reset();
        let now = self.core.world.now();
        let mut range = KeyRange::under(Table::Alarm.key());
        loop {
            let found = self.core.store.scan(range, FIRED_TOGETHER).await.map_err(Error::from);
            let found = found.inspect_err(|error| clock.retry_after(error, now))?;
            let alarms = found
                .iter()
                .map(|(key, _)| KeyPart::parse(key))
                .collect::<Result<Vec<(Time, GameKind, Id)>>>()?;
            let (due, later) = alarms.split_at(alarms.partition_point(|&(time, ..)| time <= now));
            join_all(due.iter().map(|&(_, game, id)| async move {
                if let Err(error) = self.any(game).wake(id).await {
                    tracing::error!(%game, %id, %error, "an alarm failed");
                    clock.retry_after(&error, now);
                }
            }))
            .await;
            match (later.first(), found.last()) {
                (Some(&(next, ..)), _) => break clock.ring_by(next),
                (None, Some(&(last, _))) => range.after = Some(last),
                (None, None) => break,
            }
        }
        Ok(())
    }
}
