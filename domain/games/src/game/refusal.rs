use std::error::Error;

use serde::{Deserialize, Serialize};

/// A typed reason to say no. Its `Display` tells a person what to do.
///
/// Derive `strum::AsRefStr` in snake case: a variant's name is the stable code that clients see.
pub trait Refusal: Error + AsRef<str> + Send + Sync + 'static {
    fn kind(&self) -> RefusalKind;

    /// The field of the request that is at fault, where there is one.
    fn field(&self) -> Option<&str> {
        None
    }

    fn code(&self) -> &str {
        self.as_ref()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RefusalKind {
    /// The request cannot be read at all.
    Malformed,
    /// It is not known who asks.
    Unidentified,
    NotAllowed,
    /// The thing does not exist, or the caller may not know that it does.
    NotFound,
    /// The thing exists, but this is never done to it.
    Unsupported,
    /// The same request may be right at another moment.
    NotNow,
    /// The caller acted on a version that has since changed.
    Outdated,
    TooLarge,
    /// What comes before the request's body is too large.
    HeadTooLarge,
    /// The request took too long to arrive.
    TooSlow,
    /// A value is wrong, whenever it is sent.
    Invalid,
    /// The caller asks too often.
    TooOften,
    /// The server cannot do it at the moment.
    Unavailable,
}
