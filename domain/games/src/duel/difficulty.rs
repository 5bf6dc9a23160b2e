//! The kinds of bot, and all that a difficulty sets.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};
use utoipa::ToSchema;

use super::Tick;

/// A `melee` bot strikes from the next tile, a `mage` casts from afar, and a `hybrid` does both.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    Encode,
    Decode,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = DuelKind)]
#[cbor(index_only)]
pub enum Kind {
    #[default]
    #[n(0)]
    Melee,
    #[n(1)]
    Mage,
    #[n(2)]
    Hybrid,
}

/// Sets a bot's reaction time, evasion and aim, and its default health and attack interval.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    Encode,
    Decode,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = DuelDifficulty)]
#[cbor(index_only)]
pub enum Difficulty {
    #[n(0)]
    Easy,
    #[default]
    #[n(1)]
    Normal,
    #[n(2)]
    Hard,
    #[n(3)]
    Impossible,
}

/// How a bot of some difficulty fights. Chances are percentages.
pub(super) struct Temper {
    pub hp: u16,
    pub attack_interval_ms: u16,
    /// The ticks that it takes to notice something new, such as a wind-up.
    pub reaction: Tick,
    /// The ticks that it dawdles after each step.
    pub hesitation: Tick,
    /// The chance that it side-steps when it is aimed at, circles after a blow, or leaves a doomed tile.
    pub evasion: u32,
    /// The chance that a spell is well aimed.
    pub aim: u32,
    /// The ticks of its shortest wind-up.
    pub wind_up: u8,
    /// The chance, on each tick that it could, that it begins a spell at a foe on the move.
    pub eagerness: u32,
}

impl Difficulty {
    #[rustfmt::skip]
    pub(super) const fn temper(self) -> &'static Temper {
        match self {
            Self::Easy       => &Temper { hp: 150, attack_interval_ms: 1500, reaction: 12, hesitation: 3, evasion: 12, aim: 55, wind_up: 20, eagerness: 5 },
            Self::Normal     => &Temper { hp: 250, attack_interval_ms: 800,  reaction: 6,  hesitation: 1, evasion: 20, aim: 75, wind_up: 13, eagerness: 10 },
            Self::Hard       => &Temper { hp: 500, attack_interval_ms: 400,  reaction: 4,  hesitation: 0, evasion: 26, aim: 90, wind_up: 8,  eagerness: 18 },
            Self::Impossible => &Temper { hp: 750, attack_interval_ms: 250,  reaction: 2,  hesitation: 0, evasion: 30, aim: 98, wind_up: 5,  eagerness: 40 },
        }
    }
}
