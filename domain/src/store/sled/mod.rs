//! The store on sled.
//!
//! sled is quick at sequential writes and slow at scattered ones, so there are two databases. Each
//! group of commits becomes one entry of the *journal*, and is then acknowledged and served from
//! memory. From time to time those changes are merged, in key order, into the *archive*, and their
//! journal entries go. Opening the store reads what is left of the journal back into memory.

mod archive;
mod archiver;
mod blocks;
mod disk;
mod snapshot;
mod writer;

use std::{
    fs::{self, File, TryLockError},
    ops::Bound,
    path::Path,
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use async_trait::async_trait;
use parking_lot::RwLock;
use tokio::sync::{oneshot, watch};

use self::{archive::Archive, disk::Disk, snapshot::Snapshots, writer::Writer};
use super::{
    Commit, Key, KeyRange, Result, Source, Store, StoreError, Watcher, layer::Layer, source::batch_of,
};

const JOURNAL: &str = "journal";
const ARCHIVE: &str = "archive";
const LOCK: &str = "lock";
const SNAPSHOTS: &str = "archive/snapshots";

const QUEUE_LENGTH: usize = 8192;
const JOURNAL_CACHE_BYTES: u64 = 1 << 20;

pub struct SledStore {
    /// Taken when the store is dropped, which stops the writer.
    writer: Option<(mpsc::SyncSender<writer::Job>, JoinHandle<()>)>,
    shared: Arc<Shared>,
    _lock: File,
}

/// What readers, the writer and the archiver all use.
struct Shared {
    journal: Disk,
    archive: Archive,
    /// Held for the whole of a read, so that the archiver never changes a value under a reader
    /// that did not see the change coming.
    layers: RwLock<Layers>,
    snapshots: Snapshots,
    watcher: RwLock<Option<Arc<dyn Watcher>>>,
    failure: watch::Sender<Option<StoreError>>,
}

/// The durable changes that the archive may not have yet.
#[derive(Clone, Default)]
struct Layers {
    recent: Layer,
    /// Older than `recent`, and on its way into the archive.
    archiving: Arc<Layer>,
}

impl Layers {
    fn scan(
        &self,
        bounds: (Bound<Key>, Bound<Key>),
        archived: impl Iterator<Item = Result<(Key, Vec<u8>)>>,
    ) -> impl Iterator<Item = Result<(Key, Vec<u8>)>> {
        self.recent.scan(bounds, self.archiving.scan(bounds, archived))
    }
}

impl SledStore {
    pub const JOURNAL_BYTES: usize = writer::ARCHIVE_EVERY_BYTES;

    /// Opens the store in a folder that only its owner can read, creating both if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_archiving_every(folder, writer::ARCHIVE_EVERY_BYTES)
    }

    pub fn exists(folder: &Path) -> bool {
        folder.join(JOURNAL).is_dir()
    }

    /// Moves the journal into the archive each time that it has grown by this many bytes.
    pub fn open_archiving_every(folder: &Path, bytes: usize) -> Result<Self> {
        let lock = claim(folder)?;
        let shared = Arc::new(Shared {
            snapshots: Snapshots::new(folder.join(SNAPSHOTS))?,
            journal: Disk::open(&folder.join(JOURNAL), JOURNAL_CACHE_BYTES)?,
            archive: Archive::open(&folder.join(ARCHIVE))?,
            layers: RwLock::default(),
            watcher: RwLock::default(),
            failure: watch::Sender::default(),
        });
        let writer = Writer::recover(shared.clone(), bytes)?;
        let (queue, jobs) = mpsc::sync_channel(QUEUE_LENGTH);
        let thread = thread::Builder::new().name("store-writer".into()).spawn(move || writer.run(&jobs))?;
        Ok(Self { writer: Some((queue, thread)), shared, _lock: lock })
    }

    fn stopped(&self) -> StoreError {
        self.shared
            .failure
            .borrow()
            .clone()
            .unwrap_or_else(|| StoreError::Failed("the writer has stopped".into()))
    }
}

/// Makes the folder private and locks it against other processes.
fn claim(folder: &Path) -> Result<File> {
    let describe =
        |error: std::io::Error| StoreError::Unusable { folder: folder.to_owned(), cause: error.to_string() };
    // A folder that holds other things too, such as a home folder, keeps its permissions.
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if entries.all(|entry| [JOURNAL, ARCHIVE, LOCK].iter().any(|ours| entry.file_name() == *ours)) {
        make_private(folder).map_err(describe)?;
    }
    [JOURNAL, ARCHIVE].iter().try_for_each(|name| make_private(&folder.join(name))).map_err(describe)?;
    let lock = File::create(folder.join(LOCK)).map_err(describe)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(StoreError::Locked(folder.to_owned())),
        Err(TryLockError::Error(error)) => Err(describe(error)),
    }
}

fn make_private(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

impl Shared {
    fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        let layers = self.layers.read();
        layers.recent.get(key, || layers.archiving.get(key, || self.archive.get(key)))
    }

    /// After a failed write nobody knows what the disk holds, so nothing more is written.
    fn fail(&self, error: StoreError) {
        self.failure.send_modify(|failure| _ = failure.get_or_insert(error));
    }
}

#[async_trait]
impl Store for SledStore {
    async fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        self.shared.get(key)
    }

    async fn scan(&self, range: KeyRange, limit: usize) -> Result<Vec<(Key, Vec<u8>)>> {
        let Some(bounds) = range.bounds() else { return Ok(Vec::new()) };
        self.shared.layers.read().scan(bounds, self.shared.archive.scan(bounds)).take(limit).collect()
    }

    async fn commit(&self, commit: Commit) -> Result<()> {
        // These keys may be unread. This brings them into the cache, so the one writer never waits for them.
        for guard in commit.guards.iter().filter(|guard| guard.value.is_none()) {
            self.shared.get(guard.key)?;
        }
        let (reply, outcome) = oneshot::channel();
        let (queue, _) = self.writer.as_ref().ok_or_else(|| self.stopped())?;
        match queue.try_send(writer::Job { commit, reply }) {
            Ok(()) => outcome.await.map_err(|_| self.stopped())?,
            Err(mpsc::TrySendError::Full(_)) => Err(StoreError::Overloaded),
            Err(mpsc::TrySendError::Disconnected(_)) => Err(self.stopped()),
        }
    }

    async fn snapshot(&self) -> Result<Box<dyn Source>> {
        snapshot::take(self.shared.clone()).await
    }

    async fn watch(&self, watcher: Arc<dyn Watcher>) -> Result<()> {
        watcher.load(self).await?;
        *self.shared.watcher.write() = Some(watcher);
        Ok(())
    }

    async fn failure(&self) -> StoreError {
        _ = self.shared.failure.subscribe().wait_for(Option::is_some).await;
        self.stopped()
    }

    async fn size(&self) -> Result<u64> {
        Ok(self.shared.journal.size()? + self.shared.archive.size()?)
    }
}

#[async_trait]
impl Source for SledStore {
    async fn batch(&self, range: KeyRange) -> Result<Vec<(Key, Vec<u8>)>> {
        let Some(bounds) = range.bounds() else { return Ok(Vec::new()) };
        batch_of(self.shared.layers.read().scan(bounds, self.shared.archive.scan(bounds)))
    }
}

impl Drop for SledStore {
    fn drop(&mut self) {
        if let Some((queue, thread)) = self.writer.take() {
            drop(queue);
            _ = thread.join();
        }
    }
}
