//! Requests about a live match that another node is running.

mod answering;
mod asking;

pub(super) use asking::Remote;
use recreo_games::{Game, Id, RealTime, Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

use super::Conditions;
use crate::{
    Error,
    accounts::{Caller, SignInId},
    store::StoreError,
};

/// What is wanted of a match.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ask<Command> {
    Get,
    /// After the match come its frames, and the line takes input.
    Follow,
    Queue(Command),
    Command(Command),
    Join,
    Leave,
    Cancel,
    Share(bool),
    /// In the name of this account.
    Forfeit(Id),
}

#[derive(Serialize, Deserialize)]
struct Call<Command> {
    caller: Who,
    id: Id,
    conditions: Conditions,
    ask: Ask<Command>,
}

/// No token travels: the asking node has checked it.
#[derive(Serialize, Deserialize)]
enum Who {
    Anonymous,
    Guest(Id),
    Member { account: Id, sign_in: Id },
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
enum Answer<G: Game> {
    /// The summary is as it is stored.
    Seen {
        summary: Vec<u8>,
        state: G::View,
        is_repeat: bool,
    },
    Done,
    Frame(<G::Clock as RealTime<G>>::Frame),
    Changed,
    No(No),
}

/// An error on its way from one node to another.
#[derive(Serialize, Deserialize)]
enum No {
    Refused(Refused),
    Failed(String),
}

#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{detail}")]
struct Refused {
    kind: RefusalKind,
    code: String,
    detail: String,
    field: Option<String>,
}

impl From<&Caller> for Who {
    fn from(caller: &Caller) -> Self {
        match caller {
            Caller::Anonymous => Self::Anonymous,
            Caller::Guest(id) => Self::Guest(*id),
            Caller::Member(member) => {
                let SignInId(sign_in) = member.sign_in;
                Self::Member { account: member.id().0, sign_in }
            }
        }
    }
}

impl From<Error> for No {
    fn from(error: Error) -> Self {
        let Some(refusal) = error.refusal() else { return Self::Failed(error.to_string()) };
        Self::Refused(Refused {
            kind: refusal.kind(),
            code: refusal.code().to_owned(),
            detail: refusal.to_string(),
            field: refusal.field().map(str::to_owned),
        })
    }
}

impl From<No> for Error {
    fn from(no: No) -> Self {
        match no {
            No::Refused(refusal) => Self::refused(refusal),
            No::Failed(cause) => StoreError::Unavailable(format!("on another node: {cause}")).into(),
        }
    }
}

impl AsRef<str> for Refused {
    fn as_ref(&self) -> &str {
        &self.code
    }
}

impl Refusal for Refused {
    fn kind(&self) -> RefusalKind {
        self.kind
    }

    fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }
}
