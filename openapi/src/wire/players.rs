use recreo_games::lingo::Tally;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Profile {
    pub username: String,
    pub lingo: Tally,
    /// The place in Lingo's ranking; null for an administrator or a suspended player.
    #[schema(required)]
    pub rank: Option<usize>,
}

/// The figures of one player's matches against another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct HeadToHead {
    pub username: String,
    pub opponent: String,
    pub lingo: Tally,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    /// The place by wins, counted from 1, whichever the order of the list.
    pub rank: usize,
    pub username: String,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub points: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RankingOrder {
    #[default]
    Wins,
    Name,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct RankingQuery {
    /// `wins`, the default, breaks ties by points and then by name. `name` ignores case and accents.
    #[param(inline)]
    pub order: Option<RankingOrder>,
}
