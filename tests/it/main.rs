//! Black-box tests: each one starts a real server on a real store, and is its client.

#![allow(clippy::unwrap_used)]

mod access;
mod accounts;
mod clocks;
mod cluster;
mod consoles;
mod conventions;
mod document;
mod duel;
mod durability;
mod every_game;
mod files;
mod limits;
mod lingo;
mod lists;
mod live_duel;
mod messages;
mod operations;
mod program;
mod proxy;
mod race;
mod web;

use recreo_domain::store::ScratchSchema;
use recreo_tests::Process;

/// The real program, not started yet: on PostgreSQL if the environment names a server.
fn program() -> Process {
    let mut program = program_on_sled();
    program.database = ScratchSchema::for_test().map(Into::into);
    program
}

/// For what only sled has: a folder, its files and its lock.
fn program_on_sled() -> Process {
    Process::new(env!("CARGO_BIN_EXE_recreo-under-test"))
}
