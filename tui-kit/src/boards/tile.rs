//! The tiles of Lingo's words and of the race's tracks.

use ratatui::{
    buffer::Buffer,
    layout::{Offset, Rect},
    style::{Color, Style},
    text::Line,
    widgets::{Block, BorderType, Widget},
};

use crate::theme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TileSize {
    Small,
    Large,
}

impl TileSize {
    pub const fn width(self) -> u16 {
        if matches!(self, Self::Small) { 3 } else { 5 }
    }

    pub const fn height(self) -> u16 {
        if matches!(self, Self::Small) { 1 } else { 3 }
    }

    /// A tile of a colour, whose corner is the area's.
    pub fn fill(self, text: &str, colour: Color, area: Rect, buffer: &mut Buffer) {
        if self == Self::Large {
            Line::styled("▄▄▄▄▄", colour).render(self.row(0, area), buffer);
            Line::styled("▀▀▀▀▀", colour).render(self.row(2, area), buffer);
        }
        Line::styled(text, theme::filled(colour))
            .centered()
            .render(self.row(self.height() / 2, area), buffer);
    }

    pub fn outline(self, text: &str, style: Style, area: Rect, buffer: &mut Buffer) {
        let text = if self == Self::Small && text.is_empty() { "·" } else { text };
        if self == Self::Large {
            let tile = Rect { width: self.width(), height: self.height(), ..area }.intersection(area);
            Block::bordered().border_type(BorderType::Rounded).border_style(style).render(tile, buffer);
        }
        Line::styled(text, style).centered().render(self.row(self.height() / 2, area), buffer);
    }

    fn row(self, row: u16, area: Rect) -> Rect {
        Rect { width: self.width(), height: 1, ..area }.offset(Offset::new(0, row.into())).intersection(area)
    }
}

/// What is left of an area, right of and below a point in it.
pub(super) fn from(area: Rect, x: u16, y: u16) -> Rect {
    let (x, y) = (x.min(area.width), y.min(area.height));
    Rect::new(area.x + x, area.y + y, area.width - x, area.height - y)
}
