//! A program on ratatui's test terminal, on a clock that only the test moves.

use std::time::{Duration, Instant};

use itertools::Itertools;
use jiff::tz::TimeZone;
use ratatui::{Terminal, backend::TestBackend, buffer::Cell};
use recreo_tui_kit::{
    KeyCode, Shell,
    event::{Event, KeyEvent},
};
use tokio::time::timeout;

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Driver {
    pub shell: Shell,
    pub terminal: Terminal<TestBackend>,
    now: Instant,
}

impl Driver {
    pub async fn new(mut shell: Shell) -> Self {
        shell.cx.zone = TimeZone::UTC;
        let mut driver =
            Self { now: shell.cx.now, shell, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap() };
        driver.settle().await;
        driver
    }

    /// Types the text, in which a key is named like `<Enter>`, and waits for each key's replies.
    pub async fn press(&mut self, keys: &str) -> &mut Self {
        for code in parse(keys) {
            self.send(Event::Key(KeyEvent::from(code))).await;
        }
        self
    }

    pub async fn send(&mut self, event: Event) -> &mut Self {
        self.shell.handle(event);
        self.settle().await
    }

    pub async fn wait(&mut self, duration: Duration) -> &mut Self {
        self.now += duration;
        self.settle().await
    }

    pub async fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.settle().await
    }

    pub async fn survives_any_size(&mut self) -> &mut Self {
        for (width, height) in [(0, 0), (1, 1), (79, 60), (81, 25), (250, 24), (80, 90), (160, 50)] {
            self.resize(width, height).await;
        }
        self.resize(60, 20).await.shows("at least 80 × 24").resize(80, 24).await.shows(" Recreo ")
    }

    /// Waits for what comes over a socket, which no request awaits.
    pub async fn until(&mut self, text: &str) -> &mut Self {
        let began = Instant::now();
        while !self.settle().await.screen().contains(text) {
            assert!(began.elapsed() < PATIENCE, "{text:?} never came:\n{}", self.screen());
            self.woken().await;
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "{text:?} is not on the screen:\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} is on the screen:\n{}", self.screen());
        self
    }

    /// The screen as text, with the server's port masked.
    pub fn screen(&self) -> String {
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        let text = rows.map(|row| row.iter().map(Cell::symbol).join("").trim_end().to_owned()).join("\n");
        text.replace(self.shell.cx.link.client().url(), "http://127.0.0.1:#####")
    }

    /// Turns the loop until a second turn in a row has nothing to wait for.
    async fn settle(&mut self) -> &mut Self {
        let (began, mut idle_turns) = (Instant::now(), 0);
        while idle_turns < 2 {
            self.shell.update(self.now);
            self.terminal.draw(|frame| self.shell.draw(frame)).unwrap();
            idle_turns += 1;
            if self.shell.cx.link.is_busy() {
                assert!(began.elapsed() < PATIENCE, "the requests never end:\n{}", self.screen());
                idle_turns = 0;
                self.woken().await;
            }
        }
        self
    }

    /// Waits a little, or until something comes from the server.
    pub async fn woken(&self) {
        _ = timeout(Duration::from_millis(200), self.shell.cx.link.woken()).await;
    }
}

fn parse(keys: &str) -> Vec<KeyCode> {
    use KeyCode::*;
    let named = [Enter, Tab, Esc, Up, Down, Left, Right, Home, End, PageDown, Backspace, Delete, F(1), F(2)];
    let mut parts = keys.split('<');
    let mut codes = parts.next().unwrap().chars().map(Char).collect_vec();
    for (name, text) in parts.map(|part| part.split_once('>').unwrap()) {
        codes.push(named.into_iter().find(|code| format!("{code:?}") == name).unwrap());
        codes.extend(text.chars().map(Char));
    }
    codes
}
