//! The runtime: all that matches have in common, written once for every game.

mod alarms;
mod census;
mod fold;
mod listing;
mod log;
mod play;
mod read_models;
mod receipt;
mod relayed;
mod replay;
mod room;
mod seating;
mod sharing;
mod subscription;
mod summary;
mod ticker;
mod upkeep;

use std::sync::{Arc, atomic::AtomicUsize};

pub(crate) use alarms::AlarmClock;
pub(crate) use census::Census;
pub(crate) use fold::Match;
#[cfg(test)]
pub(crate) use listing::Audience;
pub use listing::Filter;
pub use play::{Conditions, Seen};
pub use receipt::IdempotencyKey;
use recreo_games::{Context, Game};
pub use replay::{Frame, Replay};
pub use subscription::{Signal, Subscription};
pub use summary::{Described, Summary};
use tokio::time::Instant;
pub(crate) use upkeep::AnyGame;

use self::room::Rooms;
use crate::{Settings, core::Core};

/// The matches of one game.
pub struct Matches<G: Game> {
    core: Arc<Core>,
    settings: Settings<G>,
    rooms: Rooms<G>,
    /// How many of them are being ticked.
    ticking: Arc<AtomicUsize>,
    first_beat: Instant,
}

impl<G: Game> Matches<G> {
    pub(crate) fn new(core: Arc<Core>) -> Self {
        Self {
            settings: Settings::new(core.clone()),
            rooms: Rooms::default(),
            ticking: Arc::default(),
            first_beat: Instant::now(),
            core,
        }
    }

    pub fn settings(&self) -> &Settings<G> {
        &self.settings
    }

    fn context<'a>(&self, settings: &'a G::Settings) -> Context<'a, G> {
        Context { now: self.core.world.now(), settings, rng: self.core.world.rng() }
    }
}
