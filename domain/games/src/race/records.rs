use std::cmp::{self, Reverse};

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Difficulty, Run, Score};

/// A player's records from finished races. A difficulty is null until one of them has a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = RaceRecords)]
pub struct Records {
    #[n(0)]
    pub easy: Option<Record>,
    #[n(1)]
    pub normal: Option<Record>,
    #[n(2)]
    pub hard: Option<Record>,
    #[n(3)]
    pub impossible: Option<Record>,
}

/// A player's best at one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = RaceRecord)]
pub struct Record {
    #[n(0)]
    pub best_score: Score,
    /// The fewest runs in which a game reached `best_score`.
    #[n(1)]
    pub runs: usize,
    /// The best score made before a run had given away the rival's total.
    #[n(2)]
    pub best_first_run_score: Score,
}

impl Records {
    pub(super) fn add(&mut self, difficulty: Difficulty, runs: &[Run]) {
        let Some(first) = runs.first() else { return };
        let record = match difficulty {
            Difficulty::Easy => &mut self.easy,
            Difficulty::Normal => &mut self.normal,
            Difficulty::Hard => &mut self.hard,
            Difficulty::Impossible => &mut self.impossible,
        };
        let of_run =
            |run: &Run| Record { best_score: run.score, runs: run.number, best_first_run_score: first.score };
        *record = runs.iter().map(of_run).chain(*record).reduce(Record::best_of);
    }
}

impl Record {
    /// Only maxima are taken, so the order of the games does not matter.
    fn best_of(self, other: Self) -> Self {
        Self {
            best_first_run_score: self.best_first_run_score.max(other.best_first_run_score),
            ..cmp::max_by_key(self, other, |record| (record.best_score, Reverse(record.runs)))
        }
    }
}
