//! What happens in a duel after its opening.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ActionType, Direction, Spot, Team, Tile};
use crate::Time;

/// A fighter's place in the order of entry.
pub type FighterId = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Event {
    /// A tick begins. What happens in it follows.
    #[n(0)]
    Ticked,
    #[n(1)]
    Stepped(#[n(0)] FighterId, #[n(1)] Direction),
    /// A blocked step.
    #[n(2)]
    Turned(#[n(0)] FighterId, #[n(1)] Direction),
    #[n(3)]
    Struck {
        #[n(0)]
        fighter: FighterId,
        #[n(1)]
        attack: Attack,
        #[n(2)]
        tile: Tile,
        #[n(3)]
        target: FighterId,
        #[n(4)]
        damage: u16,
    },
    #[n(4)]
    Missed {
        #[n(0)]
        fighter: FighterId,
        #[n(1)]
        attack: Attack,
        #[n(2)]
        tile: Tile,
        #[n(3)]
        reason: Miss,
    },
    /// A potion, and the health that it gave.
    #[n(5)]
    Healed(#[n(0)] FighterId, #[n(1)] u16),
    #[n(6)]
    Charged(#[n(0)] FighterId),
    /// A bot's spell will land on the tile in so many ticks.
    #[n(7)]
    WoundUp(#[n(0)] FighterId, #[n(1)] Tile, #[n(2)] u8),
    #[n(8)]
    Refused(#[n(0)] FighterId, #[n(1)] ActionType, #[n(2)] Reason),
    #[n(9)]
    Died(#[n(0)] FighterId),
    #[n(10)]
    Scored(#[n(0)] FighterId, #[n(1)] Kill),
    #[n(11)]
    Revived(#[n(0)] FighterId, #[n(1)] Tile),
    /// The points that reviving cost.
    #[n(12)]
    Penalised(#[n(0)] FighterId, #[n(1)] i32),
    /// The next of the roster enters.
    #[n(13)]
    Entered(#[n(0)] Spot),
    /// A copy of this fighter enters, and the duel is no longer scored.
    #[n(14)]
    Spawned(#[n(0)] FighterId, #[n(1)] Spot),
    /// The duel is abandoned unless it is resumed by this time.
    #[n(15)]
    Paused(#[n(0)] Time),
    /// A countdown of so many beats begins.
    #[n(16)]
    Resumed(#[n(0)] u16),
    /// A beat of the countdown. It lasts as long as a tick but is not one: the fight stands still.
    #[n(17)]
    Counted,
    #[n(18)]
    Left(#[n(0)] FighterId),
    /// How it ended, and who won unless it was drawn.
    #[n(19)]
    Ended(#[n(0)] Ending, #[n(1)] Option<Team>),
}

/// A `blow` falls on the tile in front, and a `spell` on a tile at a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelAttack)]
#[cbor(index_only)]
pub enum Attack {
    #[n(0)]
    Blow,
    #[n(1)]
    Spell,
}

/// Why an attack missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelMiss)]
#[cbor(index_only)]
pub enum Miss {
    #[n(0)]
    NoEnemy,
    #[n(1)]
    OutOfRange,
}

/// Why an action had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelReason)]
#[cbor(index_only)]
pub enum Reason {
    #[n(0)]
    TooEarly,
    #[n(1)]
    NotCharged,
    #[n(2)]
    Dead,
    #[n(3)]
    NotDead,
    #[n(4)]
    SeriesOnly,
    #[n(5)]
    TooManyEnemies,
}

/// What a kill took, and the points that it earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = DuelKill)]
pub struct Kill {
    /// The fighter that was killed.
    #[n(0)]
    pub target: u8,
    #[n(1)]
    pub ticks: u32,
    #[n(2)]
    pub actions: u32,
    #[n(3)]
    pub points: i32,
}

/// A series is `cleared`, or its player `stayed_dead`; a team is `wiped_out`; the players `left`, or
/// left the duel `paused_too_long`; or ten minutes passed, and it is `time_up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelEnding)]
#[cbor(index_only)]
pub enum Ending {
    #[n(0)]
    Cleared,
    #[n(1)]
    StayedDead,
    #[n(2)]
    WipedOut,
    #[n(3)]
    Left,
    #[n(4)]
    PausedTooLong,
    #[n(5)]
    TimeUp,
}

impl Event {
    /// The fighter who did it, or to whom it happened.
    pub(super) const fn subject(&self) -> Option<FighterId> {
        match *self {
            Self::Stepped(fighter, _)
            | Self::Turned(fighter, _)
            | Self::Struck { fighter, .. }
            | Self::Missed { fighter, .. }
            | Self::Healed(fighter, _)
            | Self::Charged(fighter)
            | Self::WoundUp(fighter, ..)
            | Self::Refused(fighter, ..)
            | Self::Died(fighter)
            | Self::Scored(fighter, _)
            | Self::Revived(fighter, _)
            | Self::Penalised(fighter, _)
            | Self::Left(fighter) => Some(fighter),
            Self::Ticked
            | Self::Entered(_)
            | Self::Spawned(..)
            | Self::Paused(_)
            | Self::Resumed(_)
            | Self::Counted
            | Self::Ended(..) => None,
        }
    }
}
