//! Going through many entries in constant memory.

use async_trait::async_trait;
use itertools::Itertools;

use super::{Key, KeyRange, Result};

/// A batch ends at this many entries, or with the one that takes its values to this size.
pub(super) const BATCH_ENTRIES: usize = 256;
pub(super) const BATCH_BYTES: usize = 256 << 10;

/// A store, or a snapshot of one.
#[async_trait]
pub trait Source: Send + Sync {
    /// The first few entries of the range, in the order of their keys. Only an empty batch is the end.
    async fn batch(&self, range: KeyRange) -> Result<Vec<(Key, Vec<u8>)>>;
}

pub(super) fn batch_of(entries: impl Iterator<Item = Result<(Key, Vec<u8>)>>) -> Result<Vec<(Key, Vec<u8>)>> {
    let mut bytes = 0;
    let has_room_left = |entry: &Result<(Key, Vec<u8>)>| {
        bytes += entry.as_ref().map_or(0, |(_, value)| value.len());
        bytes < BATCH_BYTES
    };
    entries.take(BATCH_ENTRIES).take_while_inclusive(has_room_left).collect()
}
