//! The terminal programs, against a real server.
//!
//! After a change to a screen, `INSTA_UPDATE=always cargo test --workspace --test it consoles` rewrites
//! the snapshots.

mod admin;
mod admin_commands;
mod admin_matches;
mod messages;
mod play;
mod play_duel;
mod pty;

use recreo_games::lingo::Lingo;
use recreo_tests::{Driver, Players, TestServer};

/// A server whose every Lingo word is COCHE, with two words each and the first letter shown.
async fn server() -> TestServer {
    let server = TestServer::start().await;
    server.admin().await.load_file::<Lingo>(b"5 2 yes\ncoche\n6\nespada\n").await.unwrap();
    server
}
