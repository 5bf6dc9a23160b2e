//! Matches in memory. A room's lock puts this process's requests in line, but the store has the last
//! word: every use checks the room against it, and every save names the summary that it expects.

use std::{mem, sync::Arc, time::Duration};

use quick_cache::{Lifecycle, UnitWeighter, sync::Cache};
use recreo_games::{Game, Id, RealTime, Status, Time};
use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};

use super::{
    Match, Matches, Summary,
    log::{self, Happening, Record},
    read_models,
    ticker::Ticking,
};
use crate::{
    Denial, Error, Result,
    standings::credit,
    store::{Commit, Epoch, Lease, StoreError, encode},
    tables::{Row, Table},
};

/// For each game, besides those in use at the moment.
const MOST_ROOMS: usize = 16_384;
const IDLE_LIMIT: Duration = Duration::from_secs(10 * 60);

pub type Room<G> = Arc<Mutex<Option<Held<G>>>>;
/// A match that is up to date, and that nobody else in this process can touch.
pub type Entered<G> = OwnedMappedMutexGuard<Option<Held<G>>, Held<G>>;

pub struct Rooms<G: Game>(Cache<Id, Room<G>, UnitWeighter, foldhash::fast::RandomState, KeepWhileInUse>);

#[derive(Clone)]
struct KeepWhileInUse;

impl<T> Lifecycle<Id, Arc<T>> for KeepWhileInUse {
    type RequestState = ();

    fn is_pinned(&self, _: &Id, room: &Arc<T>) -> bool {
        Arc::strong_count(room) > 1
    }
}

impl<G: Game> Default for Rooms<G> {
    fn default() -> Self {
        Self(Cache::with(MOST_ROOMS, MOST_ROOMS as u64, UnitWeighter, Default::default(), KeepWhileInUse))
    }
}

impl<G: Game> Rooms<G> {
    pub fn get(&self, id: Id) -> Room<G> {
        let Ok(room) = self.0.get_or_insert_with(&id, || Ok::<_, std::convert::Infallible>(Room::default()));
        room
    }

    pub fn close_idle(&self, now: Time) {
        self.0.retain(|id, room| {
            let is_recent = |held: &Held<G>| now.since(held.used_at) < IDLE_LIMIT;
            KeepWhileInUse.is_pinned(id, room)
                || room.try_lock().is_ok_and(|held| held.as_ref().is_some_and(is_recent))
        });
    }
}

pub struct Held<G: Game> {
    pub current: Match<G>,
    pub settings: Arc<G::Settings>,
    /// The summary of the last record; none before the first.
    recorded: Option<Row<Summary>>,
    /// The events that `current` has and no record does yet.
    pub unrecorded: Vec<G::Event>,
    /// Set while a save is under way. If that fails or is abandoned, the next user reloads.
    pub in_doubt: bool,
    used_at: Time,
    /// The term of this node in which the room was filled. In a later one it is not trusted.
    epoch: Option<Epoch>,
    pub ticking: Option<Box<Ticking<G>>>,
}

/// What to add to a match's log.
pub struct Entry<G: Game> {
    pub happening: Option<Happening>,
    pub events: Vec<G::Event>,
}

impl<G: Game> Entry<G> {
    pub fn of(events: Vec<G::Event>) -> Self {
        Self { happening: None, events }
    }

    pub fn is_empty(&self) -> bool {
        self.happening.is_none() && self.events.is_empty()
    }
}

impl<G: Game> From<Happening> for Entry<G> {
    fn from(happening: Happening) -> Self {
        Self { happening: Some(happening), events: Vec::new() }
    }
}

impl<G: Game> Held<G> {
    pub fn new(
        current: Match<G>,
        settings: Arc<G::Settings>,
        recorded: Option<Row<Summary>>,
        epoch: Option<Epoch>,
    ) -> Self {
        let used_at = current.summary.updated_at;
        Self {
            current,
            settings,
            recorded,
            unrecorded: Vec::new(),
            in_doubt: false,
            used_at,
            epoch,
            ticking: None,
        }
    }

    /// Makes a record of all that has happened since the last one. The commit gets the record, the
    /// guard on the version before it, and the read models that follow from the summary.
    pub fn record(&mut self, at: Time, happening: Option<Happening>, commit: &mut Commit) {
        let Summary { id, log_bytes, .. } = self.current.summary;
        let bytes = encode(&Record { at, events: mem::take(&mut self.unrecorded), happening });
        self.current.undergo(happening);
        self.current.close_record(at, log_bytes + bytes.len());
        commit.append(log::key(G::KIND, id), log_bytes, bytes);

        let summary = self.current.summary.clone();
        let row = Row { key: Summary::key_of(G::KIND, id), bytes: encode(&summary), value: summary };
        commit.put(row.key, row.bytes.clone());
        read_models::update(commit, self.recorded.as_deref(), Some(&row));
        // A live match is leased to one node for exactly as long as its log says that it runs.
        let epoch = self.epoch.filter(|_| G::Clock::is_live(&self.current.state));
        commit.lease = epoch.map(|epoch| Lease { key: row.key, epoch, keep: self.current.is_running() });
        commit.expect(row.key, self.recorded.replace(row).map(|before| before.bytes));
    }
}

impl<G: Game> Matches<G> {
    /// The match, with everything done that its clocks called for by now.
    pub(super) async fn enter(&self, id: Id) -> Result<Entered<G>> {
        let mut room = self.rooms.get(id).lock_owned().await;
        let trusted = room.as_ref().filter(|held| !held.in_doubt && held.epoch == self.core.epoch());
        // A match that is being ticked here is ahead of the store, not behind it.
        if trusted.is_none_or(|held| held.ticking.is_none()) {
            let stored = self.core.store.get(Summary::key_of(G::KIND, id)).await?;
            if stored.is_none()
                || stored.as_ref() != trusted.and_then(|held| Some(&held.recorded.as_ref()?.bytes))
            {
                *room = None;
                *room = Some(self.load(id, stored.ok_or(Denial::MatchNotFound)?).await?);
            }
        }
        let mut held = OwnedMutexGuard::try_map(room, Option::as_mut).map_err(|_| Denial::MatchNotFound)?;
        held.used_at = self.core.world.now();
        self.catch_up(&mut held).await?;
        Ok(held)
    }

    async fn load(&self, id: Id, stored: Vec<u8>) -> Result<Held<G>> {
        let recorded = Row::<Summary>::decode(Summary::key_of(G::KIND, id), stored)?;
        let epoch = self.core.epoch();
        if let Some(cluster) = self.core.store.cluster()
            && G::Clock::TICK.is_some()
            && recorded.status == Status::Playing
            && let Some(peer) = cluster.holder(recorded.key).await?
        {
            return Err(StoreError::Leased(peer).into());
        }
        let current = self.match_at(id, recorded.version).await?;
        let settings = self.settings.version(current.settings).await?;
        Ok(Held::new(current, settings, Some(recorded), epoch))
    }

    pub(super) async fn log(&self, id: Id) -> Result<Vec<u8>> {
        Ok(self.core.store.get(log::key(G::KIND, id)).await?.ok_or(Denial::MatchNotFound)?)
    }

    pub(super) async fn match_at(&self, id: Id, version: u64) -> Result<Match<G>> {
        Match::fold(id, &self.log(id).await?, version)
    }

    async fn catch_up(&self, held: &mut Held<G>) -> Result<()> {
        let now = held.used_at;
        let current = &held.current;
        let entry = if current.summary.expires_at().is_some_and(|time| time <= now) {
            if current.summary.is_guests() {
                return self.delete(held).await.and(Err(Denial::MatchNotFound.into()));
            }
            Happening::Cancelled.into()
        } else if current.is_running() && held.ticking.is_none() {
            Entry::of(G::Clock::pause(&current.state, &mut self.context(&held.settings)))
        } else if current.deadline().is_some_and(|deadline| deadline <= now) {
            Entry::of(G::expire(&current.state, &mut self.context(&held.settings)))
        } else {
            return Ok(());
        };
        self.save(held, entry, Commit::default()).await
    }

    /// Applies the entry, and commits it together with whatever `commit` already holds.
    pub(super) async fn save(&self, held: &mut Held<G>, entry: Entry<G>, mut commit: Commit) -> Result<()> {
        held.in_doubt = true;
        if let Some(ticking) = &mut held.ticking {
            ticking.finish_saving().await?;
        }
        let was_finished = held.recorded.as_ref().is_some_and(|summary| summary.status == Status::Finished);
        entry.events.iter().for_each(|event| held.current.evolve(event));
        held.unrecorded.extend(entry.events);
        held.record(self.core.world.now(), entry.happening, &mut commit);

        if held.current.summary.status == Status::Finished && !was_finished {
            self.commit_with_results(&held.current, &commit).await?;
        } else {
            self.core.commit(commit).await?;
        }
        held.in_doubt = false;
        held.tell_feeds();
        Ok(())
    }

    /// When a player's other match finishes first, only the figures are worked out again: a live
    /// match could not play its last ticks a second time.
    async fn commit_with_results(&self, finished: &Match<G>, base: &Commit) -> Result<()> {
        loop {
            let mut commit = base.clone();
            credit(&*self.core.store, std::slice::from_ref(finished), &mut commit).await?;
            match self.core.commit(commit).await {
                Err(Error::Store(StoreError::Conflict(key)))
                    if matches!(Table::of(&key), Some(Table::Career | Table::Rivalry)) => {}
                outcome => return outcome,
            }
        }
    }

    async fn delete(&self, held: &mut Held<G>) -> Result<()> {
        held.in_doubt = true;
        let mut commit = Commit::default();
        if let Some(summary) = &held.recorded {
            summary.guard(&mut commit);
            commit.delete(summary.key);
            commit.delete(log::key(G::KIND, summary.id));
            read_models::update(&mut commit, Some(summary), None);
        }
        self.core.commit(commit).await
    }
}
