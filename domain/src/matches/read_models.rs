//! The entries that follow from a match's summary. One function keeps them, live and in a rebuild.

use super::{Summary, alarms, listing};
use crate::store::{Commit, encode};

impl Summary {
    /// Stores a summary of which the store has nothing yet, with its entries.
    pub(crate) fn insert(&self, commit: &mut Commit) {
        commit.put(Self::key_of(self.game, self.id), encode(self));
        update(commit, None, Some(self));
    }
}

/// Turns the listing entries and the alarm of one summary into those of the next. None stands for
/// a match that does not exist yet, or any more.
pub fn update(commit: &mut Commit, before: Option<&Summary>, after: Option<&Summary>) {
    let is_listed_alike = before.zip(after).is_some_and(|(a, b)| a.status == b.status && a.seats == b.seats);
    let keys_of = |summary: Option<&Summary>| {
        let listed = summary.filter(|_| !is_listed_alike).into_iter().flat_map(listing::keys);
        listed.chain(summary.and_then(alarms::key)).collect::<Vec<_>>()
    };
    let (old, new) = (keys_of(before), keys_of(after));
    old.iter().filter(|key| !new.contains(key)).for_each(|&key| commit.delete(key));
    new.iter().filter(|key| !old.contains(key)).for_each(|&key| commit.put(key, Vec::new()));
}
