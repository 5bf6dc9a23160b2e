//! Snapshots by copy on write. One keeps the layers as they were, and the archiver sets a value
//! aside for it before first changing it. That goes to disk, so however long a snapshot lives, no
//! commit waits for it and it takes no more memory.

use std::{
    fs, io, iter,
    ops::Bound::{self, Excluded, Included},
    path::PathBuf,
    sync::{Arc, Weak},
};

use async_trait::async_trait;
use itertools::{Either, EitherOrBoth, Itertools};
use parking_lot::Mutex;
use tempfile::TempDir;

use super::{Layers, Shared, archive::Archive, disk::Disk};
use crate::store::{Change, Key, KeyRange, Result, Source, source::batch_of};

const CACHE_BYTES: u64 = 1 << 20;
/// The first byte of what is set aside: whether the key had a value, which then follows.
const WAS_ABSENT: u8 = 0;
const WAS_PRESENT: u8 = 1;

type Entry = Result<(Key, Vec<u8>)>;

/// The snapshots that are open.
pub struct Snapshots {
    folder: PathBuf,
    open: Mutex<Vec<Weak<SetAside>>>,
}

struct SetAside {
    values: Disk,
    _folder: TempDir,
}

struct Frozen {
    shared: Arc<Shared>,
    layers: Layers,
    set_aside: Arc<SetAside>,
}

impl Snapshots {
    /// Clears away whatever a process that was killed left in the folder.
    pub fn new(folder: PathBuf) -> Result<Self> {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        Ok(Self { folder, open: Mutex::default() })
    }

    /// Call before changing a key in the archive.
    pub fn preserve(&self, key: Key, archive: &Archive) -> Result<()> {
        let mut open = self.open.lock();
        open.retain(|snapshot| snapshot.strong_count() > 0);
        for set_aside in open.iter().filter_map(Weak::upgrade) {
            if set_aside.values.get(key)?.is_none() {
                let old = archive.get(key)?;
                let bytes = old.map_or(vec![WAS_ABSENT], |old| [&[WAS_PRESENT], &old[..]].concat());
                set_aside.values.apply(key, &Change::Set { kept: 0, bytes })?;
            }
        }
        Ok(())
    }
}

pub async fn take(shared: Arc<Shared>) -> Result<Box<dyn Source>> {
    off_the_runtime(move || {
        fs::create_dir_all(&shared.snapshots.folder)?;
        let folder = TempDir::new_in(&shared.snapshots.folder)?;
        let set_aside =
            Arc::new(SetAside { values: Disk::open(folder.path(), CACHE_BYTES)?, _folder: folder });
        let layers = {
            // No round begins or ends meanwhile: the layers cover the one in hand, and later ones set values aside.
            let layers = shared.layers.read();
            shared.snapshots.open.lock().push(Arc::downgrade(&set_aside));
            layers.clone()
        };
        Ok(Box::new(Arc::new(Frozen { shared, layers, set_aside })) as Box<dyn Source>)
    })
    .await
}

impl Frozen {
    /// The archive as it was. Each stretch of it is read before what was set aside from that
    /// stretch, so a change that the first read may have seen is sure to be undone by the second.
    fn archived(&self, (start, end): (Bound<Key>, Bound<Key>)) -> impl Iterator<Item = Entry> {
        let mut next = Some(start);
        let stretches = iter::from_fn(move || {
            let start = next.take()?;
            let now = match batch_of(self.shared.archive.scan((start, end))) {
                Ok(now) => now,
                Err(error) => return Some(Either::Left(iter::once(Err(error)))),
            };
            let last = now.last().map(|&(key, _)| key);
            next = last.map(Excluded);
            Some(Either::Right(undone(now, self.set_aside.values.scan((start, last.map_or(end, Included))))))
        });
        stretches.flatten()
    }
}

fn undone(now: Vec<(Key, Vec<u8>)>, set_aside: impl Iterator<Item = Entry>) -> impl Iterator<Item = Entry> {
    let errors_first =
        |old: &Entry, (key, _): &(Key, _)| old.as_ref().ok().map(|(old_key, _)| old_key).cmp(&Some(key));
    set_aside.merge_join_by(now, errors_first).filter_map(|pair| match pair {
        EitherOrBoth::Right(unchanged) => Some(Ok(unchanged)),
        EitherOrBoth::Left(old) | EitherOrBoth::Both(old, _) => {
            old.map(|(key, old)| Some((key, old.strip_prefix(&[WAS_PRESENT])?.to_vec()))).transpose()
        }
    })
}

#[async_trait]
impl Source for Arc<Frozen> {
    async fn batch(&self, range: KeyRange) -> Result<Vec<(Key, Vec<u8>)>> {
        let Some(bounds) = range.bounds() else { return Ok(Vec::new()) };
        let frozen = self.clone();
        off_the_runtime(move || batch_of(frozen.layers.scan(bounds, frozen.archived(bounds)))).await
    }
}

/// A snapshot reads what no cache holds, and a worker that waited for the disk would hold up play.
async fn off_the_runtime<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(io::Error::from)?
}
