use recreo_games::{Refusal, RefusalKind, files::BadLines};
use strum::{AsRefStr, EnumIter};

use crate::store::StoreError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Denied(#[from] Denial),
    /// A game's own rules say no.
    #[error("{0}")]
    Refused(Box<dyn Refusal>),
    #[error(transparent)]
    Store(StoreError),
}

impl Error {
    pub fn refused(refusal: impl Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }

    pub fn refusal(&self) -> Option<&dyn Refusal> {
        match self {
            Self::Denied(denial) => Some(denial),
            Self::Refused(refusal) => Some(refusal.as_ref()),
            Self::Store(_) => None,
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        if error == StoreError::Overloaded { Denial::Busy.into() } else { Self::Store(error) }
    }
}

/// Runs an operation again, from its reads on, each time that its commit loses a race.
pub(crate) async fn retrying<T, F: Future<Output = Result<T>>>(mut attempt: impl FnMut() -> F) -> Result<T> {
    const MOST_ATTEMPTS: usize = 200;
    for _ in 0..MOST_ATTEMPTS {
        match attempt().await {
            Err(Error::Store(StoreError::Conflict(_))) => {}
            outcome => return outcome,
        }
    }
    Err(Denial::Busy.into())
}

/// The reasons to say no that hold whatever the game.
#[derive(Debug, PartialEq, Eq, thiserror::Error, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Denial {
    #[error(
        "Sign in, and send the access token as `Authorization: Bearer`. For a guest's match, send its `guest_token`."
    )]
    SignInRequired,
    #[error("The token is not valid, or its sign-in has ended. Sign in again.")]
    InvalidToken,
    #[error("The username or the password is wrong.")]
    InvalidCredentials,
    #[error("This account is suspended. Ask an administrator.")]
    AccountSuspended,
    #[error("Only an administrator may do this.")]
    AdministratorsOnly,
    #[error("The current password is wrong.")]
    WrongPassword,
    #[error(
        "A username has 1 to 32 letters, digits, dots, hyphens or underscores, and starts with a letter or a digit."
    )]
    InvalidUsername,
    #[error("A password has 8 to 128 characters, and no control characters.")]
    InvalidPassword,
    #[error("That username is taken; case does not count. Choose another.")]
    UsernameTaken,
    #[error("There is nobody with that username.")]
    UserNotFound,
    #[error("This is the last active administrator. Make another one first.")]
    LastAdministrator,
    #[error(
        "This player has a seat in an open match with others, and an administrator sees every secret. Let it end, or cancel it."
    )]
    HoldsASeat,

    #[error("There is no such match, or it is not yours to see. A guest's match needs its `guest_token`.")]
    MatchNotFound,
    #[error("This link does not lead to a replay. Its owner may have withdrawn it.")]
    LinkNotFound,
    #[error("There is no active player called {name}. Check the name, or leave the seat open to anyone.")]
    UnknownOpponent { name: String },
    #[error("A player can hold only one seat in a match, and the first is yours.")]
    SeatedTwice,
    #[error("Administrators see every secret, so they cannot play with others. Sign in as a player.")]
    AdministratorCannotPlay,
    #[error("Only a player in this match may do this.")]
    NotSeated,
    #[error("You already have a seat in this match.")]
    AlreadySeated,
    #[error("Every seat has been taken. Join another match, or create one.")]
    MatchFull,
    #[error("The match has not started: it is waiting for players.")]
    MatchNotStarted,
    #[error("The match is over. Start a new one.")]
    MatchOver,
    #[error("Only a finished match can be shared.")]
    MatchNotFinished,
    #[error("The match has reached its limit of moves. Leave it, and start a new one.")]
    MatchTooLong,
    #[error("The match is now at version {current}. Read it again, and decide anew.")]
    VersionMismatch { current: u64 },
    #[error("This `Idempotency-Key` was used for a different request. Give each request a key of its own.")]
    IdempotencyKeyReused,
    #[error("You have {limit} matches waiting or in play. Finish or leave one first.")]
    TooManyOpenMatches { limit: usize },
    #[error("That player has too many invitations waiting. Try later, or leave the seat open to anyone.")]
    TooManyInvitations,
    #[error("The server keeps no more guest matches for now. Sign in, or try later.")]
    TooManyGuestMatches,
    #[error("You have {limit} live connections. Close one first.")]
    TooManySockets { limit: usize },

    #[error(
        "The cursor is not one that this list gave. Pass on `next` as it came, or start again without it."
    )]
    InvalidCursor,
    #[error("Nothing was changed. Mend the file and send it again.{0}")]
    BadFile(BadLines),
    #[error("The server is too busy. Try again in a moment.")]
    Busy,
}

impl Refusal for Denial {
    fn kind(&self) -> RefusalKind {
        use Denial::*;
        match self {
            InvalidCursor => RefusalKind::Malformed,
            SignInRequired | InvalidToken | InvalidCredentials => RefusalKind::Unidentified,
            AccountSuspended | AdministratorsOnly | WrongPassword | AdministratorCannotPlay | NotSeated => {
                RefusalKind::NotAllowed
            }
            UserNotFound | MatchNotFound | LinkNotFound => RefusalKind::NotFound,
            UsernameTaken
            | LastAdministrator
            | HoldsASeat
            | AlreadySeated
            | MatchFull
            | MatchNotStarted
            | MatchOver
            | MatchNotFinished
            | MatchTooLong
            | TooManyInvitations
            | TooManyOpenMatches { .. } => RefusalKind::NotNow,
            VersionMismatch { .. } => RefusalKind::Outdated,
            InvalidUsername
            | InvalidPassword
            | UnknownOpponent { .. }
            | SeatedTwice
            | IdempotencyKeyReused
            | BadFile(_) => RefusalKind::Invalid,
            TooManySockets { .. } => RefusalKind::TooOften,
            TooManyGuestMatches | Busy => RefusalKind::Unavailable,
        }
    }

    fn field(&self) -> Option<&str> {
        match self {
            Self::InvalidUsername | Self::UsernameTaken => Some("username"),
            Self::InvalidPassword => Some("password"),
            Self::WrongPassword => Some("current_password"),
            Self::InvalidCursor => Some("cursor"),
            _ => None,
        }
    }
}
