//! Playing a match. [`Table`] does what is the same in every game, and a game adds its [`Controls`].

pub mod duel;
pub mod lingo;
mod lobby;
pub mod race;
mod table;

use itertools::Itertools;
use ratatui::{buffer::Buffer, layout::Rect, style::Style, text::Line};
use recreo_openapi::{
    MatchOf, MatchSummary,
    games::{SeatStatus, Verdict},
};
use recreo_tui_kit::{
    Cx, Keys, Presence,
    boards::Board,
    net::{Following, Link, News},
    t, theme,
    widgets::Pager,
};
pub use table::Table;

use crate::errand::Errand;

/// A game that the client can play.
pub trait Playable: Board {
    type Controls: Controls<Self>;

    fn how_to_play(info: &Self::Info) -> Vec<Line<'static>>;

    /// What giving up is called, and what it costs.
    fn leaving(_: &Self::View) -> [String; 2] {
        [t!("action.leave"), t!("match.leave_confirm")]
    }

    /// The set-up of another match like this one, if the match itself tells.
    fn again(_: &MatchOf<Self>) -> Option<Self::Setup> {
        None
    }
}

/// The player's side of a match that has begun.
pub trait Controls<G: Board>: Default {
    /// The seat's match already includes the news.
    fn hear(&mut self, news: News<G>, seat: &Seat<G>, cx: &mut Cx);

    fn update(&mut self, seat: &Seat<G>, cx: &mut Cx);

    fn keys(&mut self, seat: &Seat<G>, keys: &mut Keys, cx: &mut Cx);

    fn draw(&mut self, seat: &Seat<G>, area: Rect, buffer: &mut Buffer);

    /// Whether it wants every key to itself for now.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether the socket should be closed for now.
    fn is_away(&self) -> bool {
        false
    }

    fn presence(&self, _: &G::View) -> Presence {
        Presence::Engrossing
    }
}

/// A match as its player has it.
pub struct Seat<'a, G: Board> {
    pub whole: &'a MatchOf<G>,
    pub view: &'a G::View,
    pub info: Option<&'a G::Info>,
    pub link: &'a Link,
    following: &'a Following<G>,
}

impl<G: Board> Seat<'_, G> {
    /// Whether the command went.
    pub fn send(&self, command: G::Command) -> bool {
        self.following.send(command)
    }
}

pub fn show_how_to_play<G: Playable>(cx: &mut Cx) {
    Errand::run(cx.link.read(async |client| client.game::<G>().await), cx, |info, cx| {
        cx.open(Pager::new(t!("action.help"), G::how_to_play(&info)));
    });
}

/// Whether the caller could join this match, by invitation or because anyone may.
pub fn is_challenge(summary: &MatchSummary) -> bool {
    summary.status.is_open()
        && summary.your_seat.is_none_or(|seat| summary.seats.get(seat) == Some(&SeatStatus::Invited))
}

pub fn own_verdict(summary: &MatchSummary) -> Option<Verdict> {
    summary.results.get(summary.your_seat?).copied()
}

fn acclaim(verdict: Verdict) -> (String, Style) {
    match verdict {
        Verdict::Won => (t!("match.you_won"), theme::filled(theme::GREEN)),
        Verdict::Drawn => (t!("match.draw"), theme::filled(theme::YELLOW)),
        Verdict::Lost => (t!("match.you_lost"), theme::filled(theme::RED)),
    }
}

fn paragraphs<const N: usize>(texts: [String; N]) -> Vec<Line<'static>> {
    Itertools::intersperse(texts.into_iter().map(Line::from), Line::default()).collect()
}
