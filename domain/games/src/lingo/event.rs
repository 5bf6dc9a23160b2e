//! What is stored of a match.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ClockSeconds, Marks, Options, Word};
use crate::{Seat, Time, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Opening {
    #[n(0)]
    pub options: Options,
    /// A versus match always has a clock, and a training never does.
    #[n(1)]
    pub clock: Option<ClockSeconds>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Event {
    #[n(0)]
    Dealt {
        #[n(0)]
        seat: Seat,
        #[n(1)]
        answer: Word,
    },
    /// Every word of the list has been dealt, so they may come again.
    #[n(1)]
    ListUsedUp,
    #[n(2)]
    ClockSet(#[n(0)] Time),
    #[n(3)]
    Guessed(#[n(0)] Word, #[n(1)] Marks),
    #[n(4)]
    TimedOut,
    #[n(5)]
    LetterRevealed {
        #[n(0)]
        position: usize,
        #[n(1)]
        cost: i32,
    },
    #[n(6)]
    WordRevealed {
        #[n(0)]
        cost: i32,
    },
    #[n(7)]
    Closed {
        #[n(0)]
        result: WordResult,
        /// What solving it earned, before the cost of hints.
        #[n(1)]
        points: i32,
    },
    #[n(8)]
    Left(#[n(0)] Seat),
    #[n(9)]
    Ended(#[n(0)] Ending, #[n(1)] Vec<Verdict>),
}

impl Event {
    /// Whether a player or the clock did this. The other events follow from such a move.
    pub(super) fn is_move(&self) -> bool {
        matches!(
            self,
            Self::Guessed(..)
                | Self::TimedOut
                | Self::LetterRevealed { .. }
                | Self::WordRevealed { .. }
                | Self::Left(_)
        )
    }
}

/// A word is `solved`, `missed` when its attempts are used up, or `abandoned` when the match ends first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = LingoWordResult)]
#[cbor(index_only)]
pub enum WordResult {
    #[n(0)]
    Solved,
    #[n(1)]
    Missed,
    #[n(2)]
    Abandoned,
}

/// A match is `completed`, or lost by a player who `resigned` or `timed_out` three times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = LingoEnding)]
#[cbor(index_only)]
pub enum Ending {
    #[n(0)]
    Completed,
    #[n(1)]
    Resigned,
    #[n(2)]
    TimedOut,
}
