//! What every screen may know and ask for.

use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use ratatui::{style::Style, text::Line};
use recreo_openapi::{Client, Error, User, games::Time};

use super::Screen;
use crate::{format, messages::explain, net::Link, t, theme};

const NOTICE_TIME: Duration = Duration::from_secs(6);

pub struct Cx {
    pub link: Link,
    /// Who is signed in.
    pub user: Option<User>,
    pub now: Instant,
    pub zone: TimeZone,
    /// Whether the keys go to the screen that is being updated.
    pub has_focus: bool,
    pub(super) moves: Vec<Move>,
    pub(super) is_animating: bool,
    pub(super) clipboard: Option<String>,
    notice: Option<(Line<'static>, Instant)>,
}

/// A change of screens. It is relative to the screen that asks for it.
pub(super) enum Move {
    Open(Box<dyn Screen>),
    Close,
    /// Someone has signed in or out.
    Restart,
}

impl Cx {
    pub(super) fn new(client: Client, zone: TimeZone) -> Self {
        Self {
            link: Link::new(client),
            user: None,
            now: Instant::now(),
            zone,
            has_focus: true,
            moves: Vec::new(),
            is_animating: false,
            clipboard: None,
            notice: None,
        }
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.moves.push(Move::Open(Box::new(screen)));
    }

    pub fn close(&mut self) {
        self.moves.push(Move::Close);
    }

    pub fn sign_in(&mut self, client: Client, user: User) {
        (self.link, self.user) = (self.link.signed_in(client), Some(user));
        self.moves.push(Move::Restart);
    }

    pub fn sign_out(&mut self) {
        let client = self.link.client().clone();
        (self.link, self.user) = (self.link.as_caller(client.anonymous()), None);
        tokio::spawn(async move { client.sign_out().await });
        self.moves.push(Move::Restart);
    }

    /// Asks for the next frame soon.
    pub fn animate(&mut self) {
        self.is_animating = true;
    }

    /// Offers text to the terminal's clipboard.
    pub fn copy(&mut self, text: &str) {
        self.clipboard = Some(text.to_owned());
        self.tell(t!("tui.copied"));
    }

    /// Says for a few seconds, above the footer, that something went well.
    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.notify('✓', text.as_ref(), theme::GOOD);
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.notify('✗', text.as_ref(), theme::BAD);
    }

    pub fn announce(&mut self, text: impl AsRef<str>) {
        self.notify('●', text.as_ref(), theme::NOTABLE);
    }

    /// The value, or else a warning of why there is none.
    pub fn report<T>(&mut self, outcome: Result<T, Error>) -> Option<T> {
        outcome.map_err(|error| self.warn(explain(&error))).ok()
    }

    pub fn moment(&self, time: Time) -> String {
        format::moment(time, &self.zone)
    }

    fn notify(&mut self, sign: char, text: &str, style: Style) {
        self.notice = Some((Line::styled(format!(" {sign} {text}"), style), self.now + NOTICE_TIME));
    }

    pub(super) fn notice(&self) -> Option<&Line<'static>> {
        self.notice.as_ref().filter(|(_, until)| self.now < *until).map(|(line, _)| line)
    }

    pub(super) fn dismiss_notice(&mut self) {
        self.notice = None;
    }
}
