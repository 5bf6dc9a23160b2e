//! Removing an account keeps its name on the matches that it played. Erasing it keeps only its id.

use super::{Account, AccountId, AccountRow, Accounts, Administrator, Condition, Username};
use crate::{Denial, Result, audit::Action, error::retrying, store::Commit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    KeepName,
    /// Also erases the accounts that had the name before, so that it is left nowhere.
    Erase,
}

impl Accounts {
    /// Erases the removed accounts that had this name. Whoever has it now is untouched.
    pub async fn erase_removed(&self, by: &Administrator, name: &str) -> Result<()> {
        retrying(|| async {
            let mut commit = Commit::default();
            self.erase_former(by, name, &mut commit);
            if commit.writes.is_empty() {
                Err(Denial::UserNotFound.into())
            } else {
                self.core.commit(commit).await
            }
        })
        .await
    }

    /// Ends the account's sign-ins and frees its name. Its matches are the caller's to end.
    pub(crate) async fn remove(&self, by: &Administrator, name: &str, removal: Removal) -> Result<AccountId> {
        retrying(|| async {
            let row = self.by_name(name)?;
            let mut removed = Account {
                condition: Condition::Removed,
                password: None,
                sign_ins: Vec::new(),
                ..row.value.clone()
            };
            let mut commit = Commit::default();
            commit.delete(row.username.key());
            self.core.audit(&mut commit, Some(by), Action::UserRemoved(row.id));
            if removal == Removal::Erase {
                self.erase_former(by, name, &mut commit);
                removed = self.erased(by, removed, &mut commit);
            }
            self.replace(&row, &removed, commit).await?;
            Ok(row.id)
        })
        .await
    }

    fn erase_former(&self, by: &Administrator, name: &str, commit: &mut Commit) {
        let former: Vec<AccountRow> = self.core.mirror.directory.read().formerly(name).cloned().collect();
        for row in former {
            row.replace_with(&self.erased(by, row.value.clone(), commit), commit);
        }
    }

    fn erased(&self, by: &Administrator, removed: Account, commit: &mut Commit) -> Account {
        self.core.audit(commit, Some(by), Action::UserErased(removed.id));
        Account { username: Username::erased(), ..removed }
    }
}
