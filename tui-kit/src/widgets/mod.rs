//! The parts that screens are made of.

mod dialog;
mod form;
mod pager;
mod table;
mod text_box;

pub use dialog::{Dialog, Outcome};
pub use form::{Field, Form, Objection};
pub use pager::Pager;
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::{Color, Style},
    text::{Line, Span, Text},
    widgets::{Block, Clear, Padding, Widget},
};
pub use table::{Column, Cursor};
pub use text_box::{Search, TextBox};

use crate::theme;

/// Draws a block, and gives the room inside it.
pub fn framed(block: Block, area: Rect, buffer: &mut Buffer) -> Rect {
    let inside = block.inner(area);
    block.render(area, buffer);
    inside
}

/// Draws a box in the middle of the area, and gives the room inside it: this much, if there is.
pub fn popup(title: &str, (width, height): (u16, usize), area: Rect, buffer: &mut Buffer) -> Rect {
    let height = u16::try_from(height + 4).unwrap_or(u16::MAX);
    let padding = if height > area.height { Padding::horizontal(2) } else { Padding::symmetric(2, 1) };
    let area = area.centered(Constraint::Length(width + 6), Constraint::Length(height));
    Clear.render(area, buffer);
    framed(theme::focused_panel(title).padding(padding), area, buffer)
}

/// Says in the middle of an area why it is empty.
pub fn notice(text: &str, area: Rect, buffer: &mut Buffer) {
    let lines = wrap(text, area.width.min(64), theme::MUTED);
    let area = area.centered_vertically(Constraint::Length(lines.len() as u16));
    Text::from(lines).centered().render(area, buffer);
}

pub fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    textwrap::wrap(text, usize::from(width))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// A gauge of `width` cells. Anything above nothing shows.
pub fn bar(value: u32, most: u32, width: u16, style: Style) -> [Span<'static>; 2] {
    let full = (u64::from(value.min(most)) * u64::from(width)).div_ceil(most.max(1).into()) as usize;
    [Span::styled("■".repeat(full), style), Span::styled("·".repeat(usize::from(width) - full), theme::FAINT)]
}

/// Names on the left and their values on the right.
pub fn facts(facts: impl IntoIterator<Item = (String, String)>, area: Rect, buffer: &mut Buffer) {
    for ((name, value), row) in facts.into_iter().zip(area.rows()) {
        Span::styled(name, theme::MUTED).render(row, buffer);
        let value = Span::styled(format!(" {value}"), theme::STRONG.fg(Color::Reset));
        Line::from(value).right_aligned().render(row, buffer);
    }
}

/// The choice after this one, where none, which comes between the last and the first, stands for all.
pub fn next_filter<T: Copy + PartialEq>(chosen: Option<T>, choices: &[T]) -> Option<T> {
    let place = choices.iter().position(|&choice| Some(choice) == chosen);
    choices.get(place.map_or(0, |place| place + 1)).copied()
}
