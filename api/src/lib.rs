//! Recreo's HTTP server and its command line. No rule of a game or of an account is here: a handler
//! parses a request, calls the domain once, and shapes the reply.

pub mod cli;
mod document;
mod extract;
mod http;
mod limits;
mod metrics;
mod problem;
mod reply;
mod routes;
mod server;
mod socket;
mod state;
mod tokens;

pub use limits::{DEFAULT_RATE_LIMIT, Timeouts};
pub use routes::openapi_json;
pub use server::{Config, Server, StartError};
