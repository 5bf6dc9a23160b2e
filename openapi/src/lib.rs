//! The contract of Recreo's HTTP API: what goes over the wire, and a typed client.
//!
//! The server builds its OpenAPI document from these types; `openapi.json` is a copy of it. Each
//! game's set-up, commands and view are in [`games`].

mod client;
mod wire;

pub use client::{Client, Download, Error, Live, Result};
pub use recreo_games as games;
pub use wire::*;
