//! What the black-box tests and the benchmark share: real servers to run against.

#![allow(clippy::unwrap_used)]

mod players;
mod process;
mod server;

pub use players::{ADMIN_PASSWORD, PASSWORD, Players, refusal};
pub use process::Process;
pub use server::TestServer;
