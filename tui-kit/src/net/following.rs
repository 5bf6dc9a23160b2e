//! A match, kept current over its WebSocket.

use recreo_openapi::{
    Error, LiveMessage, LiveMessageOf, MatchOf, Result,
    games::{Game, Id},
};
use tokio::{sync::mpsc, time::sleep};

use super::{
    Link, RETRY_AFTER,
    link::{Task, patiently},
    may_pass,
};
use crate::boards::Board;

/// A screen that falls further behind holds the server back, which then skips to the latest view.
const QUEUE: usize = 256;

/// It reconnects by itself. Dropping it closes the socket.
pub struct Following<G: Game> {
    pub whole: Option<MatchOf<G>>,
    messages: mpsc::Receiver<Result<LiveMessageOf<G>>>,
    commands: mpsc::Sender<G::Command>,
    /// Why there is no socket.
    pub failure: Option<Error>,
    task: Option<Task>,
}

pub enum News<G: Game> {
    /// The whole match has been replaced. This is what it was.
    Replaced(Option<MatchOf<G>>),
    Ticked(Vec<G::Notice>),
    Refused(Error),
}

impl<G: Board> Following<G> {
    pub fn new(link: &Link, id: Id) -> Self {
        let ((inbox, messages), (commands, mut outbox)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
        let own = link.clone();
        let task = link.spawn(async move {
            while let Err(error) = relay::<G>(&own, id, &inbox, &mut outbox).await {
                let may_pass = may_pass(&error);
                own.note(Some(&error));
                _ = inbox.send(Err(error)).await;
                own.wake();
                if !may_pass {
                    break;
                }
                sleep(RETRY_AFTER).await;
            }
        });
        Self { whole: None, messages, commands, failure: None, task: Some(task) }
    }

    /// Whether it has a socket, or is trying to get one.
    pub fn is_on(&self) -> bool {
        self.task.is_some()
    }

    /// Closes the socket, and keeps the match as it was last seen.
    pub fn hang_up(&mut self) {
        self.task = None;
    }

    pub fn reconnect(&mut self, link: &Link, id: Id) {
        *self = Self { whole: self.whole.take(), ..Self::new(link, id) };
    }

    /// Whether the command went. Its effect or its refusal comes as news.
    pub fn send(&self, command: G::Command) -> bool {
        self.whole.is_some() && self.failure.is_none() && self.commands.try_send(command).is_ok()
    }

    /// Applies the next message that has come, if any has.
    pub fn news(&mut self) -> Option<News<G>> {
        loop {
            match self.messages.try_recv().ok()? {
                Ok(LiveMessage::Match { whole }) => {
                    self.failure = None;
                    return Some(News::Replaced(self.whole.replace(whole)));
                }
                Ok(LiveMessage::Frame { frame }) => {
                    return Some(News::Ticked(G::advance(&mut self.whole.as_mut()?.state, frame)));
                }
                Ok(LiveMessage::Problem { problem }) => {
                    return Some(News::Refused(Error::Refused(Box::new(problem))));
                }
                Err(error) => self.failure = Some(error),
            }
        }
    }

    /// Why there is no match to show.
    pub fn excuse(&self) -> String {
        self.failure.as_ref().map_or_else(|| crate::t!("app.loading"), crate::messages::explain)
    }
}

/// Passes messages both ways until the socket fails, or the screen goes.
async fn relay<G: Game>(
    link: &Link,
    id: Id,
    inbox: &mpsc::Sender<Result<LiveMessageOf<G>>>,
    outbox: &mut mpsc::Receiver<G::Command>,
) -> Result<()> {
    let mut socket = patiently(link.client().live::<G>(id)).await?;
    link.note(None);
    // They were meant for a moment that has passed.
    while outbox.try_recv().is_ok() {}
    loop {
        tokio::select! {
            message = socket.next() => {
                let message = message?.ok_or_else(|| Error::Unreachable("it closed the connection".to_owned()))?;
                _ = inbox.send(Ok(message)).await;
                link.wake();
            }
            command = outbox.recv() => match command {
                Some(command) => socket.send(&command).await?,
                None => return Ok(()),
            },
        }
    }
}
