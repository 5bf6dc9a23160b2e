//! What players send.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Difficulty, Obstacle};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RaceSetup)]
pub struct Setup {
    /// `easy` by default.
    #[serde(default)]
    pub difficulty: Difficulty,
}

// Variants without fields keep their braces: serde lets a unit variant ignore unknown fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = RaceCommand)]
pub enum Command {
    /// Chooses any Pokémon but the rival, by its name in any case. The first run makes it final.
    ChoosePokemon { name: String },
    /// Replaces the whole track, with at most 10,000 obstacles.
    SetTrack { track: Vec<Obstacle> },
    /// Inserts one obstacle.
    AddObstacle {
        obstacle: Obstacle,
        /// Counted from 0. Without one, or past the end, the obstacle goes last.
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<usize>,
    },
    /// Removes one obstacle.
    RemoveObstacle {
        /// Counted from 0.
        position: usize,
    },
    /// Removes every obstacle.
    ClearTrack {},
    /// Uses a run. It needs a Pokémon and at least one obstacle.
    Run {},
    /// Ends the game. The best run counts.
    Finish {},
}

impl Command {
    pub fn choose(name: &str) -> Self {
        Self::ChoosePokemon { name: name.to_owned() }
    }
}
