//! A match as its events leave it.

use super::{Ending, Event, Opening, Pace, Pokemon, Run, Track};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) opening: Opening,
    pub(super) chosen: Option<(Pokemon, Pace)>,
    pub(super) track: Track,
    pub(super) runs: Vec<Run>,
    /// The track as it stood at the latest run. The replay has the earlier ones.
    pub(super) last_run: Option<Track>,
    pub(super) ending: Option<Ending>,
}

impl State {
    pub(super) fn new(opening: Opening) -> Self {
        Self {
            opening,
            chosen: None,
            track: Track::default(),
            runs: Vec::new(),
            last_run: None,
            ending: None,
        }
    }

    pub(super) fn pace(&self) -> Option<&Pace> {
        self.chosen.as_ref().map(|(_, pace)| pace)
    }

    pub(super) fn runs_left(&self) -> usize {
        match self.ending {
            Some(_) => 0,
            None => (1 + usize::from(self.opening.retries)).saturating_sub(self.runs.len()),
        }
    }

    pub(super) fn evolve(&mut self, event: &Event) {
        match *event {
            Event::Chose(ref pokemon, ref pace) => self.chosen = Some((pokemon.clone(), pace.clone())),
            Event::TrackSet(ref track) => self.track = track.clone(),
            Event::Added { position, obstacle } => self.track.insert(position, obstacle),
            Event::Removed { position } => self.track.remove(position),
            Event::Cleared => self.track = Track::default(),
            Event::Ran(run) => {
                self.runs.push(run);
                self.last_run = Some(self.track.clone());
            }
            Event::Ended(ending) => self.ending = Some(ending),
        }
    }
}
