//! The way to the server, and what is known of it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use recreo_openapi::{Client, Error, Result};
use tokio::{
    sync::{Notify, oneshot},
    task::AbortHandle,
    time::timeout,
};

/// A server that takes longer over a read counts as gone.
pub(super) const READ_PATIENCE: Duration = Duration::from_secs(8);

/// One caller's way to the server. Every request that goes through it tells whether the server is there.
#[derive(Clone)]
pub struct Link {
    client: Client,
    shared: Arc<Shared>,
    /// Only for a caller who is signed in.
    sign_in_has_ended: Option<Arc<AtomicBool>>,
}

#[derive(Default)]
struct Shared {
    news: Notify,
    is_away: AtomicBool,
    awaited: AtomicUsize,
}

impl Link {
    pub(crate) fn new(client: Client) -> Self {
        Self { client, shared: Arc::default(), sign_in_has_ended: None }
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The same way, for a caller who is not signed in, such as a guest.
    pub fn as_caller(&self, client: Client) -> Self {
        Self { client, shared: self.shared.clone(), sign_in_has_ended: None }
    }

    pub(crate) fn signed_in(&self, client: Client) -> Self {
        Self { sign_in_has_ended: Some(Arc::default()), ..self.as_caller(client) }
    }

    /// Sends a request that may change something, and so is given all the time that it takes.
    pub fn send<T, F>(&self, request: impl FnOnce(Client) -> F) -> Request<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let (link, reply, (sender, receiver)) =
            (self.clone(), request(self.client.clone()), oneshot::channel());
        let task = self.spawn(async move {
            let outcome = reply.await;
            link.note(outcome.as_ref().err());
            _ = sender.send(outcome);
            link.wake();
        });
        Request(Some((receiver, task, self.awaited())))
    }

    /// Sends a request that changes nothing, and gives up on a silent server.
    pub fn read<T, F>(&self, request: impl FnOnce(Client) -> F) -> Request<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        self.send(|client| patiently(request(client)))
    }

    /// Whether the latest request got no answer.
    pub fn is_away(&self) -> bool {
        self.shared.is_away.load(SeqCst)
    }

    /// Whether some reply has yet to reach its screen.
    pub fn is_busy(&self) -> bool {
        self.shared.awaited.load(SeqCst) > 0
    }

    /// Ends when there is something new to draw.
    pub async fn woken(&self) {
        self.shared.news.notified().await;
    }

    pub(crate) fn wake(&self) {
        self.shared.news.notify_one();
    }

    pub(crate) fn is_signed_out(&self) -> bool {
        self.sign_in_has_ended.as_ref().is_some_and(|has_ended| has_ended.load(SeqCst))
    }

    pub(super) fn note(&self, failure: Option<&Error>) {
        // A proxy in front of a stopped server answers, but not as Recreo does.
        self.shared.is_away.store(failure.is_some_and(|error| error.problem().is_none()), SeqCst);
        if let (Some(has_ended), Some(code)) = (&self.sign_in_has_ended, failure.and_then(Error::code)) {
            has_ended.fetch_or(code == "invalid_token", SeqCst);
        }
    }

    pub(super) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) -> Task {
        Task(tokio::spawn(work).abort_handle())
    }

    fn awaited(&self) -> Awaited {
        self.shared.awaited.fetch_add(1, SeqCst);
        Awaited(self.shared.clone())
    }
}

pub(super) async fn patiently<T>(reply: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(READ_PATIENCE, reply).await.unwrap_or_else(|elapsed| Err(Error::Unreachable(elapsed.to_string())))
}

/// A reply on its way, or by default none. Dropping it abandons the request.
pub struct Request<T>(Option<(oneshot::Receiver<Result<T>>, Task, Awaited)>);

impl<T> Request<T> {
    pub fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// The reply, once.
    pub fn take(&mut self) -> Option<Result<T>> {
        let outcome = self.0.as_mut()?.0.try_recv().ok()?;
        self.0 = None;
        Some(outcome)
    }
}

impl<T> Default for Request<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// Work that stops when its owner goes.
pub(super) struct Task(AbortHandle);

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

struct Awaited(Arc<Shared>);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.awaited.fetch_sub(1, SeqCst);
    }
}
