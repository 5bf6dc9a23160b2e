//! Counts of the listing entries that limits and statistics ask about.

use std::collections::hash_map;

use foldhash::HashMap;
use recreo_games::{GameKind, Status};
use strum::VariantArray;

use super::listing::{Audience, Entry};
use crate::{
    Result,
    accounts::AccountId,
    store::Key,
    tables::{KeyPart, Table},
};

#[derive(Default)]
pub struct Census(HashMap<Counter, usize>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counter {
    Open(Status, GameKind),
    OpenOf(AccountId),
    InvitationsOf(AccountId),
    Guests,
}

impl Census {
    /// Where the entries that count are. Members' finished matches, which grow for ever, are not read.
    pub fn prefixes() -> impl Iterator<Item = Key> {
        Status::VARIANTS.iter().map(|&status| match status.is_open() {
            true => Table::Listing.with(status),
            false => Table::Listing.with((status, Audience::Guests)),
        })
    }

    pub fn count(&mut self, key: &Key, is_added: bool) -> Result<()> {
        let (status, audience, game, _) = Entry::parse(key)?;
        let open = match audience {
            _ if !status.is_open() => None,
            Audience::Members | Audience::Guests => Some(Counter::Open(status, game)),
            Audience::Player(account) => Some(Counter::OpenOf(account)),
            Audience::Invitee(account) => Some(Counter::InvitationsOf(account)),
            Audience::Lobby => None,
        };
        for counter in open.into_iter().chain((audience == Audience::Guests).then_some(Counter::Guests)) {
            match self.0.entry(counter) {
                entry if is_added => *entry.or_default() += 1,
                hash_map::Entry::Occupied(mut count) if *count.get() > 1 => *count.get_mut() -= 1,
                hash_map::Entry::Occupied(last) => _ = last.remove(),
                hash_map::Entry::Vacant(_) => {}
            }
        }
        Ok(())
    }

    pub fn open(&self, status: Status, game: GameKind) -> usize {
        self.get(Counter::Open(status, game))
    }

    /// Invitations do not count, or others could use up a player's limit.
    pub fn open_of(&self, account: AccountId) -> usize {
        self.get(Counter::OpenOf(account))
    }

    pub fn invitations_of(&self, account: AccountId) -> usize {
        self.get(Counter::InvitationsOf(account))
    }

    pub fn guests(&self) -> usize {
        self.get(Counter::Guests)
    }

    /// The accounts with a seat or an invitation in an open match; some may come twice.
    pub fn busy_accounts(&self) -> impl Iterator<Item = AccountId> {
        self.0.keys().filter_map(|counter| match *counter {
            Counter::OpenOf(account) | Counter::InvitationsOf(account) => Some(account),
            Counter::Open(..) | Counter::Guests => None,
        })
    }

    fn get(&self, counter: Counter) -> usize {
        self.0.get(&counter).copied().unwrap_or(0)
    }
}
