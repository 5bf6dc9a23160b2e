use std::fmt;

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How close two times are: from 0 to 100, with two decimals.
// Kept in hundredths, so that scores compare exactly.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Encode, Decode,
)]
#[serde(from = "f64", into = "f64")]
#[schema(as = RaceScore, value_type = f64, minimum = 0, maximum = 100)]
#[cbor(transparent)]
pub struct Score(#[n(0)] u16);

impl Score {
    pub const PERFECT: Self = Self(10_000);

    /// `100 − 100·|a − b| / (a + b)`, with halves rounded up. Two times of 0 are perfect.
    pub fn of(a: u32, b: u32) -> Self {
        let sum = u64::from(a) + u64::from(b);
        let shared = sum - u64::from(a.abs_diff(b));
        let hundredths = (u64::from(Self::PERFECT.0) * shared + sum / 2).checked_div(sum);
        hundredths.map_or(Self::PERFECT, |hundredths| Self(hundredths as u16))
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        Self::from(score.0) / 100.0
    }
}

impl From<f64> for Score {
    fn from(score: f64) -> Self {
        Self((score * 100.0).round() as u16).min(Self::PERFECT)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.2}", f64::from(*self))
    }
}
