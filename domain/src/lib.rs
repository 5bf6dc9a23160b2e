//! Recreo without its network: the match runtime, accounts, standings, settings and the store.
//!
//! Every change is one guarded [`store::Commit`]. An operation reads, decides and commits, and if a
//! guard shows that it has lost a race, it starts again.

pub mod accounts;
pub mod audit;
mod bells;
mod core;
mod error;
mod format;
mod housekeeping;
pub mod maintenance;
pub mod matches;
pub mod meters;
mod mirror;
mod page;
mod recreo;
mod relay;
mod settings;
mod signing;
#[cfg(test)]
mod simulation;
pub mod standings;
pub mod store;
mod tables;
mod upload;
mod world;

pub use error::{Denial, Error, Result};
pub use page::{Page, Paging};
pub use recreo::{Activity, Recreo};
pub use relay::Relay;
pub use settings::Settings;
pub use world::World;
