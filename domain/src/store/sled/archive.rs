//! All that is older than the journal. A value's head, which for most is all of it, is packed in a
//! block. The tail of a long one is kept apart, where adding to it does not rewrite it.

use std::{ops::Bound, path::Path};

use super::{
    blocks::{Blocks, Draft, LONGEST_VALUE as HEAD},
    disk::Disk,
};
use crate::store::{Change, Key, Result};

/// As sled counts them. Its pages take about twice that in memory.
const CACHE_BYTES: u64 = 32 << 20;
/// A page of sled's holds eight blocks or more, so this keeps ahead of the file's growth.
const NEW_BLOCKS_PER_COMPACTION: usize = 4;

pub struct Archive {
    heads: Blocks,
    tails: Disk,
}

/// Changes the archive, in the order of the keys. Until it has finished, readers may find a changed
/// value in any state, so something must cover those.
pub struct Editor<'a> {
    archive: &'a Archive,
    /// The block of the last key, and whether it has changed.
    open: Option<(Draft, bool)>,
    new_blocks: usize,
}

impl Archive {
    pub fn open(folder: &Path) -> Result<Self> {
        let tails = Disk::open(folder, CACHE_BYTES)?;
        Ok(Self { heads: Blocks::new(tails.tree("blocks")?), tails })
    }

    pub fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        self.heads.get(key)?.map(|head| self.whole(key, head)).transpose()
    }

    pub fn scan(&self, bounds: (Bound<Key>, Bound<Key>)) -> impl Iterator<Item = Result<(Key, Vec<u8>)>> {
        self.heads.scan(bounds).map(|entry| entry.and_then(|(key, head)| Ok((key, self.whole(key, head)?))))
    }

    pub fn size(&self) -> Result<u64> {
        self.tails.size()
    }

    pub fn edit(&self) -> Editor<'_> {
        Editor { archive: self, open: None, new_blocks: 0 }
    }

    fn whole(&self, key: Key, mut head: Vec<u8>) -> Result<Vec<u8>> {
        if head.len() == HEAD {
            head.extend(self.tails.get(key)?.unwrap_or_default());
        }
        Ok(head)
    }
}

impl Editor<'_> {
    pub fn apply(&mut self, key: Key, change: &Change) -> Result<()> {
        if self.open.as_ref().is_some_and(|(draft, _)| draft.bound < key) {
            self.close()?;
        }
        let (draft, has_changed) = match &mut self.open {
            Some(open) => open,
            none => none.insert((self.archive.heads.draft(key)?, false)),
        };
        let old = draft.entries.remove(&key);
        let mut tail = old.as_ref().is_some_and(|head| head.len() == HEAD).then_some(Change::Delete);
        *has_changed |= old.is_some() || *change != Change::Delete;

        if let Change::Set { kept, bytes } = change {
            let (for_head, for_tail) = bytes.split_at(HEAD.saturating_sub(*kept).min(bytes.len()));
            let mut head = old.unwrap_or_default();
            head.truncate(*kept);
            head.extend_from_slice(for_head);
            if head.len() == HEAD {
                tail = Some(Change::Set { kept: kept.saturating_sub(HEAD), bytes: for_tail.to_vec() });
            }
            draft.entries.insert(key, head);
        }
        tail.map_or(Ok(()), |tail| self.archive.tails.apply(key, &tail))
    }

    /// Makes it all durable.
    pub fn finish(mut self) -> Result<()> {
        self.close()?;
        // All together and last, so that what is moved fills segments of its own, and can stay there.
        for _ in 0..self.new_blocks / NEW_BLOCKS_PER_COMPACTION {
            self.archive.tails.compact_one_page()?;
        }
        self.archive.tails.sync()
    }

    fn close(&mut self) -> Result<()> {
        let Some((draft, true)) = self.open.take() else { return Ok(()) };
        let mut blocks = 0;
        self.archive.heads.store(&draft, &mut || {
            blocks += 1;
            self.archive.tails.keep_up()
        })?;
        self.new_blocks += blocks - 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeMap, ops::Bound::Unbounded};

    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    fn key(number: u16) -> Key {
        Key::default().and(number.to_be_bytes())
    }

    #[test]
    fn rounds_that_are_cut_short_and_repeated_match_a_model() {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), StdRng::seed_from_u64(1));
        let (archive, mut model) = (Archive::open(folder.path()).unwrap(), BTreeMap::<Key, Vec<u8>>::new());
        for _ in 0..40 {
            // Some rounds only delete, and so empty whole blocks.
            let (first, deletes) = (rng.random_range(0..400), [0.1, 0.1, 1.0][rng.random_range(0..3)]);
            let mut changes = Vec::new();
            for key in (first..first + 200).step_by(rng.random_range(1..4)).map(key) {
                let mut value = model.remove(&key).unwrap_or_default();
                if rng.random_bool(deletes) {
                    changes.push((key, Change::Delete));
                    continue;
                }
                let kept = if rng.random() { value.len() } else { 0 };
                let lengths = [HEAD - 1, HEAD, 9000, 1, 90];
                let bytes = vec![rng.random(); lengths.get(rng.random_range(0..40)).copied().unwrap_or(0)];
                value.splice(kept.., bytes.clone());
                model.insert(key, value);
                changes.push((key, Change::Set { kept, bytes }));
            }

            let edit = |changes: &[(Key, Change)]| {
                let mut editor = archive.edit();
                changes.iter().for_each(|(key, change)| editor.apply(*key, change).unwrap());
                editor
            };
            drop(edit(&changes[..rng.random_range(..changes.len())]));
            edit(&changes).finish().unwrap();

            assert!(archive.scan((Unbounded, Unbounded)).map(Result::unwrap).eq(model.clone()));
            assert!((0..600).map(key).all(|key| archive.get(key).unwrap().as_ref() == model.get(&key)));
        }
    }
}
