//! Black-box tests: each one starts a real server on a real store, and is its client.

#![allow(clippy::unwrap_used)]

mod document;
mod durability;
mod limits;
mod lingo;
mod messages;
mod operations;

use recreo_tests::Process;

/// The real program, not started yet.
fn program() -> Process {
    Process::new(env!("CARGO_BIN_EXE_recreo-under-test"))
}
