//! The numbers that every fighter obeys.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Tile;

/// A moment of the fight: the number of ticks played up to it.
pub type Tick = u32;

pub const TICK_MS: u16 = 50;
pub const SECOND: u16 = 1000 / TICK_MS;
pub const DAMAGE: u16 = 50;
pub const POTION: u16 = 50;
/// In one duel, those of the series and those spawned together.
pub const MAX_ENEMIES: usize = 32;
/// How old the tick that a cast names may be.
pub const MAX_AIM_AGE: Tick = 5;

/// The measures of a duel. It keeps those that it was created with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = DuelRules)]
pub struct Rules {
    #[n(0)]
    pub width: u8,
    #[n(1)]
    pub height: u8,
    #[n(2)]
    pub tick_ms: u16,
    /// A spell reaches the tiles for which dx² + dy² ≤ range².
    #[n(3)]
    pub range: u8,
    /// The ticks that a player waits between two actions of a kind.
    #[n(4)]
    pub intervals: Intervals,
    /// The tick at which the duel is drawn.
    #[n(5)]
    pub last_tick: u32,
    /// The ticks that the player of a series may stay dead.
    #[n(6)]
    pub revive_ticks: u16,
}

/// A number of ticks for each action that has an interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = DuelIntervals)]
pub struct Intervals {
    #[n(0)]
    #[serde(rename = "move")]
    pub step: u32,
    #[n(1)]
    pub hit: u32,
    #[n(2)]
    pub potion: u32,
    #[n(3)]
    pub cast: u32,
}

impl Rules {
    pub const CURRENT: Self = Self {
        width: 21,
        height: 15,
        tick_ms: TICK_MS,
        range: 8,
        intervals: Intervals { step: 4, hit: SECOND as u32, potion: SECOND as u32, cast: SECOND as u32 },
        last_tick: 10 * 60 * SECOND as u32,
        revive_ticks: 30 * SECOND,
    };

    pub fn contains(&self, tile: Tile) -> bool {
        (0..self.width.into()).contains(&tile.x) && (0..self.height.into()).contains(&tile.y)
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        itertools::iproduct!(0..i16::from(self.height), 0..i16::from(self.width)).map(|(y, x)| Tile { x, y })
    }

    pub fn millis(&self, ticks: Tick) -> u64 {
        u64::from(ticks) * u64::from(self.tick_ms)
    }
}
