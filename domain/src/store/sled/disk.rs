//! One sled database, made safe against power cuts.

use std::{
    fs::{self, File},
    ops::Bound,
    path::Path,
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    thread,
    time::Duration,
};

use sled::IVec;

use crate::store::{Change, Key, Result, StoreError};

/// sled moves pages over about 128 KiB to files that it never syncs, so no stored value is longer
/// than this. A value is a run of full chunks that ends with one that is not full.
const CHUNK: usize = 4000;
/// The version of the way that values are laid out in sled, which is kept in its default tree.
const LAYOUT: u32 = 1;

pub struct Disk {
    db: sled::Db,
    first_chunks: sled::Tree,
    later_chunks: sled::Tree,
    /// sled's own file. On Linux its `flush` stops short of `fsync`, so that is done here.
    file: File,
    /// How many segments of its log sled had written at the last sync.
    synced_segments: AtomicU64,
}

impl From<sled::Error> for StoreError {
    fn from(error: sled::Error) -> Self {
        match error {
            // sled passes an error on as its kind, with a debug dump for its text.
            sled::Error::Io(error) if error.to_string().starts_with("Os {") => {
                Self::Failed(error.kind().to_string())
            }
            sled::Error::Io(error) => error.into(),
            sled::Error::Corruption { .. } => Self::Damaged(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl Disk {
    pub fn open(folder: &Path, cache_bytes: u64) -> Result<Self> {
        wait_for_last_user(folder);
        remove_unfinished_page_tables(folder)?;
        let db = sled::Config::new().path(folder).cache_capacity(cache_bytes).flush_every_ms(None).open()?;
        let known = LAYOUT.to_be_bytes();
        match db.fetch_and_update("layout", |found| Some(IVec::from(found.unwrap_or(&known))))? {
            Some(found) if found != known => {
                let found = (*found).try_into().map_or(0, u32::from_be_bytes);
                return Err(StoreError::UnknownFormat { found, known: LAYOUT });
            }
            _ => {}
        }
        let file = File::options().write(true).open(folder.join("db"))?;
        let disk = Self {
            first_chunks: db.open_tree("first")?,
            later_chunks: db.open_tree("later")?,
            file,
            synced_segments: AtomicU64::new(0),
            db,
        };
        // A process that was killed may have left readable data that is not durable yet.
        disk.sync()?;
        sync_names(folder)?;
        Ok(disk)
    }

    /// Another tree of the same database, which [`sync`](Self::sync) covers too. Follow each write to it
    /// with [`keep_up`](Self::keep_up).
    pub fn tree(&self, name: &str) -> Result<sled::Tree> {
        Ok(self.db.open_tree(name)?)
    }

    pub fn sync(&self) -> Result<()> {
        self.db.flush()?;
        let segments = self.written_segments();
        self.file.sync_data()?;
        self.synced_segments.fetch_max(segments, SeqCst);
        Ok(())
    }

    /// sled writes over a segment once the one that replaces it and two more are written, whether or
    /// not they are durable. So each is synced as soon as it is whole.
    pub fn keep_up(&self) -> Result<()> {
        if self.written_segments() > self.synced_segments.load(SeqCst) { self.sync() } else { Ok(()) }
    }

    fn written_segments(&self) -> u64 {
        let context = &self.db.context;
        (context.pagecache.log.stable_offset() + 1) as u64 / context.segment_size as u64
    }

    /// Has sled move one page out of a segment that is mostly dead. It does so only when it folds a
    /// page's changes together, at every tenth, and by itself that is too seldom for a file that grows.
    pub fn compact_one_page(&self) -> Result<()> {
        (0..10).try_for_each(|change| self.db.insert("nudge", &[change]).map(drop))?;
        self.keep_up()
    }

    pub fn size(&self) -> Result<u64> {
        Ok(self.db.size_on_disk()?)
    }

    pub fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        self.first_chunks.get(&*key)?.map(|first| self.assemble(key, &first)).transpose()
    }

    pub fn scan(&self, bounds: (Bound<Key>, Bound<Key>)) -> impl Iterator<Item = Result<(Key, Vec<u8>)>> {
        self.first_chunks.range::<Key, _>(bounds).map(|entry| {
            let (key, first) = entry?;
            let key = Key::try_from(&*key)?;
            Ok((key, self.assemble(key, &first)?))
        })
    }

    /// A new value appears, and a deleted one goes, all at once, even across a crash: sled recovers
    /// its writes in order, and the first chunk is the last to come and the first to go.
    pub fn apply(&self, key: Key, change: &Change) -> Result<()> {
        let Change::Set { kept, bytes } = change else { return self.remove_from(key, 0) };
        let (first, kept) = (kept / CHUNK, kept % CHUNK);
        let joined;
        let bytes = if kept == 0 {
            bytes
        } else {
            let old = self.chunk(key, first)?.unwrap_or_default();
            joined = [&old[..kept.min(old.len())], bytes].concat();
            &joined
        };

        let last = bytes.len() / CHUNK;
        for index in (0..=last).rev() {
            let chunk = &bytes[index * CHUNK..bytes.len().min((index + 1) * CHUNK)];
            let (tree, place) = self.place(key, first + index);
            let replaced = tree.insert(place, chunk)?;
            self.keep_up()?;
            if index == last && is_full(replaced.as_deref()) {
                self.remove_from(key, first + last + 1)?;
            }
        }
        Ok(())
    }

    fn assemble(&self, key: Key, first: &[u8]) -> Result<Vec<u8>> {
        let mut value = first.to_vec();
        let mut chunks = 1;
        while value.len() == chunks * CHUNK {
            value.extend_from_slice(&self.chunk(key, chunks)?.unwrap_or_default());
            chunks += 1;
        }
        Ok(value)
    }

    fn remove_from(&self, key: Key, first: usize) -> Result<()> {
        for index in first.. {
            let (tree, place) = self.place(key, index);
            let removed = tree.remove(place)?;
            self.keep_up()?;
            if !is_full(removed.as_deref()) {
                break;
            }
        }
        Ok(())
    }

    fn chunk(&self, key: Key, index: usize) -> Result<Option<IVec>> {
        let (tree, place) = self.place(key, index);
        Ok(tree.get(place)?)
    }

    fn place(&self, key: Key, index: usize) -> (&sled::Tree, Vec<u8>) {
        match index as u32 {
            0 => (&self.first_chunks, key.to_vec()),
            index => (&self.later_chunks, [&key[..], &index.to_be_bytes()].concat()),
        }
    }
}

/// sled's own threads keep its file locked for a moment after a database is dropped.
fn wait_for_last_user(folder: &Path) {
    let is_locked = || File::open(folder.join("db")).is_ok_and(|file| file.try_lock().is_err());
    (0..500).take_while(|_| is_locked()).for_each(|_| thread::sleep(Duration::from_millis(10)));
}

fn is_full(chunk: Option<&[u8]>) -> bool {
    chunk.is_some_and(|chunk| chunk.len() == CHUNK)
}

/// As it opens, sled saves its page table to `snap.….generating`, and renames that. If a crash or a
/// full disk stops it, the next start takes the stump for the newest table and calls the data corrupt.
fn remove_unfinished_page_tables(folder: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "generating") {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

/// Makes durable sled's other files, and the folder entries that lead to them.
fn sync_names(folder: &Path) -> std::io::Result<()> {
    // Only Unix can open a folder as a file.
    if cfg!(unix) {
        for entry in fs::read_dir(folder)? {
            File::open(entry?.path())?.sync_all()?;
        }
        // A folder above the data folder may be closed to us; then we did not create anything in it.
        for folder in folder.canonicalize()?.ancestors().take(3).map_while(|folder| File::open(folder).ok()) {
            folder.sync_all()?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_that_nobody_syncs_are_synced_segment_by_segment() {
        let folder = tempfile::tempdir().unwrap();
        let disk = Disk::open(folder.path(), 1 << 20).unwrap();
        for number in 0..600_u16 {
            let change = Change::Set { kept: 0, bytes: vec![7; 3000] };
            disk.apply(Key::default().and(number.to_be_bytes()), &change).unwrap();
            disk.db.flush().unwrap();
            assert!(disk.written_segments() <= disk.synced_segments.load(SeqCst) + 1);
        }
        assert!(disk.written_segments() >= disk.size().unwrap() / (512 << 10) - 1);
    }
}
