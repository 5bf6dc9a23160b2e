//! A match that is waiting for its players.

use ratatui::{buffer::Buffer, layout::Rect, macros::vertical};
use recreo_openapi::{MatchSummary, games::SeatStatus};
use recreo_tui_kit::{format, messages::named, t, widgets};

pub fn draw(summary: &MatchSummary, area: Rect, buffer: &mut Buffer) {
    let inside = widgets::popup(&t!("lobby.waiting"), (48, summary.seats.len() + 3), area, buffer);
    let [seats, note] = inside.layout(&vertical![*=1, ==2]);
    let rows = format::seats(summary).map(|(status, name)| {
        let sign = if status == SeatStatus::Taken { '●' } else { '○' };
        (format!("{sign} {name}"), named("lobby.seat", status))
    });
    widgets::facts(rows, seats, buffer);
    widgets::notice(&t!("lobby.starts"), note, buffer);
}
