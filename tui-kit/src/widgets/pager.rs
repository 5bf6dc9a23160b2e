//! Text to read, in a box that scrolls.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::{Offset, Rect},
    text::{Line, Text},
    widgets::{Scrollbar, ScrollbarState, StatefulWidget, Widget},
};

use super::{popup, table::scroll, wrap};
use crate::{Cx, Keys, Presence, Screen, t, theme};

const WIDEST: u16 = 72;

type Action = (char, String, Box<dyn Fn(&mut Cx)>);

pub struct Pager {
    title: String,
    lines: Vec<Line<'static>>,
    width: u16,
    top: usize,
    height: usize,
    actions: Vec<Action>,
}

impl Pager {
    /// A line that is too long is wrapped, and keeps only its overall style.
    pub fn new(title: impl Into<String>, lines: Vec<Line<'static>>) -> Self {
        let fit = |line: Line<'static>| {
            if line.width() > WIDEST.into() {
                wrap(&line.to_string(), WIDEST, line.style)
            } else {
                vec![line]
            }
        };
        let (title, lines) = (title.into(), Vec::from_iter(lines.into_iter().flat_map(fit)));
        let width = lines.iter().map(Line::width).fold(title.chars().count(), usize::max) as u16;
        Self { title, lines, width: width.clamp(30, WIDEST), top: 0, height: 0, actions: Vec::new() }
    }

    /// Offers a key for what to do about the text.
    pub fn on(mut self, key: char, label: impl Into<String>, action: impl Fn(&mut Cx) + 'static) -> Self {
        self.actions.push((key, label.into(), Box::new(action)));
        self
    }
}

impl Screen for Pager {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn presence(&self) -> Presence {
        Presence::Dialog
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        for (key, label, action) in &self.actions {
            if keys.on(*key, label) {
                action(cx);
            }
        }
        if self.lines.len() > self.height {
            keys.hint("↑↓", t!("tui.do.scroll"));
        }
        self.top = self.top.saturating_add_signed(scroll(keys, self.height).unwrap_or(0));
        let others = [KeyCode::Enter, KeyCode::Char('q'), KeyCode::Char('?'), KeyCode::F(1)];
        if keys.on(KeyCode::Esc, t!("action.close")) || others.into_iter().any(|key| keys.pressed(key)) {
            cx.close();
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let inside = popup(&self.title, (self.width, self.lines.len()), area, buffer);
        self.height = inside.height.into();
        let hidden = self.lines.len().saturating_sub(self.height);
        self.top = self.top.min(hidden);
        Text::from_iter(self.lines.iter().skip(self.top).take(self.height).cloned()).render(inside, buffer);
        if hidden > 0 {
            let mut state = ScrollbarState::new(hidden + 1).position(self.top);
            Scrollbar::default().track_symbol(None).style(theme::ACCENT).render(
                inside.offset(Offset::new(3, 0)),
                buffer,
                &mut state,
            );
        }
    }
}
