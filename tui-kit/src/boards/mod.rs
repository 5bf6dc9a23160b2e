//! The three games, drawn from their views. No rule of a game is here.

pub mod duel;
pub mod lingo;
pub mod race;
mod tile;

use std::time::Duration;

use ratatui::{buffer::Buffer, layout::Rect, text::Line};
use recreo_openapi::{
    MatchSummary,
    games::{Game, RealTime},
};
pub use tile::TileSize;

/// Evaluates an expression with a type's name standing for the game of this kind.
#[macro_export]
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        $crate::with_game!($kind, $game => $body; lingo::Lingo, race::Race, duel::Duel)
    };
    ($kind:expr, $game:ident => $body:expr; $($module:ident::$name:ident),*) => {
        match $kind {
            $(recreo_openapi::games::GameKind::$name => {
                type $game = recreo_openapi::games::$module::$name;
                $body
            })*
        }
    };
}

/// One moment of a match.
pub struct Scene<'a, G: Game> {
    pub summary: &'a MatchSummary,
    pub view: &'a G::View,
    /// What has only just happened.
    pub events: &'a [G::Notice],
}

/// What it takes to watch a game, live or replayed.
pub trait Board: Game {
    /// How long a step of a replay lasts.
    const STEP: Duration = Duration::from_millis(900);
    /// The steps that a seek skips.
    const LEAP: u64 = 5;

    /// Draws the scene, and gives the room that it leaves for a list of events. A board that does not
    /// fit is scrolled `back` from its end, as far as it goes.
    fn draw(scene: &Scene<Self>, back: &mut usize, area: Rect, buffer: &mut Buffer) -> Rect;

    /// The event in words, unless it is too slight to tell.
    fn narrate(event: &Self::Notice, scene: &Scene<Self>) -> Option<Line<'static>>;

    /// A step of a replay, as people count them.
    fn stamp(step: u64) -> String {
        step.to_string()
    }

    /// Applies a live frame, and gives its events.
    fn advance(_: &mut Self::View, _: <Self::Clock as RealTime<Self>>::Frame) -> Vec<Self::Notice> {
        Vec::new()
    }

    /// The step of the replay that a view is, for a game whose views tell.
    fn step_of(_: &Self::View) -> Option<u64> {
        None
    }
}
