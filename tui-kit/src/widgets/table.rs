//! Rows, one of which is selected. Only those in sight are ever formatted.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, HorizontalAlignment, Rect},
    text::Line,
    widgets::{HighlightSpacing, Row, StatefulWidget, Table, TableState},
};

use crate::{Keys, t, theme};

pub struct Column {
    title: String,
    width: Constraint,
    alignment: HorizontalAlignment,
}

impl Column {
    pub fn text(title: impl Into<String>, width: u16) -> Self {
        let title = title.into();
        let width = Constraint::Length(width.max(title.chars().count() as u16));
        Self { title, width, alignment: HorizontalAlignment::Left }
    }

    /// It takes the room that the others leave.
    pub fn wide(title: impl Into<String>) -> Self {
        Self { width: Constraint::Fill(1), ..Self::text(title, 0) }
    }

    pub fn number(title: impl Into<String>, width: u16) -> Self {
        Self { alignment: HorizontalAlignment::Right, ..Self::text(title, width) }
    }

    /// A table in which nothing is selected.
    pub fn table<'a, const N: usize>(
        columns: [Self; N],
        rows: impl IntoIterator<Item = [Line<'a>; N]>,
    ) -> Table<'a> {
        let row = |cells: [Line<'a>; N]| {
            Row::new(cells.into_iter().zip(&columns).map(|(cell, column)| cell.alignment(column.alignment)))
        };
        let header = row(columns.each_ref().map(|column| column.title.clone().into())).style(theme::MUTED);
        Table::new(rows.into_iter().map(row), columns.iter().map(|column| column.width))
            .header(header)
            .column_spacing(2)
    }
}

/// The selected row, and the rows in sight.
#[derive(Default)]
pub struct Cursor {
    /// Another list has the keys, so the selection does not show.
    pub is_dormant: bool,
    selected: usize,
    top: usize,
    height: usize,
}

impl Cursor {
    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, index: usize, length: usize) {
        self.selected = index.min(length.saturating_sub(1));
        self.top = self.top.min(length.saturating_sub(self.height));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(self.height.max(1)), self.selected);
    }

    pub fn keys(&mut self, keys: &mut Keys, length: usize) {
        if let Some(step) = scroll(keys, self.height) {
            self.select(self.selected.saturating_add_signed(step), length);
        }
    }

    pub(crate) fn top(&self) -> usize {
        self.top
    }

    /// Whether one more screenful down would pass the end.
    pub(crate) fn is_near_end(&self, length: usize) -> bool {
        self.top + 2 * self.height >= length
    }

    pub fn draw_table<T, const N: usize>(
        &mut self,
        columns: [Column; N],
        items: &[T],
        cells: impl Fn(&T) -> [Line<'static>; N],
        area: Rect,
        buffer: &mut Buffer,
    ) {
        self.height = area.height.saturating_sub(1).into();
        self.select(self.selected, items.len());
        Column::table(columns, items.iter().skip(self.top).take(self.height).map(cells))
            .row_highlight_style(theme::SELECTED)
            .highlight_symbol("▸ ")
            .highlight_spacing(HighlightSpacing::Always)
            .render(
                area,
                buffer,
                &mut TableState::new().with_selected((!self.is_dormant).then_some(self.selected - self.top)),
            );
    }
}

/// How many rows down the user wants to go.
pub(super) fn scroll(keys: &mut Keys, page: usize) -> Option<isize> {
    keys.hint_in_help("↑↓ k j", t!("tui.do.move"));
    keys.hint_in_help(t!("tui.key.pages"), t!("tui.do.page"));
    keys.hint_in_help(format!("{} {}", t!("tui.key.home"), t!("tui.key.end")), t!("tui.do.ends"));
    let page = page.cast_signed();
    let steps = [
        (KeyCode::Up, -1),
        (KeyCode::Char('k'), -1),
        (KeyCode::Down, 1),
        (KeyCode::Char('j'), 1),
        (KeyCode::PageUp, -page),
        (KeyCode::PageDown, page),
        (KeyCode::Home, isize::MIN),
        (KeyCode::End, isize::MAX),
    ];
    steps.into_iter().find(|&(key, _)| keys.pressed(key)).map(|(_, step)| step)
}
