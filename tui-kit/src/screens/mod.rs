//! Whole screens that both programs have.

mod ranking;
mod sign_in;
mod watch;

pub use ranking::{Ranking, tally};
pub use sign_in::sign_in;
pub use watch::Watch;
