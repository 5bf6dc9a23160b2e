use recreo_games::{GameKind, Id};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// A game, with its settings in force, its difficulties and its limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameEntry<Info> {
    pub game: GameKind,
    #[serde(flatten)]
    pub info: Info,
}

/// The result of loading a game's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct LoadedFile<Info> {
    /// What is now in force.
    #[serde(flatten)]
    pub info: Info,
    /// What loaded, but deserves a look.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct RosterQuery {
    /// The roster that this race keeps, instead of the one in force. Needs that race's token.
    #[serde(rename = "match")]
    #[param(inline)]
    pub of_match: Option<Id>,
}
