//! A value that lives on the server.

use std::time::{Duration, Instant};

use ratatui::{buffer::Buffer, layout::Rect};
use recreo_openapi::{Client, Error, Result};

use super::{Link, RETRY_AFTER, Request, may_pass};
use crate::{Cx, messages::explain, t, widgets};

type Fetch<T> = Box<dyn Fn(&Link) -> Request<T>>;

/// Fetched when it is first wanted, and again after a failure that may pass. The last value stays meanwhile.
pub struct Remote<T> {
    fetch: Fetch<T>,
    reading: Reading<T>,
    value: Option<T>,
}

impl<T: Send + 'static> Remote<T> {
    pub fn new<F>(fetch: impl FnOnce(Client) -> F + Clone + 'static) -> Self
    where
        F: Future<Output = Result<T>> + Send + 'static,
    {
        Self {
            fetch: Box::new(move |link| link.read(fetch.clone())),
            reading: Reading::default(),
            value: None,
        }
    }

    pub fn every(mut self, interval: Duration) -> Self {
        self.reading.interval = Some(interval);
        self
    }

    pub fn refresh(&mut self) {
        self.reading.hasten();
    }

    /// The value, if a new one has just come.
    pub fn update(&mut self, cx: &Cx) -> Option<&T> {
        if self.reading.is_due(cx.now) {
            self.reading.request = (self.fetch)(&cx.link);
        }
        Some(self.value.insert(self.reading.take(cx.now)?))
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// The value; or else none, having drawn why.
    pub fn shown(&self, area: Rect, buffer: &mut Buffer) -> Option<&T> {
        if self.value.is_none() {
            widgets::notice(&self.reading.excuse(), area, buffer);
        }
        self.get()
    }
}

/// A read that is repeated: when the next is due, and how the last one went.
pub(crate) struct Reading<T> {
    pub request: Request<T>,
    pub interval: Option<Duration>,
    pub failure: Option<Error>,
    finished: Option<Instant>,
}

impl<T> Reading<T> {
    pub fn is_due(&self, now: Instant) -> bool {
        let wait =
            if self.failure.as_ref().is_some_and(may_pass) { Some(RETRY_AFTER) } else { self.interval };
        let has_waited = |finished| wait.is_some_and(|wait| now >= finished + wait);
        !self.request.is_pending() && self.finished.is_none_or(has_waited)
    }

    /// Whether another read may go at once, due or not.
    pub fn is_idle(&self) -> bool {
        !self.request.is_pending() && self.failure.is_none()
    }

    /// A reply that is on its way may be older than the reason to read again, so it is dropped.
    pub fn hasten(&mut self) {
        (self.request, self.finished) = (Request::default(), None);
    }

    pub fn take(&mut self, now: Instant) -> Option<T> {
        let outcome = self.request.take()?;
        (self.finished, self.failure) = (Some(now), None);
        outcome.map_err(|error| self.failure = Some(error)).ok()
    }

    /// Why there is nothing to show.
    pub fn excuse(&self) -> String {
        self.failure.as_ref().map_or_else(|| t!("app.loading"), explain)
    }
}

impl<T> Default for Reading<T> {
    fn default() -> Self {
        Self { request: Request::default(), interval: None, failure: None, finished: None }
    }
}
