//! The rules of Recreo's games, as pure functions: no I/O, clock, async or storage.
//!
//! [`Game`] is all that the runtime knows about a game. Each game is one folder, and one line in
//! `registry.rs`.

#[macro_use]
mod bounded;
pub mod duel;
pub mod files;
mod game;
pub mod lingo;
pub mod race;
mod registry;
#[cfg(test)]
mod scenario;
pub mod text;

pub use game::*;
pub use registry::{GameKind, GameVisitor, for_each_game};
