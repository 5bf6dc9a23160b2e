//! Who is asking. These types can only be had by presenting a valid token.

use recreo_games::Id;

use super::{Account, AccountId, AccountRow, Role, SignInId};
use crate::{Denial, Result};

#[derive(Clone, Debug)]
pub enum Caller {
    Anonymous,
    /// The holder of this match's guest token.
    Guest(Id),
    Member(Member),
}

/// An active account, through one of its sign-ins.
#[derive(Clone, Debug)]
pub struct Member {
    pub(crate) row: AccountRow,
    pub(crate) sign_in: SignInId,
}

/// Proof that the caller may administer: operations that need it ask for it.
#[derive(Clone, Debug)]
pub struct Administrator(Member);

impl Caller {
    pub fn member(&self) -> Result<&Member> {
        match self {
            Self::Member(member) => Ok(member),
            Self::Anonymous | Self::Guest(_) => Err(Denial::SignInRequired.into()),
        }
    }

    /// The account, or the guest's match. Ids are unique across both.
    pub fn id(&self) -> Option<Id> {
        match self {
            Self::Anonymous => None,
            Self::Guest(id) => Some(*id),
            Self::Member(member) => Some(member.id().0),
        }
    }
}

impl Member {
    pub fn account(&self) -> &Account {
        &self.row
    }

    pub fn id(&self) -> AccountId {
        self.row.id
    }

    pub fn is_administrator(&self) -> bool {
        self.row.role == Role::Administrator
    }

    pub fn administrator(self) -> Result<Administrator> {
        if self.is_administrator() { Ok(Administrator(self)) } else { Err(Denial::AdministratorsOnly.into()) }
    }
}

impl Administrator {
    pub fn id(&self) -> AccountId {
        self.0.id()
    }

    pub(crate) fn caller(&self) -> Caller {
        Caller::Member(self.0.clone())
    }
}
