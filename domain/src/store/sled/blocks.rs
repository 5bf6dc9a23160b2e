//! Short values, packed by the dozen into compressed blocks. sled spends a few hundred bytes of disk
//! and some memory on every entry, which is many times the size of most of ours.
//!
//! A block is stored under its *bound*, and owns the keys after the bound before it, up to its own.
//! Blocks are written one at a time, so a crash can leave one with entries that it no longer owns.
//! Those are never read.

use std::{
    collections::BTreeMap,
    iter,
    ops::{
        Bound::{self, Excluded, Included, Unbounded},
        RangeBounds,
    },
};

use itertools::Itertools;
use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};
use minicbor::bytes::ByteSlice;
use parking_lot::RwLock;

use crate::store::{Key, Result, StoreError, encode_into};

/// A block is rewritten whole, so more entries make a scattered change dearer.
const MOST_ENTRIES: usize = 32;
const MOST_BYTES: usize = 4000;
/// The most that an entry takes besides its value: a key, and the lengths of both.
const ENTRY_BYTES: usize = 40;
pub const LONGEST_VALUE: usize = MOST_BYTES - ENTRY_BYTES;

pub struct Blocks {
    tree: sled::Tree,
    /// Held while a reader looks for a block, which can take two steps in sled.
    lookups: RwLock<()>,
}

/// A block that is being changed.
pub struct Draft {
    pub bound: Key,
    pub entries: BTreeMap<Key, Vec<u8>>,
}

struct Block {
    bound: Key,
    /// A key and a value in CBOR, again and again.
    bytes: Vec<u8>,
}

impl Blocks {
    pub fn new(tree: sled::Tree) -> Self {
        Self { tree, lookups: RwLock::default() }
    }

    pub fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        let block = self.first_from(Included(key))?;
        let found =
            block.entries().process_results(|mut entries| entries.find(|&(found, _)| found >= key))?;
        Ok(found.filter(|&(found, _)| found == key).map(|(_, value)| value.to_vec()))
    }

    pub fn scan(
        &self,
        (start, end): (Bound<Key>, Bound<Key>),
    ) -> impl Iterator<Item = Result<(Key, Vec<u8>)>> {
        let mut next = Some(start);
        let blocks = iter::from_fn(move || {
            let start = next.take()?;
            Some(self.first_from(start).and_then(|block| {
                let has_more = block.bound != Key::LAST && (Unbounded, end).contains(&block.bound);
                next = has_more.then_some(Excluded(block.bound));
                block.within((start, end)).collect::<Result<Vec<_>>>()
            }))
        });
        blocks.flatten_ok()
    }

    /// The block that owns the key.
    pub fn draft(&self, key: Key) -> Result<Draft> {
        self.draft_of(&self.first_from(Included(key))?)
    }

    /// Stores a draft as however many blocks it needs, and calls `written` after each.
    pub fn store(&self, draft: &Draft, written: &mut impl FnMut() -> Result<()>) -> Result<()> {
        if draft.entries.is_empty() && draft.bound != Key::LAST {
            // The next block is about to own these keys, so it must hold none of them.
            self.store(&self.draft_of(&self.first_from(Excluded(draft.bound))?)?, written)?;
            self.tree.remove(draft.bound)?;
            return written();
        }

        let share = draft.entries.len().div_ceil(draft.entries.len().div_ceil(MOST_ENTRIES).max(1));
        let (mut block, mut count) = (Block { bound: draft.bound, bytes: Vec::new() }, 0);
        for (&key, value) in &draft.entries {
            if count == share || block.bytes.len() + ENTRY_BYTES + value.len() > MOST_BYTES {
                self.write(&block)?;
                written()?;
                // A reader who looked before that block was there must still find its entries in the old one.
                drop(self.lookups.write());
                block.bytes.clear();
                count = 0;
            }
            encode_into(&mut block.bytes, &(key, <&ByteSlice>::from(value.as_slice())));
            (block.bound, count) = (key, count + 1);
        }
        self.write(&Block { bound: draft.bound, ..block })?;
        written()
    }

    fn draft_of(&self, block: &Block) -> Result<Draft> {
        let before = self.tree.get_lt(block.bound)?.map(|(bound, _)| Key::try_from(&*bound)).transpose()?;
        let entries = block.within((before.map_or(Unbounded, Excluded), Unbounded)).collect::<Result<_>>()?;
        Ok(Draft { bound: block.bound, entries })
    }

    /// The first block whose bound is in the range. The very last one is empty until it is written.
    fn first_from(&self, start: Bound<Key>) -> Result<Block> {
        let looking = self.lookups.read();
        let found = self.tree.range::<Key, _>((start, Unbounded)).next().transpose()?;
        drop(looking);
        let Some((bound, packed)) = found else { return Ok(Block { bound: Key::LAST, bytes: Vec::new() }) };
        let bytes = decompress_size_prepended(&packed);
        Ok(Block {
            bound: Key::try_from(&*bound)?,
            bytes: bytes.map_err(|error| StoreError::Damaged(error.to_string()))?,
        })
    }

    fn write(&self, block: &Block) -> Result<()> {
        self.tree.insert(block.bound, compress_prepend_size(&block.bytes))?;
        Ok(())
    }
}

impl Block {
    fn entries(&self) -> impl Iterator<Item = Result<(Key, &[u8])>> {
        let mut decoder = minicbor::Decoder::new(&self.bytes);
        iter::from_fn(move || {
            let entry =
                (decoder.position() < self.bytes.len()).then(|| decoder.decode::<(Key, &ByteSlice)>())?;
            Some(entry.map(|(key, value)| (key, &**value)).map_err(StoreError::from))
        })
    }

    fn within(&self, keys: (Bound<Key>, Bound<Key>)) -> impl Iterator<Item = Result<(Key, Vec<u8>)>> {
        self.entries().filter_map_ok(move |(key, value)| keys.contains(&key).then(|| (key, value.to_vec())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u8) -> Key {
        Key::default().and([number])
    }

    fn keys(blocks: &Blocks) -> Vec<u8> {
        blocks.scan((Unbounded, Unbounded)).map(|entry| entry.unwrap().0[0]).collect()
    }

    #[test]
    fn entries_that_an_interrupted_split_left_behind_never_come_back() {
        let db = sled::Config::new().temporary(true).open().unwrap();
        let blocks = Blocks::new(db.open_tree("blocks").unwrap());
        let draft = |numbers: std::ops::Range<u8>| Draft {
            bound: Key::LAST,
            entries: numbers.map(|number| (key(number), vec![number])).collect(),
        };
        blocks.store(&draft(0..32), &mut || Ok(())).unwrap();
        blocks.store(&draft(0..40), &mut || Err(StoreError::Overloaded)).unwrap_err();
        assert_eq!((blocks.tree.len(), keys(&blocks)), (2, Vec::from_iter(0..32)));

        let mut first = blocks.draft(key(0)).unwrap();
        first.entries.clear();
        blocks.store(&first, &mut || Ok(())).unwrap();
        assert_eq!((blocks.tree.len(), keys(&blocks)), (1, Vec::from_iter(20..32)));
        assert_eq!(blocks.get(key(3)), Ok(None));
    }
}
