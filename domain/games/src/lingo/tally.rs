use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Verdict;

/// A player's figures from finished versus matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = LingoTally)]
pub struct Tally {
    #[n(0)]
    pub won: u32,
    #[n(1)]
    pub drawn: u32,
    #[n(2)]
    pub lost: u32,
    #[n(3)]
    pub points: i64,
}

impl Tally {
    pub(super) fn add(&mut self, verdict: Verdict, points: i32) {
        match verdict {
            Verdict::Won => self.won += 1,
            Verdict::Drawn => self.drawn += 1,
            Verdict::Lost => self.lost += 1,
        }
        self.points += i64::from(points);
    }
}
