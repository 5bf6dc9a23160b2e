//! Changes held in memory, which cover whatever is older.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::Bound,
};

use itertools::{EitherOrBoth, Itertools};

use crate::store::{Change, Key, Result, Write};

/// For each key, the one change that does what all of its changes did.
#[derive(Clone, Default)]
pub struct Layer(BTreeMap<Key, Change>);

impl<'a> FromIterator<&'a Write> for Layer {
    fn from_iter<I: IntoIterator<Item = &'a Write>>(writes: I) -> Self {
        let mut layer = Self::default();
        writes.into_iter().for_each(|write| layer.add(write));
        layer
    }
}

impl Layer {
    pub fn add(&mut self, Write { key, change }: &Write) {
        match self.0.entry(*key) {
            Entry::Vacant(entry) => _ = entry.insert(change.clone()),
            Entry::Occupied(mut entry) => match (entry.get_mut(), change) {
                (Change::Set { kept: start, bytes }, Change::Set { kept, bytes: more })
                    if *kept >= *start =>
                {
                    bytes.truncate(kept - *start);
                    bytes.extend_from_slice(more);
                }
                (earlier, _) => *earlier = change.clone(),
            },
        }
    }

    /// The memory that it takes besides its values.
    pub fn overhead(&self) -> usize {
        // A B-tree's nodes may be half empty.
        2 * self.0.len() * size_of::<(Key, Change)>()
    }

    pub fn changes(&self) -> impl Iterator<Item = (&Key, &Change)> {
        self.0.iter()
    }

    pub fn get(&self, key: Key, older: impl FnOnce() -> Result<Option<Vec<u8>>>) -> Result<Option<Vec<u8>>> {
        match self.0.get(&key) {
            Some(change) => changed(change, older),
            None => older(),
        }
    }

    pub fn scan(
        &self,
        bounds: (Bound<Key>, Bound<Key>),
        older: impl Iterator<Item = Result<(Key, Vec<u8>)>>,
    ) -> impl Iterator<Item = Result<(Key, Vec<u8>)>> {
        let errors_first = |(key, _): &(&Key, _), old: &Result<(Key, _)>| match old {
            Ok((old_key, _)) => (*key).cmp(old_key),
            Err(_) => std::cmp::Ordering::Greater,
        };
        self.0.range(bounds).merge_join_by(older, errors_first).filter_map(|pair| {
            let ((&key, change), old) = match pair {
                EitherOrBoth::Right(old) => return Some(old),
                EitherOrBoth::Left(new) => (new, None),
                EitherOrBoth::Both(new, old) => (new, Some(old)),
            };
            let value = changed(change, || Ok(old.transpose()?.map(|(_, value)| value))).transpose()?;
            Some(value.map(|value| (key, value)))
        })
    }
}

fn changed(change: &Change, older: impl FnOnce() -> Result<Option<Vec<u8>>>) -> Result<Option<Vec<u8>>> {
    let Change::Set { kept, bytes } = change else { return Ok(None) };
    let mut value = if *kept == 0 { Vec::new() } else { older()?.unwrap_or_default() };
    value.truncate(*kept);
    value.extend_from_slice(bytes);
    Ok(Some(value))
}
