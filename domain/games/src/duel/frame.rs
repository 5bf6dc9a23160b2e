//! What a live socket is sent for each tick.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{FighterView, Notice, Outcome, Series, State, Summary, View};
use crate::Viewer;

/// One tick of a live duel, or one beat of its countdown.
///
/// To keep a view current, put each of `fighters` at the index that is its `id`, and copy every other
/// field that is present, except `events`, over the view's field of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelFrame)]
pub struct Frame {
    pub tick: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Notice>,
    /// Those that changed, in order of id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fighters: Vec<FighterView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countdown: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<Series>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scored: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<Box<Summary>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
}

impl Frame {
    pub(super) fn of(state: &State, events: Vec<Notice>, viewer: &Viewer) -> Self {
        let changed = state
            .arena
            .fighters
            .iter()
            .filter(|fighter| events.iter().any(|event| event.changes_fighter(fighter.id)));
        let fighters = changed.map(|fighter| FighterView::of(fighter, state)).collect();
        if state.countdown == 0 && !events.iter().any(Notice::changes_standing) {
            return Self { tick: state.arena.tick, events, fighters, ..Self::default() };
        }
        let View { tick, paused, countdown, series, scored, points, summary, seed, result, .. } =
            View::without_fighters(state, viewer);
        let (paused, countdown, scored) = (Some(paused), Some(countdown), Some(scored));
        Self { tick, events, fighters, paused, countdown, series, scored, points, summary, seed, result }
    }
}

impl View {
    /// Brings the view up to date with the frame that follows it.
    pub fn apply(&mut self, frame: &Frame) {
        for &fighter in &frame.fighters {
            match self.fighters.get_mut(usize::from(fighter.id)) {
                Some(known) => *known = fighter,
                None => self.fighters.push(fighter),
            }
        }
        self.tick = frame.tick;
        self.paused = frame.paused.unwrap_or(self.paused);
        self.countdown = frame.countdown.unwrap_or(self.countdown);
        self.series = frame.series.or(self.series);
        self.scored = frame.scored.unwrap_or(self.scored);
        self.points = frame.points.or(self.points);
        self.summary = frame.summary.clone().or(self.summary.take());
        self.seed = frame.seed.or(self.seed);
        self.result = frame.result.or(self.result);
    }
}
