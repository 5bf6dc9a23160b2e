//! What administrators, and the server's owner, do to accounts.

use super::{
    Account, AccountId, AccountRow, Accounts, Administrator, Condition, Password, Role, Username,
    password::PasswordHash,
};
use crate::{Denial, Error, Result, audit::Action, error::retrying, store::Commit};

pub const FIRST_ADMINISTRATOR: &str = "admin";

/// What to change of an account; the rest stays.
#[derive(Debug, Default)]
pub struct AccountChange {
    pub password: Option<Password>,
    pub suspended: Option<bool>,
    pub role: Option<Role>,
}

impl Accounts {
    pub fn generate_password(&self) -> Password {
        Password::generate(self.core.world.rng())
    }

    pub fn has_administrator(&self) -> bool {
        self.core.mirror.directory.read().active_administrators().next().is_some()
    }

    pub async fn add(
        &self,
        by: &Administrator,
        name: &Username,
        password: &Password,
        role: Role,
    ) -> Result<Account> {
        self.check_free(name)?;
        let hash = self.hasher.hash(password).await?;
        retrying(|| self.insert(Some(by), name, &hash, role)).await
    }

    pub async fn change(&self, by: &Administrator, name: &str, change: &AccountChange) -> Result<Account> {
        let id = self.by_name(name)?.id;
        let hash = match &change.password {
            Some(password) => Some(self.hasher.hash(password).await?),
            None => None,
        };
        retrying(|| self.apply(Some(by), id, hash.as_ref(), change)).await
    }

    /// Creates `admin`, and says whether it did. Of several nodes that
    /// start together, one does.
    pub async fn create_first_administrator(&self, password: &Password) -> Result<bool> {
        let (name, hash) = (FIRST_ADMINISTRATOR.parse()?, self.hasher.hash(password).await?);
        match retrying(|| self.insert(None, &name, &hash, Role::Administrator)).await {
            Err(Error::Denied(Denial::UsernameTaken)) => Ok(false),
            outcome => outcome.map(|_| true),
        }
    }

    /// For the server's owner: makes `admin` an active administrator with this password, whatever
    /// has become of that account.
    pub async fn reset_first_administrator(&self, password: &Password) -> Result<()> {
        let name: Username = FIRST_ADMINISTRATOR.parse()?;
        let hash = self.hasher.hash(password).await?;
        let change =
            AccountChange { password: None, suspended: Some(false), role: Some(Role::Administrator) };
        retrying(|| async {
            match self.by_name(FIRST_ADMINISTRATOR) {
                Ok(row) => self.apply(None, row.id, Some(&hash), &change).await,
                Err(_) => self.insert(None, &name, &hash, Role::Administrator).await,
            }
        })
        .await?;
        Ok(())
    }

    pub(super) fn new_account(&self, name: &Username, hash: &PasswordHash, role: Role) -> Account {
        Account {
            id: AccountId(self.core.world.id()),
            username: name.clone(),
            role,
            condition: Condition::Active,
            created_at: self.core.world.now(),
            password: Some(hash.clone()),
            sign_ins: Vec::new(),
        }
    }

    fn check_free(&self, name: &Username) -> Result<()> {
        self.by_name(name.as_str()).map_or(Ok(()), |_| Err(Denial::UsernameTaken.into()))
    }

    async fn insert(
        &self,
        by: Option<&Administrator>,
        name: &Username,
        hash: &PasswordHash,
        role: Role,
    ) -> Result<Account> {
        self.check_free(name)?;
        let account = self.new_account(name, hash, role);
        let mut commit = Commit::default();
        account.insert(&mut commit);
        self.core.audit(&mut commit, by, Action::UserAdded(account.id));
        self.core.commit(commit).await?;
        Ok(account)
    }

    async fn apply(
        &self,
        by: Option<&Administrator>,
        id: AccountId,
        hash: Option<&PasswordHash>,
        change: &AccountChange,
    ) -> Result<Account> {
        let row =
            self.by_id(id).filter(|row| row.condition != Condition::Removed).ok_or(Denial::UserNotFound)?;
        let mut account = row.value.clone();
        let mut commit = Commit::default();
        let mut actions = Vec::new();

        if let Some(hash) = hash {
            account.set_password(hash.clone());
            actions.push(Action::PasswordReset(id));
        }
        match (change.suspended, account.condition) {
            (Some(true), Condition::Active) => {
                account.condition = Condition::Suspended;
                account.sign_ins.clear();
                actions.push(Action::UserSuspended(id));
            }
            (Some(false), Condition::Suspended) => {
                account.condition = Condition::Active;
                actions.push(Action::UserReinstated(id));
            }
            _ => {}
        }
        account.role = change.role.unwrap_or(row.role);
        match (row.role, account.role) {
            (Role::Player, Role::Administrator) => {
                // A seat must not lock the owner out. Whoever holds one sees that match as its player.
                if by.is_some() {
                    self.core.check_unseated(id, &mut commit).await?;
                }
                actions.push(Action::UserPromoted(id));
            }
            (Role::Administrator, Role::Player) => actions.push(Action::UserDemoted(id)),
            _ => {}
        }

        actions.into_iter().for_each(|action| self.core.audit(&mut commit, by, action));
        self.replace(&row, &account, commit).await?;
        Ok(account)
    }

    /// An administrator steps down only while another stays as they are, so two cannot remove each
    /// other at the same moment.
    pub(super) async fn replace(
        &self,
        row: &AccountRow,
        changed: &Account,
        mut commit: Commit,
    ) -> Result<()> {
        if row.is_active(Role::Administrator) && !changed.is_active(Role::Administrator) {
            let directory = self.core.mirror.directory.read();
            let other = directory.active_administrators().find(|other| other.id != row.id);
            other.ok_or(Denial::LastAdministrator)?.guard(&mut commit);
        }
        row.replace_with(changed, &mut commit);
        self.core.commit(commit).await
    }
}
