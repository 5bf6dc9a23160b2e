//! Runs a live match against the wall clock, for as long as one of its players is there.

use std::{
    mem,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use futures_channel::mpsc;
use recreo_games::{Game, Id, Perspective, RealTime, Status, Viewer};
use tokio::{task::JoinHandle, time::Instant};

use super::{
    Conditions, Matches, Signal,
    play::check_playing,
    relayed::Ask,
    room::{Entry, Held, Room},
};
use crate::{Denial, Error, Result, accounts::Caller, store::Commit};

/// A batch is stored while the next is played, and the one after that waits for it. So frames run
/// at most two batches ahead of the log.
const BATCH: Duration = Duration::from_millis(500);
/// A shorter stall is made up for, so that the fight keeps time. After a longer one it goes on from
/// where it was: nobody could react to all those ticks at once.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(150);
/// Every tick falls on a beat, so that many matches share one wake-up, and their saves one sync.
const BEAT: Duration = Duration::from_millis(5);
/// A subscriber who falls this many frames behind loses the feed, and starts again from a whole view.
const FEED_LENGTH: usize = 16;

/// What a match has only while it is being ticked.
pub struct Ticking<G: Game> {
    /// Tells this run of the ticker from a later one.
    run: Id,
    inputs: <G::Clock as RealTime<G>>::Inputs,
    names: Vec<Option<String>>,
    feeds: Vec<Feed<G>>,
    unsaved: Duration,
    saving: Option<JoinHandle<Result<()>>>,
    _counted: Counted,
}

struct Feed<G: Game> {
    perspective: Perspective,
    sender: mpsc::Sender<Signal<G>>,
    /// What its subscriber may know of the tick in hand.
    events: Vec<G::Notice>,
}

struct Counted(Arc<AtomicUsize>);

impl Counted {
    fn among(count: &Arc<AtomicUsize>) -> Self {
        count.fetch_add(1, Relaxed);
        Self(count.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl<G: Game> Ticking<G> {
    pub async fn finish_saving(&mut self) -> Result<()> {
        self.unsaved = Duration::ZERO;
        let Some(saving) = self.saving.take() else { return Ok(()) };
        saving.await.map_err(|_| Denial::Busy)?
    }

    fn has_player(&self) -> bool {
        self.feeds.iter().any(|feed| feed.perspective.seat().is_some() && !feed.sender.is_closed())
    }

    /// Sends every subscriber the frame of the tick in hand, without ever waiting for one.
    fn send_frames(&mut self, state: &G::State, status: Status) {
        self.feeds.retain_mut(|feed| {
            let viewer = Viewer { perspective: feed.perspective, status, names: &self.names };
            let frame = G::Clock::frame(state, mem::take(&mut feed.events), &viewer);
            feed.sender.try_send(Signal::Frame(frame)).is_ok()
        });
    }
}

impl<G: Game> Held<G> {
    /// After a change that was not a tick, subscribers need a whole view.
    pub fn tell_feeds(&mut self) {
        match &mut self.ticking {
            Some(ticking) if self.current.is_running() => {
                ticking.feeds.retain_mut(|feed| feed.sender.try_send(Signal::Changed).is_ok());
            }
            _ => self.ticking = None,
        }
    }
}

impl<G: Game> Matches<G> {
    /// Holds a player's input for the next tick. Nothing is stored.
    pub async fn queue(&self, caller: &Caller, id: Id, command: &G::Command) -> Result<()> {
        let ask = Ask::Queue(command);
        self.anywhere(caller, id, &Conditions::default(), ask, || self.queue_here(caller, id, command)).await
    }

    async fn queue_here(&self, caller: &Caller, id: Id, command: &G::Command) -> Result<()> {
        let mut held = self.enter(id).await?;
        let Held { current, ticking, .. } = &mut *held;
        let seat = current.summary.seat_held_by(caller)?;
        check_playing(&current.summary)?;
        let mut unheard = Default::default();
        let inputs = ticking.as_mut().map_or(&mut unheard, |ticking| &mut ticking.inputs);
        G::Clock::queue(&current.state, inputs, seat, command).map_err(Error::refused)
    }

    /// A subscriber is here. If they play in a live match that is paused, it resumes; and if the
    /// match is running, they get its frames.
    pub(super) async fn attend(
        self: &Arc<Self>,
        held: &mut Held<G>,
        perspective: Perspective,
    ) -> Result<Option<mpsc::Receiver<Signal<G>>>> {
        let can_run =
            held.current.summary.status == Status::Playing && G::Clock::is_live(&held.current.state);
        if let Some(tick) = G::Clock::TICK
            && can_run
            && held.ticking.is_none()
            && perspective.seat().is_some()
        {
            let events = G::Clock::resume(&held.current.state, &mut self.context(&held.settings));
            self.save(held, Entry::of(events), Commit::default()).await?;
            let (summary, run) = (held.current.summary.clone(), self.core.world.id());
            tokio::spawn(self.clone().run_ticker(self.rooms.get(summary.id), run, tick));
            held.ticking = Some(Box::new(Ticking {
                run,
                inputs: Default::default(),
                names: self.core.describe(summary, &Caller::Anonymous).names,
                feeds: Vec::new(),
                unsaved: Duration::ZERO,
                saving: None,
                _counted: Counted::among(&self.ticking),
            }));
        }
        Ok(held.ticking.as_mut().map(|ticking| {
            let (sender, receiver) = mpsc::channel(FEED_LENGTH);
            ticking.feeds.push(Feed { perspective, sender, events: Vec::new() });
            receiver
        }))
    }

    fn last_beat(&self) -> Instant {
        let now = Instant::now();
        now - Duration::from_nanos_u128((now - self.first_beat).as_nanos() % BEAT.as_nanos())
    }

    async fn run_ticker(self: Arc<Self>, room: Room<G>, run: Id, tick: Duration) {
        let mut clock = tokio::time::interval_at(self.last_beat() + tick, tick);
        loop {
            let due = clock.tick().await;
            let mut room = room.lock().await;
            let is_ours =
                |held: &&mut Held<G>| held.ticking.as_ref().is_some_and(|ticking| ticking.run == run);
            let Some(held) = room.as_mut().filter(is_ours) else { return };
            let lateness = due.elapsed();
            self.core.meters.tick_lateness.observe(lateness.as_secs_f64());
            if lateness > LONGEST_CATCH_UP {
                clock.reset_at(self.last_beat() + tick);
            }
            let outcome = if held.in_doubt { Err(Denial::Busy.into()) } else { self.tick(held, tick).await };
            if let Err(error) = outcome {
                // The subscribers lose their feeds and look again, which resumes the match from its log.
                tracing::warn!(game = %G::KIND, id = %held.current.summary.id, %error, "a live match was interrupted");
                *room = None;
                return;
            }
        }
    }

    async fn tick(&self, held: &mut Held<G>, tick: Duration) -> Result<()> {
        let Some(mut ticking) = held.ticking.take() else { return Ok(()) };
        if !ticking.has_player() {
            ticking.finish_saving().await?;
            let events = G::Clock::pause(&held.current.state, &mut self.context(&held.settings));
            return self.save(held, Entry::of(events), Commit::default()).await;
        }

        let events =
            G::Clock::tick(&held.current.state, &mut ticking.inputs, &mut self.context(&held.settings));
        for event in events {
            held.current.evolve(&event);
            for feed in &mut ticking.feeds {
                let viewer = Viewer {
                    perspective: feed.perspective,
                    status: held.current.summary.status,
                    names: &ticking.names,
                };
                feed.events.extend(G::notice(&held.current.state, &event, &viewer));
            }
            held.unrecorded.push(event);
        }

        ticking.unsaved += tick;
        if !held.current.is_running() {
            // A result is shown only once it is durable.
            ticking.finish_saving().await?;
            self.save(held, Entry::of(Vec::new()), Commit::default()).await?;
        } else if ticking.unsaved >= BATCH {
            ticking.finish_saving().await?;
            let (core, mut commit) = (self.core.clone(), Commit::default());
            held.record(core.world.now(), None, &mut commit);
            ticking.saving = Some(tokio::spawn(async move { core.commit(commit).await }));
        }
        ticking.send_frames(&held.current.state, held.current.summary.status);
        held.ticking = held.current.is_running().then_some(ticking);
        Ok(())
    }
}
