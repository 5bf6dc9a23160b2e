//! Values as people read them.

use std::time::Duration;

use itertools::Itertools;
use jiff::tz::TimeZone;
use ratatui::text::Span;
use recreo_openapi::{
    MatchSummary,
    games::{SeatStatus, Status, Time, Verdict},
};

use crate::{messages::named, t, theme};

pub fn moment(time: Time, zone: &TimeZone) -> String {
    zone.to_datetime(time.into()).strftime("%Y-%m-%d %H:%M").to_string()
}

/// As a stopwatch shows it: `0:07`, `12:30` or `23:59:00`.
pub fn clock(duration: Duration) -> String {
    let seconds = duration.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn seconds(millis: u64) -> String {
    format!("{:.1} s", millis as f64 / 1000.0)
}

/// A figure that there may be nothing to work out from.
pub fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or_else(|| "–".to_owned(), |figure| figure.to_string())
}

/// Text that cannot steer a terminal, nor reorder what is around it.
pub fn harmless(text: &str) -> String {
    text.chars().map(|character| if steers(character) { '\u{fffd}' } else { character }).collect()
}

/// The same, for text whose line breaks are the program's own.
pub fn harmless_lines(text: &str) -> String {
    text.split('\n').map(harmless).join("\n")
}

/// Whether a terminal would obey the character instead of showing it.
pub fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name in a match's `players`, where the server calls a guest `(guest)`.
pub fn player(name: &str) -> String {
    if name == "(guest)" { t!("account.guest") } else { name.to_owned() }
}

/// Each seat of a match, and who has it. A free one has a question mark.
pub fn seats(summary: &MatchSummary) -> impl Iterator<Item = (SeatStatus, String)> {
    let mut names = summary.players.iter();
    summary.seats.iter().map(move |&status| {
        let name = if status == SeatStatus::Open { None } else { names.next() };
        (status, name.map_or_else(|| "?".to_owned(), |name| player(name)))
    })
}

/// Who is in a match. The winners have a star.
pub fn players(summary: &MatchSummary) -> String {
    let star = |seat| if summary.results.get(seat) == Some(&Verdict::Won) { " ★" } else { "" };
    seats(summary).enumerate().map(|(seat, (_, name))| name + star(seat)).join(", ")
}

pub fn status(status: Status) -> Span<'static> {
    let (sign, style) = match status {
        Status::Waiting => ('○', theme::NOTABLE),
        Status::Playing => ('●', theme::GOOD),
        Status::Finished => ('■', theme::PLAIN),
        Status::Cancelled => ('✗', theme::MUTED),
    };
    Span::styled(format!("{sign} {}", named("status", status)), style)
}
