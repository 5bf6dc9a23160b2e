//! What Recreo's two terminal programs share.
//!
//! A program is a few [`Screen`]s in a [`Shell`]. A screen owns its requests and looks for their
//! replies on each turn of the loop, so nothing waits on the network, and a reply cannot outlive the
//! screen that wanted it.

pub mod boards;
pub mod cli;
pub mod files;
pub mod format;
pub mod messages;
pub mod net;
pub mod screens;
mod shell;
pub mod theme;
pub mod widgets;

pub use crossterm::event::{self, KeyCode};
pub use shell::{Cx, Keys, Presence, Program, Screen, Shell, Tab, run};
