//! The frames of a replay that are near the one in sight. The rest stay on the server.

use std::{collections::BTreeMap, time::Duration};

use recreo_openapi::{FrameOf, MatchSummary, ReplayFrame, ReplayOf, ReplayQuery};

use crate::{
    Cx,
    boards::Board,
    net::{Link, Reading},
};

/// A live duel's latest ticks are not stored yet, so a request for them can come back empty.
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(500);

pub struct Reel<G: Board> {
    pub summary: MatchSummary,
    pub(super) reading: Reading<ReplayOf<G>>,
    link: Link,
    frames: BTreeMap<u64, FrameOf<G>>,
    last: u64,
    may_have_grown: bool,
}

impl<G: Board> Reel<G> {
    /// How many frames one request asks for, and how many are kept ready on each side.
    const SPAN: u64 = 8 * G::LEAP;

    pub fn new(link: Link, summary: MatchSummary) -> Self {
        let mut reading = Reading::default();
        reading.interval = Some(ASK_AGAIN_AFTER);
        Self { summary, reading, link, frames: BTreeMap::new(), last: 0, may_have_grown: false }
    }

    pub fn last(&self) -> u64 {
        self.last
    }

    pub fn has(&self, step: u64) -> bool {
        self.frames.contains_key(&step)
    }

    /// The frame of this step, or while that is on its way the nearest that has come.
    pub fn nearest(&self, step: u64) -> Option<&FrameOf<G>> {
        self.frames
            .range(..=step)
            .next_back()
            .or_else(|| self.frames.first_key_value())
            .map(|(_, frame)| frame)
    }

    /// The frames that lead up to this step with no gap, latest first.
    pub fn leading_to(&self, step: u64) -> impl Iterator<Item = &FrameOf<G>> {
        (0..=step).rev().map_while(|step| self.frames.get(&step))
    }

    /// The match has moved on.
    pub fn grow(&mut self) {
        self.may_have_grown = true;
        self.reading.hasten();
    }

    /// Keeps a tick that was seen live.
    pub fn record(&mut self, step: u64, state: G::View, events: Vec<G::Notice>) {
        self.last = self.last.max(step);
        self.frames.entry(step).or_insert(ReplayFrame { step, at: None, state, events });
    }

    pub fn update(&mut self, position: Option<u64>, cx: &Cx) {
        if let Some(replay) = self.reading.take(cx.now) {
            let had = self.frames.len();
            self.frames.extend(replay.frames.into_iter().map(|frame| (frame.step, frame)));
            (self.summary, self.may_have_grown) = (replay.summary, false);
            self.last = self.last.max(replay.total.saturating_sub(1));
            if self.frames.len() > had {
                self.reading.hasten();
            }
        }
        let step = position.unwrap_or(self.last);
        if self.has(step) {
            self.frames.retain(|&kept, _| kept.abs_diff(step) <= 3 * Self::SPAN);
        }
        if self.reading.is_due(cx.now)
            && let Some(from) = self.wanted(step)
        {
            let (id, query) =
                (self.summary.id, ReplayQuery { from: Some(from), limit: Some(Self::SPAN as usize) });
            self.reading.request = self.link.read(async move |client| client.replay::<G>(id, query).await);
        }
    }

    /// The first missing frame of those ahead, or else of those behind.
    fn wanted(&self, step: u64) -> Option<u64> {
        let behind = step.saturating_sub(Self::SPAN) / Self::SPAN * Self::SPAN..step;
        let missing = (step..=self.last.min(step + Self::SPAN)).chain(behind).find(|&step| !self.has(step));
        self.may_have_grown.then_some(self.last).or(missing)
    }
}
