//! Labelled fields, and what is wrong with them.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line},
    text::{Line, Span},
    widgets::Widget,
};
use recreo_openapi::Error;

use super::{TextBox, wrap};
use crate::{Keys, messages::explain, t, theme};

pub struct Field {
    /// What the API calls it, so that a refusal finds its place.
    name: &'static str,
    label: String,
    value: Value,
    /// Shown in an empty text field: what leaving it so means.
    placeholder: String,
}

enum Value {
    Text(TextBox),
    Choice(Vec<String>, usize),
}

impl Field {
    pub fn text(name: &'static str, label: impl Into<String>, text: &str) -> Self {
        Self {
            name,
            label: label.into(),
            value: Value::Text(TextBox::with(text)),
            placeholder: String::new(),
        }
    }

    pub fn secret(name: &'static str, label: impl Into<String>) -> Self {
        let mut text = TextBox::default();
        text.is_secret = true;
        Self { value: Value::Text(text), ..Self::text(name, label, "") }
    }

    pub fn choice(
        name: &'static str,
        label: impl Into<String>,
        options: impl IntoIterator<Item = impl ToString>,
        chosen: usize,
    ) -> Self {
        let options = options.into_iter().map(|option| option.to_string()).collect();
        Self { value: Value::Choice(options, chosen), ..Self::text(name, label, "") }
    }

    pub fn or(self, placeholder: impl Into<String>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    fn draw(&self, has_focus: bool, label_width: u16, area: Rect, buffer: &mut Buffer) {
        let [label, value] = area.layout(&horizontal![==label_width, *=1]);
        let (mark, style) = if has_focus { ('▸', theme::ACCENT) } else { (' ', theme::PLAIN) };
        Line::styled(format!("{mark} {}", self.label), style).render(label, buffer);
        match &self.value {
            Value::Text(text) => {
                if text.text().is_empty() {
                    Line::styled(&self.placeholder, theme::MUTED).render(value, buffer);
                }
                text.draw(has_focus, theme::PLAIN.underlined(), value, buffer);
            }
            Value::Choice(options, chosen) => {
                let option = options.get(*chosen).map_or("", String::as_str);
                let style = if has_focus { theme::SELECTED } else { theme::STRONG };
                let arrow = |arrow| Span::styled(arrow, theme::MUTED);
                line![arrow("‹"), Span::styled(format!(" {option} "), style), arrow("›")]
                    .render(value, buffer);
            }
        }
    }
}

/// Why a form was not accepted.
pub struct Objection {
    field: Option<String>,
    text: String,
}

impl Objection {
    pub fn to(field: &str, text: impl ToString) -> Self {
        Self { field: Some(field.to_owned()), text: text.to_string() }
    }
}

impl From<Error> for Objection {
    fn from(error: Error) -> Self {
        Self { field: error.problem().and_then(|problem| problem.field.clone()), text: explain(&error) }
    }
}

#[derive(Default)]
pub struct Form {
    fields: Vec<Field>,
    focus: usize,
    objection: Option<Objection>,
}

impl Form {
    pub fn new(fields: impl IntoIterator<Item = Field>) -> Self {
        Self { fields: fields.into_iter().collect(), ..Self::default() }
    }

    pub fn text(&self, name: &str) -> &str {
        if let Some(Value::Text(text)) = self.value(name) { text.text() } else { "" }
    }

    /// None for a field that was left empty.
    pub fn given(&self, name: &str) -> Option<String> {
        Some(self.text(name).to_owned()).filter(|text| !text.is_empty())
    }

    pub fn chosen(&self, name: &str) -> usize {
        if let Some(Value::Choice(_, chosen)) = self.value(name) { *chosen } else { 0 }
    }

    /// Shows it under its field, and goes there; or else under the form.
    pub fn object(&mut self, objection: Objection) {
        self.focus = self.place_of(&objection).unwrap_or(self.focus);
        self.objection = Some(objection);
    }

    pub fn focus_on(&mut self, name: &str) {
        self.focus = self.fields.iter().position(|field| field.name == name).unwrap_or(self.focus);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    pub(super) fn keys(&mut self, keys: &mut Keys) {
        let count = self.fields.len();
        if count > 1 {
            if keys.on(KeyCode::Tab, t!("tui.do.next_field")) || keys.pressed(KeyCode::Down) {
                self.focus = (self.focus + 1) % count;
            } else if keys.pressed(KeyCode::BackTab) || keys.pressed(KeyCode::Up) {
                self.focus = (self.focus + count - 1) % count;
            }
        }
        let has_changed = match self.fields.get_mut(self.focus).map(|field| &mut field.value) {
            Some(Value::Text(text)) => text.keys(keys),
            Some(Value::Choice(options, chosen)) => {
                keys.hint("←→", t!("tui.do.change"));
                let steps =
                    [(KeyCode::Left, options.len() - 1), (KeyCode::Right, 1), (KeyCode::Char(' '), 1)];
                let step = steps.into_iter().find(|&(key, _)| keys.pressed(key));
                step.map(|(_, step)| *chosen = (*chosen + step) % options.len()).is_some()
            }
            None => false,
        };
        if has_changed {
            self.objection = None;
        }
    }

    pub(super) fn height(&self, width: u16) -> usize {
        self.fields.len() + self.complaint(width).len()
    }

    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let label_width = self.fields.iter().map(|field| field.label.chars().count() + 4).max().unwrap_or(0);
        let place = self.objection.as_ref().and_then(|objection| self.place_of(objection));
        let (before, after) = self.fields.split_at(place.map_or(self.fields.len(), |index| index + 1));
        let mut rows = area.rows();
        for (first, fields, complaint) in
            [(0, before, self.complaint(area.width)), (before.len(), after, vec![])]
        {
            for ((index, field), row) in (first..).zip(fields).zip(&mut rows) {
                field.draw(index == self.focus, label_width as u16, row, buffer);
            }
            complaint.iter().zip(&mut rows).for_each(|(line, row)| line.render(row, buffer));
        }
    }

    fn complaint(&self, width: u16) -> Vec<Line<'static>> {
        let lines = self
            .objection
            .iter()
            .flat_map(|objection| wrap(&objection.text, width.saturating_sub(4), theme::BAD));
        let signs = std::iter::once("  ✗ ").chain(std::iter::repeat("    "));
        signs.zip(lines).map(|(sign, line)| Line::styled(format!("{sign}{line}"), theme::BAD)).collect()
    }

    fn place_of(&self, objection: &Objection) -> Option<usize> {
        self.fields.iter().position(|field| objection.field.as_deref() == Some(field.name))
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|field| field.name == name).map(|field| &field.value)
    }
}
