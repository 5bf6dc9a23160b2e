//! What players send during a duel.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use strum::EnumCount;
use utoipa::ToSchema;

use super::Direction;

/// In one command.
pub const MAX_ACTIONS: usize = 16;

bounded! {
    /// The ticks that one `step` plays.
    StepTicks as DuelStepTicks: u16 = 1..=1200
}

impl Default for StepTicks {
    fn default() -> Self {
        Self::MIN
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = DuelCommand)]
pub enum Command {
    /// Stepped clock: plays some ticks (one by default). The actions apply, in order, on the first.
    Step {
        #[serde(default)]
        ticks: StepTicks,
        #[serde(default)]
        #[schema(max_items = 16)]
        actions: Vec<Action>,
    },
    /// Live clock: queues actions for the next tick. One that is up to two ticks early waits its turn.
    Act {
        #[schema(max_items = 16)]
        actions: Vec<Action>,
    },
}

// Variants without fields keep their braces: serde lets a unit variant ignore unknown fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = DuelAction)]
pub enum Action {
    /// Steps one tile and faces that way. A blocked step still turns the fighter.
    Move { direction: Direction },
    /// Strikes the tile in front.
    Hit {},
    /// Heals, up to the fighter's full health.
    Potion {},
    /// Readies a spell, at once.
    Charge {
        #[serde(default)]
        spell: Spell,
    },
    /// Casts the charged spell at a tile. A miss loses the charge too.
    Cast {
        x: i16,
        y: i16,
        /// The tick that the player was looking at. The aim is judged against it if it is at most 5 old.
        #[serde(skip_serializing_if = "Option::is_none")]
        tick: Option<u32>,
    },
    /// Series only, when dead: back at full health, for a penalty.
    Revive {},
    /// Series only, for debugging: one more enemy. The duel is then unscored.
    Spawn {},
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelSpell)]
pub enum Spell {
    #[default]
    Damage,
}

/// The `type` of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode, EnumCount)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelActionType)]
#[cbor(index_only)]
pub enum ActionType {
    #[n(0)]
    Move,
    #[n(1)]
    Hit,
    #[n(2)]
    Potion,
    #[n(3)]
    Charge,
    #[n(4)]
    Cast,
    #[n(5)]
    Revive,
    #[n(6)]
    Spawn,
}

impl Action {
    pub const CHARGE: Self = Self::Charge { spell: Spell::Damage };

    pub const fn kind(self) -> ActionType {
        match self {
            Self::Move { .. } => ActionType::Move,
            Self::Hit {} => ActionType::Hit,
            Self::Potion {} => ActionType::Potion,
            Self::Charge { .. } => ActionType::Charge,
            Self::Cast { .. } => ActionType::Cast,
            Self::Revive {} => ActionType::Revive,
            Self::Spawn {} => ActionType::Spawn,
        }
    }
}
