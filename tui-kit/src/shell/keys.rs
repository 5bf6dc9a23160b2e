//! A screen declares each of its keys once. The same lines handle a key, and list it in the footer
//! and the help.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::t;

#[derive(Default)]
pub struct Keys {
    /// None when the keys are only being listed, and once something has taken the event.
    event: Option<Event>,
    pub(super) hints: Vec<Hint>,
    /// The keys that type text here, and so do nothing else.
    is_typing: Option<fn(char) -> bool>,
}

pub(super) struct Hint {
    pub keys: String,
    pub label: String,
    pub is_in_footer: bool,
}

impl Keys {
    pub(super) fn of(event: Event) -> Self {
        Self { event: Some(event), ..Self::default() }
    }

    /// Offers a key in the footer, and tells whether it was pressed.
    pub fn on(&mut self, key: impl Into<Key>, label: impl Into<String>) -> bool {
        self.offer(key.into().0, label.into(), true)
    }

    /// The same, for a key that only the help lists.
    pub fn also(&mut self, key: impl Into<Key>, label: impl Into<String>) -> bool {
        self.offer(key.into().0, label.into(), false)
    }

    /// Lists keys that are read with [`pressed`](Self::pressed) or [`take`](Self::take).
    pub fn hint(&mut self, keys: impl Into<String>, label: impl Into<String>) {
        self.hints.push(Hint { keys: keys.into(), label: label.into(), is_in_footer: true });
    }

    /// The same, in the help alone.
    pub fn hint_in_help(&mut self, keys: impl Into<String>, label: impl Into<String>) {
        self.hints.push(Hint { keys: keys.into(), label: label.into(), is_in_footer: false });
    }

    pub fn pressed(&mut self, key: impl Into<Key>) -> bool {
        let Key(code) = key.into();
        self.take(|event| (press(event)? == code).then_some(())).is_some()
    }

    /// The character that was typed, if it is one of these. No later key can be one of them.
    pub fn typed(&mut self, accepts: fn(char) -> bool) -> Option<char> {
        self.is_typing = Some(accepts);
        self.take(|event| press(event)?.as_char().filter(|&character| accepts(character)))
    }

    /// The event is taken if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&Event) -> Option<T>) -> Option<T> {
        let value = read(self.event.as_ref()?)?;
        self.event = None;
        Some(value)
    }

    /// Whether the key has been left for those who come later.
    pub(super) fn is_free(&self, code: KeyCode) -> bool {
        let is_text =
            code.as_char().zip(self.is_typing).is_some_and(|(character, accepts)| accepts(character));
        !is_text && self.hints.iter().all(|hint| hint.keys != name(code))
    }

    fn offer(&mut self, code: KeyCode, label: String, is_in_footer: bool) -> bool {
        if !self.is_free(code) {
            return false;
        }
        self.hints.push(Hint { keys: name(code), label, is_in_footer });
        self.pressed(code)
    }
}

/// A character or a [`KeyCode`].
pub struct Key(KeyCode);

impl From<char> for Key {
    fn from(character: char) -> Self {
        Self(KeyCode::Char(character))
    }
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self(code)
    }
}

/// Ctrl and Alt together are AltGr, with which many keyboards type ordinary characters.
fn press(event: &Event) -> Option<KeyCode> {
    let key = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release)?;
    let is_chord = key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    (!is_chord).then_some(key.code)
}

fn name(code: KeyCode) -> String {
    match code {
        KeyCode::Char(' ') => t!("duel.key.space"),
        KeyCode::Enter => t!("tui.key.enter"),
        KeyCode::Home => t!("tui.key.home"),
        KeyCode::End => t!("tui.key.end"),
        KeyCode::Delete => t!("tui.key.delete"),
        KeyCode::Backspace => "⌫".to_owned(),
        code => code.to_string(),
    }
}
