//! Who may play, and who may administer.

mod account;
mod administration;
mod caller;
mod class_list;
mod directory;
mod password;
mod removal;
mod sign_in;
mod username;

use std::sync::Arc;

pub use account::{Account, AccountId, Condition, Role};
pub use administration::{AccountChange, FIRST_ADMINISTRATOR};
pub use caller::{Administrator, Caller, Member};
pub use class_list::{Import, Imported};
pub(crate) use directory::Directory;
pub use password::Password;
pub use removal::Removal;
pub use sign_in::{Grant, SignInId};
pub use username::Username;

use self::password::Hasher;
use crate::{Denial, Page, Paging, Result, core::Core, tables::Row};

/// An account as it was last committed.
pub type AccountRow = Arc<Row<Account>>;

pub struct Accounts {
    core: Arc<Core>,
    hasher: Hasher,
}

impl Accounts {
    pub(crate) fn new(core: Arc<Core>) -> Self {
        Self { hasher: Hasher::new(core.world.hash_cost.clone()), core }
    }

    pub fn by_name(&self, name: &str) -> Result<AccountRow> {
        Ok(self.core.mirror.directory.read().by_name(name).ok_or(Denial::UserNotFound)?)
    }

    /// Finds removed accounts too.
    pub fn by_id(&self, id: AccountId) -> Option<AccountRow> {
        self.core.mirror.directory.read().by_id(id).cloned()
    }

    /// The accounts whose names begin with `prefix`, by name. Case and accents count in neither.
    pub fn search(
        &self,
        prefix: &str,
        paging: &Paging,
        wanted: impl Fn(&Account) -> bool,
    ) -> Result<Page<AccountRow>> {
        let after: Option<String> = paging.after()?;
        let directory = self.core.mirror.directory.read();
        let found = directory.starting_with(prefix, after).filter(|account| wanted(account)).cloned();
        Ok(paging.page(found, |account| account.username.order()))
    }

    /// How many players and how many administrators there are, the suspended included.
    pub fn counts(&self) -> (usize, usize) {
        self.core.mirror.directory.read().counts()
    }
}
