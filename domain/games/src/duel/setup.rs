//! What the creator of a duel asks for.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Difficulty, Kind};

pub const MAX_SERIES: usize = 20;
pub const MAX_TEAM: usize = 3;

bounded! {
    /// A fighter's full health.
    Health as DuelHealth: u16 = 50..=800
}

bounded! {
    /// The milliseconds between a bot's attacks. They are rounded up to whole ticks.
    AttackInterval as DuelAttackInterval: u16 = 250..=5000
}

bounded! {
    /// The same seed and the same actions give the same fight.
    Seed as DuelSeed: u64 = 0..=9_007_199_254_740_991_u64
}

impl Default for Health {
    fn default() -> Self {
        Self(300)
    }
}

/// A series, or a team duel if it has `opponents`. Every field has a default.
// `serde(default)` on the whole would put defaults in the schema, which generators read as "required".
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DuelSetup)]
pub struct Setup {
    /// By default, `live`.
    #[serde(default)]
    pub clock: Clock,
    /// Drawn by the server if it is left out, and then shown only when the duel is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// The health of each player. By default, 300.
    #[serde(default)]
    pub hp: Health,
    /// That of every bot that names none. By default, `normal`.
    #[serde(default)]
    pub difficulty: Difficulty,
    /// Series only. By default, one enemy of each kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(min_items = 1, max_items = 20)]
    pub enemies: Option<Vec<BotSetup>>,
    /// Series only. By default, `one_by_one`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Arrival>,
    /// Team duel only: the creator's team-mates, one fewer than the `opponents`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(max_items = 2)]
    pub allies: Vec<SeatSetup>,
    /// The other team.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(min_items = 1, max_items = 3)]
    pub opponents: Option<Vec<SeatSetup>>,
}

/// Under `live` the server ticks in real time. Under `stepped` only `step` commands move time on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelClock)]
#[cbor(index_only)]
pub enum Clock {
    #[default]
    #[n(0)]
    Live,
    #[n(1)]
    Stepped,
}

/// How the enemies of a series are met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelArrival)]
pub enum Arrival {
    #[default]
    OneByOne,
    AllAtOnce,
}

/// An enemy of a series, or a bot in a team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DuelBotSetup)]
pub struct BotSetup {
    /// By default, `melee`.
    #[serde(default)]
    pub kind: Kind,
    /// By default, that of the set-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// By default, that of its difficulty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<Health>,
    /// By default, that of its difficulty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack_interval_ms: Option<AttackInterval>,
}

impl BotSetup {
    pub fn of(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }
}

/// A place in a team: for the named `player`, for a `bot`, or, with neither, for anyone who joins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DuelSeatSetup)]
pub struct SeatSetup {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<BotSetup>,
}

impl SeatSetup {
    pub fn anyone() -> Self {
        Self::default()
    }

    pub fn player(username: &str) -> Self {
        Self { player: Some(username.to_owned()), bot: None }
    }

    pub fn bot(kind: Kind) -> Self {
        Self { player: None, bot: Some(BotSetup::of(kind)) }
    }
}
