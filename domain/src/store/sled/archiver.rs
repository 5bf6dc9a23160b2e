//! Moves changes from memory into the archive, on a thread of its own.

use std::{
    mem,
    ops::Range,
    sync::Arc,
    thread::{self, JoinHandle},
};

use super::Shared;
use crate::store::{Change, Key, Result, layer::Layer};

pub struct Archiver {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

pub fn journal_key(number: u64) -> Key {
    Key::default().and(number.to_be_bytes())
}

impl Archiver {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self { shared, thread: None }
    }

    pub fn is_busy(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Waits for the last round, then starts on the recent changes, which these entries hold.
    pub fn start(&mut self, entries: Range<u64>) -> Result<()> {
        self.wait();
        if let Some(failure) = &*self.shared.failure.borrow() {
            return Err(failure.clone());
        }
        let layer = {
            let mut layers = self.shared.layers.write();
            layers.archiving = Arc::new(mem::take(&mut layers.recent));
            layers.archiving.clone()
        };
        let shared = self.shared.clone();
        let round = move || archive(&shared, &layer, entries).unwrap_or_else(|error| shared.fail(error));
        self.thread = Some(thread::Builder::new().name("store-archiver".into()).spawn(round)?);
        Ok(())
    }

    fn wait(&mut self) {
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

impl Drop for Archiver {
    fn drop(&mut self) {
        self.wait();
    }
}

/// A crash at any point is harmless: until its entries go, oldest first, the journal repeats it all.
fn archive(shared: &Shared, layer: &Layer, mut entries: Range<u64>) -> Result<()> {
    let mut editor = shared.archive.edit();
    for (&key, change) in layer.changes() {
        shared.snapshots.preserve(key, &shared.archive)?;
        editor.apply(key, change)?;
    }
    editor.finish()?;
    shared.layers.write().archiving = Arc::default();
    entries.try_for_each(|number| shared.journal.apply(journal_key(number), &Change::Delete))
}
