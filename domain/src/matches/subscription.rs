//! Following a match as it changes.

use std::sync::Arc;

use futures_channel::mpsc;
use futures_util::StreamExt;
use recreo_games::{Game, Id, RealTime};

use super::{
    Conditions, Matches, Seen,
    relayed::{Ask, Remote},
};
use crate::{Denial, Error, Result, accounts::Caller, bells::Listener};

const MOST_PER_CALLER: usize = 128;

pub struct Subscription<G: Game> {
    matches: Arc<Matches<G>>,
    id: Id,
    caller: Caller,
    match_bell: Listener,
    caller_bell: Listener,
    source: Source<G>,
    shown_version: Option<u64>,
}

/// Where news of the match comes from. While it is being ticked, the ticker tells of everything.
pub(super) enum Source<G: Game> {
    Bell,
    Ticker(mpsc::Receiver<Signal<G>>),
    Remote(Box<Remote>),
}

#[derive(Debug)]
pub enum Signal<G: Game> {
    /// One tick has passed.
    Frame(<G::Clock as RealTime<G>>::Frame),
    /// Something has happened that no frame tells: call [`Subscription::view`].
    Changed,
    /// Input that [`Subscription::queue`] sent on to another node was turned down there.
    Refused(Error),
}

impl<G: Game> Matches<G> {
    /// Nothing is missed from here on: begin with [`Subscription::view`].
    pub async fn subscribe(self: &Arc<Self>, caller: Caller, id: Id) -> Result<Subscription<G>> {
        let mirror = &self.core.mirror;
        let caller_id = caller.id().ok_or(Denial::SignInRequired)?;
        let caller_bell = mirror.caller_bells.listen(caller_id);
        if mirror.caller_bells.listeners(caller_id) > MOST_PER_CALLER {
            return Err(Denial::TooManySockets { limit: MOST_PER_CALLER }.into());
        }
        self.get(&caller, id).await?;
        let match_bell = mirror.match_bells.listen(id);
        Ok(Subscription {
            matches: self.clone(),
            id,
            caller,
            match_bell,
            caller_bell,
            source: Source::Bell,
            shown_version: None,
        })
    }

    pub(super) async fn look(self: &Arc<Self>, caller: &Caller, id: Id) -> Result<(Seen<G>, Source<G>)> {
        let mut held = self.enter(id).await?;
        let perspective = held.current.summary.perspective_of(caller)?;
        let feed = self.attend(&mut held, perspective).await?;
        Ok((self.show(&held.current, caller, perspective), feed.map_or(Source::Bell, Source::Ticker)))
    }
}

impl<G: Game> Subscription<G> {
    /// The subscriber as they are now: an error once their sign-in has ended.
    pub fn caller(&self) -> Result<Caller> {
        match &self.caller {
            Caller::Member(member) => self
                .matches
                .core
                .mirror
                .directory
                .read()
                .member(member.id(), member.sign_in)
                .map(Caller::Member),
            caller => Ok(caller.clone()),
        }
    }

    /// Carries out a command as a request would: after all that any node has acknowledged.
    pub async fn command(&self, command: &G::Command) -> Result<()> {
        self.matches.core.catch_up().await?;
        self.matches.command(&self.caller()?, self.id, command, &Conditions::default()).await.map(drop)
    }

    /// Holds the subscriber's input for the next tick.
    pub async fn queue(&mut self, caller: &Caller, input: &G::Command) -> Result<()> {
        let Source::Remote(remote) = &mut self.source else {
            return self.matches.queue(caller, self.id, input).await;
        };
        Box::pin(remote.send::<G>(Some(input))).await;
        Ok(())
    }

    /// Waits for news. Dropping the future loses none.
    pub async fn next(&mut self) -> Signal<G> {
        let from_match = async {
            match &mut self.source {
                Source::Ticker(feed) => feed.next().await.unwrap_or(Signal::Changed),
                Source::Remote(remote) => Box::pin(remote.next()).await,
                Source::Bell => {
                    self.match_bell.rung().await;
                    Signal::Changed
                }
            }
        };
        tokio::select! {
            biased;
            () = self.caller_bell.rung() => Signal::Changed,
            signal = from_match => signal,
        }
    }

    /// The whole match, unless the subscriber has it already; frames go on from here. A player's
    /// being here resumes a live match. An error means that they may no longer see it.
    pub async fn view(&mut self) -> Result<Option<Seen<G>>> {
        self.match_bell.forget_rings();
        let caller = self.caller()?;
        let (matches, id) = (&self.matches, self.id);
        let (seen, source) = matches
            .anywhere(&caller, id, &Conditions::default(), Ask::Follow, || matches.look(&caller, id))
            .await?;

        let role = |caller: &Caller| caller.member().ok().map(|member| member.account().role);
        let version = Some(seen.described.summary.version);
        let is_news = !matches!(source, Source::Bell)
            || version != self.shown_version
            || role(&caller) != role(&self.caller);
        (self.caller, self.source, self.shown_version) = (caller, source, version);
        Ok(is_news.then_some(seen))
    }
}
