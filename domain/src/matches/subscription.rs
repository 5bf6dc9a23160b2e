//! Following a match as it changes.

use std::sync::Arc;

use recreo_games::{Game, Id, RealTime};
use tokio::sync::mpsc;

use super::{Matches, Seen};
use crate::{Denial, Result, accounts::Caller, bells::Listener, error::retrying};

const MOST_PER_CALLER: usize = 128;

pub struct Subscription<G: Game> {
    matches: Arc<Matches<G>>,
    id: Id,
    caller: Caller,
    match_bell: Listener,
    caller_bell: Listener,
    /// While the match is being ticked, its ticker tells of everything, and the bell is not needed.
    feed: Option<mpsc::Receiver<Signal<G>>>,
    shown_version: Option<u64>,
}

#[derive(Debug)]
pub enum Signal<G: Game> {
    /// One tick has passed.
    Frame(<G::Clock as RealTime<G>>::Frame),
    /// Something has happened that no frame tells: call [`Subscription::view`].
    Changed,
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
            feed: None,
            shown_version: None,
        })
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

    /// Waits for news. Dropping the future loses none.
    pub async fn next(&mut self) -> Signal<G> {
        let from_match = async {
            match &mut self.feed {
                Some(feed) => feed.recv().await.unwrap_or(Signal::Changed),
                None => {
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
        let (seen, feed) = retrying(|| async {
            let mut held = matches.enter(id).await?;
            let perspective = held.current.summary.perspective_of(&caller)?;
            let feed = matches.attend(&mut held, perspective).await?;
            Ok((matches.show(&held.current, &caller, perspective), feed))
        })
        .await?;

        let role = |caller: &Caller| caller.member().ok().map(|member| member.account().role);
        let version = Some(seen.described.summary.version);
        let is_news = feed.is_some() || version != self.shown_version || role(&caller) != role(&self.caller);
        (self.caller, self.feed, self.shown_version) = (caller, feed, version);
        Ok(is_news.then_some(seen))
    }
}
