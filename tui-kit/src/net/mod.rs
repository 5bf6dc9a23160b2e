//! Talking to the server without waiting for it.

mod following;
mod link;
mod paged;
mod remote;

pub use following::{Following, News};
pub use link::{Link, Request};
pub use paged::Paged;
pub(crate) use remote::Reading;
pub use remote::Remote;

/// How long after a failure that may pass the next try comes.
pub(crate) const RETRY_AFTER: std::time::Duration = std::time::Duration::from_secs(1);

/// Whether asking again could go better.
pub(crate) fn may_pass(error: &recreo_openapi::Error) -> bool {
    error.problem().is_none_or(|problem| problem.status == 429 || problem.status >= 500)
}
