//! What the black-box tests and the benchmark share: real servers to run against.

#![allow(clippy::unwrap_used)]

mod driver;
mod patience;
mod players;
mod process;
mod raw;
mod server;

pub use driver::Driver;
pub use patience::{eventually, next_match, next_message, next_problem};
pub use players::{ADMIN_PASSWORD, PASSWORD, Players, refusal};
pub use process::Process;
pub use raw::{Raw, call, request};
pub use server::TestServer;
