use ratatui::{buffer::Buffer, layout::Rect};

use super::{Cx, Keys};

/// A tab, a page that was opened from one, or a dialog.
pub trait Screen {
    /// Its name in the header.
    fn title(&self) -> String;

    /// Takes in replies and the passing of time, while it shows.
    fn update(&mut self, _: &mut Cx) {}

    /// The same, while it is out of sight.
    fn update_unseen(&mut self, _: &mut Cx) {}

    /// It has the keys again, and what it shows may be out of date.
    fn resume(&mut self, _: &mut Cx) {}

    /// Declares the keys that work now, and acts on the one that was pressed.
    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx);

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, cx: &Cx);

    fn presence(&self) -> Presence {
        Presence::Page
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// The digits leave it for a tab.
    Page,
    /// A match in play, or a form: only Esc leaves it.
    Engrossing,
    /// The same, and it wants the mouse, bare modifiers and the release of each key.
    Arcade,
    /// Drawn over the screen that opened it.
    Dialog,
}

pub type Tab = Box<dyn Screen>;
