//! One line of typed text.

use crossterm::event::{Event, KeyCode};
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line},
    style::Style,
    text::{Line, Span},
    widgets::{Paragraph, Widget},
};
use tui_input::{Input, InputRequest, backend::crossterm::to_input_request};

use crate::{Keys, format::steers, t, theme};

/// Enough for a path, and a bound on what a stray paste costs.
const LONGEST: usize = 1024;

#[derive(Default)]
pub struct TextBox {
    input: Input,
    pub is_secret: bool,
}

impl TextBox {
    pub fn with(text: &str) -> Self {
        Self { input: text.into(), is_secret: false }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Whether the text changed.
    pub fn keys(&mut self, keys: &mut Keys) -> bool {
        let before = self.text().to_owned();
        let typed = keys.typed(|_| true).map(String::from);
        let text = typed.or_else(|| keys.take(|event| event.as_paste_event().map(str::to_owned)));
        let room = LONGEST.saturating_sub(before.chars().count());
        for character in text.unwrap_or_default().chars().filter(|&character| !steers(character)).take(room) {
            self.input.handle(InputRequest::InsertChar(character));
        }
        if let Some(edit) = keys.take(|event: &Event| to_input_request(event)) {
            self.input.handle(edit);
        }
        before != self.text()
    }

    pub fn draw(&self, has_focus: bool, style: Style, area: Rect, buffer: &mut Buffer) {
        let masked = Input::new("•".repeat(self.text().chars().count())).with_cursor(self.input.cursor());
        let shown = if self.is_secret { &masked } else { &self.input };
        let scroll = shown.visual_scroll(area.width.saturating_sub(1).into());
        Paragraph::new(shown.value()).style(style).scroll((0, scroll as u16)).render(area, buffer);
        if has_focus {
            let x = area.x + shown.visual_cursor().saturating_sub(scroll) as u16;
            buffer.set_style(Rect::new(x, area.y, 1, 1).intersection(area), theme::SELECTED);
        }
    }
}

/// A search that `/` begins, and that answers as it is typed.
#[derive(Default)]
pub struct Search {
    text: TextBox,
    has_focus: bool,
}

impl Search {
    pub fn of(text: &str) -> Self {
        Self { text: TextBox::with(text), has_focus: false }
    }

    pub fn text(&self) -> &str {
        self.text.text().trim()
    }

    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Whether the text changed.
    pub fn keys(&mut self, keys: &mut Keys, label: &str) -> bool {
        if !self.has_focus {
            self.has_focus = keys.on('/', label);
        } else if keys.on(KeyCode::Enter, t!("tui.do.done")) {
            self.has_focus = false;
        } else if self.text.keys(keys) {
            return true;
        }
        let is_cleared =
            (self.has_focus || !self.text().is_empty()) && keys.on(KeyCode::Esc, t!("tui.do.clear"));
        if is_cleared {
            *self = Self::default();
        }
        is_cleared
    }

    /// `prompt` shows while there is no search.
    pub fn draw(&self, prompt: &str, area: Rect, buffer: &mut Buffer) {
        let [sign, text] = area.layout(&horizontal![==3, *=1]);
        line![Span::styled(" /", theme::ACCENT)].render(sign, buffer);
        if self.has_focus || !self.text().is_empty() {
            self.text.draw(self.has_focus, theme::STRONG, text, buffer);
        } else {
            Line::styled(prompt, theme::MUTED).render(text, buffer);
        }
    }
}
