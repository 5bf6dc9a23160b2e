//! What players send.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

bounded! {
    /// The seconds allowed for each attempt.
    ClockSeconds as LingoClockSeconds: u32 = 10..=259_200
}

impl Default for ClockSeconds {
    fn default() -> Self {
        Self(24 * 60 * 60)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = LingoSetup)]
pub struct Setup {
    pub mode: Mode,
    /// Versus only: the player challenged. Without one, anyone may join.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// Versus only: the seconds for each attempt. One day by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_seconds: Option<ClockSeconds>,
}

impl Setup {
    pub fn training() -> Self {
        Self { mode: Mode::Training, opponent: None, clock_seconds: None }
    }

    pub fn versus(opponent: Option<&str>) -> Self {
        Self { mode: Mode::Versus, opponent: opponent.map(str::to_owned), clock_seconds: None }
    }
}

/// `training` is solo and anonymous; `versus` is for two signed-in players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LingoMode)]
pub enum Mode {
    Training,
    Versus,
}

// Variants without fields keep their braces: serde lets a unit variant ignore unknown fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = LingoCommand)]
pub enum Command {
    /// Uses an attempt. Case and accents do not count.
    Guess { word: String },
    /// Reveals the leftmost letter that is not yet known. Once a word.
    LetterHint {},
    /// Reveals the word and closes it as solved. Once a match.
    WordHint {},
    /// Ends a training.
    Finish {},
}

impl Command {
    pub fn guess(word: &str) -> Self {
        Self::Guess { word: word.to_owned() }
    }
}
