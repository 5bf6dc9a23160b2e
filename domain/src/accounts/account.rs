use minicbor::{Decode, Encode};
use recreo_games::{Id, Time};

use super::{Username, password::PasswordHash, sign_in::SignIn};
use crate::{
    store::{Commit, Key, encode},
    tables::{Row, Table, key_part},
};

/// How everything but the account's own record names it. An id is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct AccountId(#[n(0)] pub Id);

key_part!(AccountId, |AccountId(Id(n))| n.to_be_bytes(), |bytes| Some(AccountId(Id(u64::from_be_bytes(
    bytes
)))));

/// One record holds all that decides who gets in, so one write changes it all at once.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Account {
    #[n(0)]
    pub id: AccountId,
    #[n(1)]
    pub username: Username,
    #[n(2)]
    pub role: Role,
    #[n(3)]
    pub condition: Condition,
    #[n(4)]
    pub created_at: Time,
    /// None once the account is removed.
    #[n(5)]
    pub(super) password: Option<PasswordHash>,
    /// The least recently refreshed first. Only an active account has any.
    #[n(6)]
    pub(super) sign_ins: Vec<SignIn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Role {
    #[n(0)]
    Player,
    #[n(1)]
    Administrator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Condition {
    #[n(0)]
    Active,
    #[n(1)]
    Suspended,
    /// The record stays, so that its matches keep the name unless that is erased, but the name is free.
    #[n(2)]
    Removed,
}

impl Account {
    pub fn is_active(&self, role: Role) -> bool {
        self.condition == Condition::Active && self.role == role
    }

    pub(super) fn key(&self) -> Key {
        Table::Account.with(self.id)
    }

    /// Stores a new account, provided that its id and its name are free.
    pub(super) fn insert(&self, commit: &mut Commit) {
        for (key, value) in [(self.username.key(), Vec::new()), (self.key(), encode(self))] {
            commit.expect(key, None);
            commit.put(key, value);
        }
    }

    /// A new password ends every sign-in.
    pub(super) fn set_password(&mut self, password: PasswordHash) {
        self.password = Some(password);
        self.sign_ins.clear();
    }
}

impl Row<Account> {
    /// Stores a changed copy, provided that nobody else has changed the account.
    pub(super) fn replace_with(&self, changed: &Account, commit: &mut Commit) {
        self.guard(commit);
        commit.put(self.key, encode(changed));
    }
}
