use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use utoipa::ToSchema;

/// A harder race hides more of a longer track, and allows fewer runs.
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
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = RaceDifficulty)]
#[cbor(index_only)]
pub enum Difficulty {
    #[default]
    #[n(0)]
    Easy,
    #[n(1)]
    Normal,
    #[n(2)]
    Hard,
    #[n(3)]
    Impossible,
}

/// What a difficulty means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = RaceLevel)]
pub struct Level {
    pub difficulty: Difficulty,
    /// The length of the rival's track.
    pub obstacles: usize,
    /// How many of those obstacles are hidden.
    pub hidden: usize,
    /// The runs allowed after the first.
    pub retries: u8,
    /// The rival has the most uneven attributes of this many Pokémon, drawn at random.
    pub rival_draws: usize,
}

impl Difficulty {
    pub const fn level(self) -> Level {
        let (obstacles, hidden, retries, rival_draws) = match self {
            Self::Easy => (6, 1, 5, 1),
            Self::Normal => (7, 2, 4, 2),
            Self::Hard => (8, 4, 3, 4),
            Self::Impossible => (9, 8, 2, 8),
        };
        Level { difficulty: self, obstacles, hidden, retries, rival_draws }
    }
}
