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
        let count = match verdict {
            Verdict::Won => &mut self.won,
            Verdict::Drawn => &mut self.drawn,
            Verdict::Lost => &mut self.lost,
        };
        *count = count.saturating_add(1);
        self.points = self.points.saturating_add(points.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_tally_at_its_limits_stays_there() {
        let full = Tally { won: u32::MAX, points: i64::MAX, ..Tally::default() };
        let mut tally = full;
        tally.add(Verdict::Won, 5);
        assert_eq!(tally, full);
    }
}
