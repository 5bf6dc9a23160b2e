//! The one thread that commits: whatever is queued becomes one journal entry and one sync.

use std::{
    mem,
    ops::Bound::Unbounded,
    sync::{Arc, mpsc::Receiver},
    thread,
    time::Duration,
};

use tokio::sync::oneshot;

use super::{
    Shared,
    archiver::{Archiver, journal_key},
};
use crate::store::{Change, Commit, Result, StoreError, Write, encode_into, layer::Layer};

/// A group closes at this size, so that its first commit does not wait long for its last.
const GROUP_BYTES: usize = 256 << 10;
/// A sync costs as much CPU as several commands do. So after a group of this many, when more are sure
/// to follow, the next is given time to grow. A few clients never wait.
const CROWD: usize = 6;
const GATHER_FOR: Duration = Duration::from_micros(500);
/// More lets more changes to one key merge in memory; less makes the start after a crash quicker.
pub const ARCHIVE_EVERY_BYTES: usize = 8 << 20;

pub struct Job {
    pub commit: Commit,
    pub reply: oneshot::Sender<Result<()>>,
}

pub struct Writer {
    shared: Arc<Shared>,
    archiver: Archiver,
    archive_every: usize,
    /// The journal entries that are not with the archiver yet, and their size.
    entries: std::ops::Range<u64>,
    journal_bytes: usize,
}

/// Commits that are judged in turn and then made durable together.
#[derive(Default)]
struct Group {
    jobs: Vec<(Job, Result<()>)>,
    changes: Layer,
    entry: Vec<u8>,
}

impl Writer {
    /// Reads the journal back into memory.
    pub fn recover(shared: Arc<Shared>, archive_every: usize) -> Result<Self> {
        let (mut entries, mut journal_bytes) = (None, 0);
        let mut recent = Layer::default();
        for entry in shared.journal.scan((Unbounded, Unbounded)) {
            let (key, entry) = entry?;
            let number = (*key).try_into().map(u64::from_be_bytes);
            let number = number.map_err(|_| StoreError::Damaged("a journal entry has no number".into()))?;
            entries.get_or_insert(number..number).end = number + 1;
            journal_bytes += entry.len();
            let mut decoder = minicbor::Decoder::new(&entry);
            while decoder.position() < entry.len() {
                decoder.decode::<Vec<Write>>()?.iter().for_each(|write| recent.add(write));
            }
        }
        shared.layers.write().recent = recent;
        let archiver = Archiver::new(shared.clone());
        Ok(Self { shared, archiver, archive_every, entries: entries.unwrap_or(0..0), journal_bytes })
    }

    pub fn run(mut self, queue: &Receiver<Job>) {
        while let Ok(first) = queue.recv() {
            let mut group = Group::default();
            self.admit(first, &mut group);
            while group.entry.len() < GROUP_BYTES
                && let Ok(job) = queue.try_recv()
            {
                self.admit(job, &mut group);
            }
            // Dropping a job unanswered tells its caller that the store has failed.
            if let Err(error) = self.persist(mem::take(&mut group.entry)) {
                return self.shared.fail(error);
            }
            let is_crowded = group.jobs.len() >= CROWD;
            self.publish(group);
            if let Err(error) = self.archive_if_due() {
                return self.shared.fail(error);
            }
            if is_crowded {
                thread::sleep(GATHER_FOR);
            }
        }
    }

    /// A commit whose guards fail is left out, and spoils nothing for the rest of its group.
    fn admit(&self, job: Job, group: &mut Group) {
        let verdict = job.commit.guards.iter().try_for_each(|guard| {
            let found = group.changes.get(guard.key, || self.shared.get(guard.key))?;
            if found == guard.value { Ok(()) } else { Err(StoreError::Conflict(guard.key)) }
        });
        if verdict.is_ok() {
            job.commit.writes.iter().for_each(|write| group.changes.add(write));
            encode_into(&mut group.entry, &job.commit.writes);
        }
        group.jobs.push((job, verdict));
    }

    fn persist(&mut self, entry: Vec<u8>) -> Result<()> {
        if let Some(failure) = &*self.shared.failure.borrow() {
            return Err(failure.clone());
        }
        if entry.is_empty() {
            return Ok(());
        }
        self.journal_bytes += entry.len();
        self.shared.journal.apply(journal_key(self.entries.end), &Change::Set { kept: 0, bytes: entry })?;
        self.entries.end += 1;
        self.shared.journal.sync()
    }

    /// Conflicts are answered only now as well, so that a retry reads what it lost to.
    fn publish(&self, group: Group) {
        let made =
            || group.jobs.iter().filter(|(_, verdict)| verdict.is_ok()).map(|(job, _)| &job.commit.writes);
        {
            let mut layers = self.shared.layers.write();
            made().flatten().for_each(|write| layers.recent.add(write));
        }
        if let Some(watcher) = &*self.shared.watcher.read() {
            made().for_each(|writes| watcher.committed(writes));
        }
        for (job, verdict) in group.jobs {
            _ = job.reply.send(verdict);
        }
    }

    /// Hands the recent changes to the archiver. If it is still busy when twice as many have piled
    /// up, commits wait for it, which bounds the memory.
    fn archive_if_due(&mut self) -> Result<()> {
        let threshold = if self.archiver.is_busy() { 2 * self.archive_every } else { self.archive_every };
        if self.journal_bytes.max(self.shared.layers.read().recent.overhead()) >= threshold {
            self.archiver.start(self.entries.clone())?;
            self.entries.start = self.entries.end;
            self.journal_bytes = 0;
        }
        Ok(())
    }
}
