//! The private count of how a player is doing, and the figures that come of it.

use std::ops::Add;

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Event, Kill, Rules, Tick, WindUp};

/// One player's record of the duel in play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Record {
    pub counts: Counts,
    pub kills: Vec<Kill>,
    /// The wind-up that the player has yet to step away from.
    alarm: Option<WindUp>,
}

impl Record {
    pub fn evolve(&mut self, event: &Event, now: Tick, rules: &Rules) {
        let change = match *event {
            Event::Struck { .. } => Counts { attacks: 1, landed: 1, ..Counts::default() },
            Event::Missed { .. } => Counts { attacks: 1, ..Counts::default() },
            Event::Healed(..) => Counts { potions: 1, ..Counts::default() },
            Event::Died(_) => Counts { deaths: 1, ..Counts::default() },
            Event::Penalised(_, points) => Counts { points: -i64::from(points), ..Counts::default() },
            Event::Scored(_, kill) => {
                self.kills.push(kill);
                Counts {
                    points: kill.points.into(),
                    kills: 1,
                    kill_ms: rules.millis(kill.ticks),
                    kill_actions: kill.actions.into(),
                    ..Counts::default()
                }
            }
            Event::Stepped(..) => {
                let Some(alarm) = self.alarm.take().filter(|alarm| now <= alarm.lands) else { return };
                Counts { dodges: 1, dodge_ms: rules.millis(now - alarm.began), ..Counts::default() }
            }
            _ => return,
        };
        self.counts = self.counts + change;
    }

    /// Of two wind-ups at once, the first is the one to react to.
    pub fn alarm(&mut self, wind_up: WindUp) {
        if self.alarm.is_none_or(|earlier| earlier.lands <= wind_up.began) {
            self.alarm = Some(wind_up);
        }
    }

    pub fn forfeit_points(&mut self) {
        self.counts.points = 0;
        self.kills.clear();
    }
}

macro_rules! counts {
    ($($tag:literal => $field:ident: $int:ty,)*) => {
        /// Sums, from which every average is worked out. Those of several duels simply add up.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
        pub struct Counts {
            $(#[n($tag)] pub $field: $int,)*
        }

        impl Add for Counts {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field.saturating_add(other.$field),)* }
            }
        }
    };
}

counts! {
    0 => duels: u64,
    1 => won: u64,
    2 => play_ms: u64,
    3 => points: i64,
    4 => kills: u64,
    5 => kill_ms: u64,
    6 => kill_actions: u64,
    7 => attacks: u64,
    8 => landed: u64,
    9 => potions: u64,
    10 => deaths: u64,
    11 => dodges: u64,
    12 => dodge_ms: u64,
}

/// How a player did, in one duel or in several. An average is null when there is nothing to average.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelFigures)]
pub struct Figures {
    pub duels: u64,
    pub won: u64,
    pub play_ms: u64,
    pub points: i64,
    pub kills: u64,
    pub deaths: u64,
    pub potions: u64,
    pub time_to_kill_ms: Option<u64>,
    /// Hits, casts and potions, misses included.
    pub actions_per_kill: Option<f64>,
    /// The share of hits and casts that landed, from 0 to 1.
    pub accuracy: Option<f64>,
    /// From the start of a wind-up at the player, standing still, to their step out of it.
    pub reaction_ms: Option<u64>,
}

impl From<Counts> for Figures {
    fn from(counts: Counts) -> Self {
        let ratio =
            |sum: u64, count: u64| (count > 0).then(|| (sum as f64 / count as f64 * 1e3).round() / 1e3);
        Self {
            duels: counts.duels,
            won: counts.won,
            play_ms: counts.play_ms,
            points: counts.points,
            kills: counts.kills,
            deaths: counts.deaths,
            potions: counts.potions,
            time_to_kill_ms: counts.kill_ms.checked_div(counts.kills),
            actions_per_kill: ratio(counts.kill_actions, counts.kills),
            accuracy: ratio(counts.landed, counts.attacks),
            reaction_ms: counts.dodge_ms.checked_div(counts.dodges),
        }
    }
}
