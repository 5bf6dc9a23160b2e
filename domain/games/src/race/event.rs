//! What is stored of a match.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Difficulty, Obstacle, Pace, Pokemon, Rival, Score, Track};

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Opening {
    #[n(0)]
    pub difficulty: Difficulty,
    #[n(1)]
    pub retries: u8,
    #[n(2)]
    pub rival: Rival,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Event {
    #[n(0)]
    Chose(#[n(0)] Pokemon, #[n(1)] Pace),
    #[n(1)]
    TrackSet(#[n(0)] Track),
    #[n(2)]
    Added {
        #[n(0)]
        position: usize,
        #[n(1)]
        obstacle: Obstacle,
    },
    #[n(3)]
    Removed {
        #[n(0)]
        position: usize,
    },
    #[n(4)]
    Cleared,
    #[n(5)]
    Ran(#[n(0)] Run),
    #[n(6)]
    Ended(#[n(0)] Ending),
}

impl Event {
    /// Whether the player did this. The other endings follow from a run.
    pub(super) fn is_move(&self) -> bool {
        !matches!(self, Self::Ended(Ending::Perfect | Ending::OutOfRuns))
    }
}

/// The result of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = RaceRun)]
pub struct Run {
    /// Counted from 1.
    #[n(0)]
    pub number: usize,
    /// The player's total.
    #[n(1)]
    pub time: u32,
    /// The rival's total.
    #[n(2)]
    pub rival_time: u32,
    #[n(3)]
    pub score: Score,
}

/// A game ends on a `perfect` score, when the player is `out_of_runs`, or when they have `finished`
/// it or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = RaceEnding)]
#[cbor(index_only)]
pub enum Ending {
    #[n(0)]
    Perfect,
    #[n(1)]
    OutOfRuns,
    #[n(2)]
    Finished,
}
