//! The frame around the screens: tabs, the pages and dialogs over them, and the keys that always work.

mod chrome;
mod context;
mod keys;
mod screen;
mod terminal;

use std::time::Instant;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use jiff::tz::TimeZone;
use recreo_openapi::Client;

use self::context::Move;
pub use self::{
    context::Cx,
    keys::Keys,
    screen::{Presence, Screen, Tab},
    terminal::run,
};
use crate::{messages::Catalogue, t};

/// Makes the tabs: at the start, and whenever someone signs in or out.
type MakeTabs = Box<dyn Fn(&mut Cx) -> Vec<Tab>>;

/// What tells one program from another.
pub struct Program {
    /// The first is spoken at the start.
    pub languages: Vec<Catalogue>,
    pub tabs: MakeTabs,
}

/// A whole program, short of its terminal.
pub struct Shell {
    pub cx: Cx,
    pub has_colour: bool,
    program: Program,
    /// The tabs, and after them whatever is open over the chosen one.
    screens: Vec<Box<dyn Screen>>,
    tab_count: usize,
    tab: usize,
    has_quit: bool,
}

impl Shell {
    pub fn new(program: Program, client: Client) -> Self {
        let mut cx = Cx::new(client, TimeZone::system());
        cx.moves.push(Move::Restart);
        let mut shell = Self {
            cx,
            has_colour: true,
            program,
            screens: Vec::new(),
            tab_count: 0,
            tab: 0,
            has_quit: false,
        };
        shell.speak();
        shell.navigate(0);
        shell
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn update(&mut self, now: Instant) {
        self.speak();
        (self.cx.now, self.cx.is_animating) = (now, false);
        if self.cx.link.is_signed_out() {
            self.cx.sign_out();
            self.cx.warn(t!("tui.signed_out"));
            self.navigate(0);
        }
        let mut index = 0;
        while index < self.screens.len() {
            self.cx.has_focus = index == self.focused();
            if self.visible().contains(&index) {
                self.screens[index].update(&mut self.cx);
            } else {
                self.screens[index].update_unseen(&mut self.cx);
            }
            self.navigate(index);
            index += 1;
        }
    }

    pub fn handle(&mut self, event: Event) {
        self.speak();
        if let Some(key) = event.as_key_press_event() {
            self.has_quit |= key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
            self.cx.dismiss_notice();
        }
        self.offer(Keys::of(event));
    }

    /// The focused screen has first pick of the keys.
    fn offer(&mut self, mut keys: Keys) -> Keys {
        let focused = self.focused();
        self.screens[focused].keys(&mut keys, &mut self.cx);

        if focused >= self.tab_count && keys.on(KeyCode::Esc, t!("action.back")) {
            self.cx.close();
        }
        // A dialog's words are chosen when it opens.
        let may_translate = self.program.languages.len() > 1 && self.presence() != Presence::Dialog;
        if may_translate && keys.on(KeyCode::F(2), t!("tui.do.other_language")) {
            self.program.languages.rotate_left(1);
            self.speak();
        }
        if self.presence() == Presence::Page {
            self.offer_tabs(&mut keys);
            self.has_quit |= keys.on('q', t!("tui.do.quit"));
        }
        keys.hint_in_help("Ctrl+C", t!("tui.do.quit"));
        if (keys.is_free(KeyCode::Char('?')) && keys.pressed('?')) || keys.pressed(KeyCode::F(1)) {
            self.cx.open(chrome::help(&keys));
        }
        self.navigate(focused);
        keys
    }

    fn offer_tabs(&mut self, keys: &mut Keys) {
        if self.tab_count < 2 || !keys.is_free(KeyCode::Char('1')) {
            return;
        }
        keys.hint(format!("1-{}", self.tab_count), t!("tui.do.tab"));
        if let Some((tab, _)) = (0..self.tab_count).zip('1'..).find(|&(_, digit)| keys.pressed(digit)) {
            self.screens.truncate(self.tab_count);
            self.tab = tab;
            self.screens[tab].resume(&mut self.cx);
        }
    }

    /// Makes the moves that the screen at this index has asked for.
    fn navigate(&mut self, asker: usize) {
        while !self.cx.moves.is_empty() {
            match self.cx.moves.remove(0) {
                Move::Open(screen) => self.screens.push(screen),
                Move::Close => {
                    self.screens.truncate(asker.max(self.tab_count));
                    let focused = self.focused();
                    self.screens[focused].resume(&mut self.cx);
                }
                Move::Restart => {
                    self.screens = (self.program.tabs)(&mut self.cx);
                    (self.tab_count, self.tab) = (self.screens.len(), 0);
                }
            }
            self.cx.link.wake();
        }
    }

    fn focused(&self) -> usize {
        if self.screens.len() > self.tab_count { self.screens.len() - 1 } else { self.tab }
    }

    fn presence(&self) -> Presence {
        self.screens[self.focused()].presence()
    }

    /// The topmost page, and the dialogs over it.
    fn visible(&self) -> Vec<usize> {
        let mut visible = vec![self.tab];
        for (index, screen) in self.screens.iter().enumerate().skip(self.tab_count) {
            if screen.presence() != Presence::Dialog {
                visible.clear();
            }
            visible.push(index);
        }
        visible
    }

    fn speak(&self) {
        self.program.languages.iter().take(1).for_each(Catalogue::speak);
    }
}
