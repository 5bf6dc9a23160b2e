//! Every account, in memory, so that checking a token or naming a player reads no disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Bound,
    sync::Arc,
};

use foldhash::HashMap;
use recreo_games::{Id, text};

use super::{
    Account, AccountId, AccountRow, Condition, Member, Role, SignInId, Username, username::order_of,
};
use crate::{Denial, Result, tables::Row};

#[derive(Default)]
pub struct Directory {
    by_id: HashMap<AccountId, AccountRow>,
    /// Neither of these has removed accounts.
    by_name: BTreeMap<String, AccountId>,
    administrators: BTreeSet<AccountId>,
    /// The removed accounts that still have their names.
    former: BTreeSet<(String, AccountId)>,
}

impl Directory {
    pub fn put(&mut self, account: Row<Account>) -> AccountRow {
        let (id, account) = (account.id, Arc::new(account));
        let exists = account.condition != Condition::Removed;
        match self.by_id.insert(id, account.clone()) {
            None if exists => _ = self.by_name.insert(account.username.order(), id),
            Some(before) if !exists && before.condition != Condition::Removed => {
                self.by_name.remove(&before.username.order());
            }
            Some(before) if !exists => _ = self.former.remove(&(before.username.order(), id)),
            _ => {}
        }
        if !exists && account.username != Username::erased() {
            self.former.insert((account.username.order(), id));
        }
        if exists && account.role == Role::Administrator {
            self.administrators.insert(id);
        } else {
            self.administrators.remove(&id);
        }
        account
    }

    pub fn by_id(&self, id: AccountId) -> Option<&AccountRow> {
        self.by_id.get(&id)
    }

    pub fn by_name(&self, name: &str) -> Option<AccountRow> {
        self.by_id(*self.by_name.get(&order_of(name))?).cloned()
    }

    /// The removed accounts that had this name.
    pub fn formerly(&self, name: &str) -> impl Iterator<Item = &AccountRow> {
        let [first, last] = [u64::MIN, u64::MAX].map(|id| (order_of(name), AccountId(Id(id))));
        self.former.range(first..=last).filter_map(|&(_, id)| self.by_id(id))
    }

    /// The account as it is now, if that sign-in has not ended.
    pub fn member(&self, id: AccountId, sign_in: SignInId) -> Result<Member> {
        let row = self.by_id(id).filter(|account| account.sign_ins.iter().any(|kept| kept.id == sign_in));
        Ok(Member { row: row.ok_or(Denial::InvalidToken)?.clone(), sign_in })
    }

    pub fn starting_with(&self, prefix: &str, after: Option<String>) -> impl Iterator<Item = &AccountRow> {
        let prefix = text::sort_key(prefix);
        let start =
            after.filter(|after| *after >= prefix).map_or(Bound::Included(prefix.clone()), Bound::Excluded);
        let names = self.by_name.range((start, Bound::Unbounded));
        names.take_while(move |(name, _)| name.starts_with(&prefix)).filter_map(|(_, &id)| self.by_id(id))
    }

    pub fn active_administrators(&self) -> impl Iterator<Item = &AccountRow> {
        let accounts = self.administrators.iter().filter_map(|&id| self.by_id(id));
        accounts.filter(|account| account.is_active(Role::Administrator))
    }

    pub fn counts(&self) -> (usize, usize) {
        (self.by_name.len() - self.administrators.len(), self.administrators.len())
    }
}
