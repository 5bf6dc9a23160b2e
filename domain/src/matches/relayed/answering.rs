//! On the node that has the match. A call takes the same way as a request of its own would.

use std::{io, sync::Arc};

use futures_util::StreamExt;
use recreo_games::{Game, Id};

use super::{Answer, Ask, Call, Who};
use crate::{
    Result,
    accounts::{AccountId, Caller, SignInId},
    error::retrying,
    matches::{AnyGame, Matches, Seen, Signal, subscription::Source},
    relay::Line,
    store::encode,
};

impl<G: Game> From<Seen<G>> for Answer<G> {
    fn from(Seen { described, state, is_repeat, .. }: Seen<G>) -> Self {
        Self::Seen { summary: encode(&described.summary), state, is_repeat }
    }
}

impl<G: Game> Matches<G> {
    pub(in crate::matches) async fn answer_call(self: &Arc<Self>, mut line: Line) -> io::Result<()> {
        let call: Call<G::Command> = line.hear().await?;
        let outcome = match self.identify(&call.caller) {
            Ok(caller) if matches!(call.ask, Ask::Follow) => {
                return self.stream(&caller, call.id, line).await;
            }
            Ok(caller) => self.carry_out(&caller, &call).await,
            Err(error) => Err(error),
        };
        line.say(&outcome.unwrap_or_else(|error| Answer::No(error.into()))).await
    }

    fn identify(&self, who: &Who) -> Result<Caller> {
        Ok(match *who {
            Who::Anonymous => Caller::Anonymous,
            Who::Guest(id) => Caller::Guest(id),
            Who::Member { account, sign_in } => Caller::Member(
                self.core.mirror.directory.read().member(AccountId(account), SignInId(sign_in))?,
            ),
        })
    }

    async fn carry_out(&self, caller: &Caller, call: &Call<G::Command>) -> Result<Answer<G>> {
        let (id, conditions) = (call.id, &call.conditions);
        let seen = match &call.ask {
            Ask::Get | Ask::Follow => self.get(caller, id).await,
            Ask::Command(command) => self.command(caller, id, command, conditions).await,
            Ask::Join => self.join(caller.member()?, id, conditions).await,
            Ask::Leave => self.leave(caller, id, conditions).await,
            Ask::Cancel => self.cancel(&caller.member()?.clone().administrator()?, id).await,
            Ask::Share(is_shared) => self.set_shared(caller, id, *is_shared).await,
            Ask::Queue(command) => return self.queue(caller, id, command).await.map(|()| Answer::Done),
            Ask::Forfeit(account) => {
                return self.forfeit(id, AccountId(*account)).await.map(|()| Answer::Done);
            }
        };
        seen.map(Answer::from)
    }

    /// Stands in for a subscriber of the other node, which watches over their sign-in. The feed stays
    /// after a change until that node hangs up, so the player is never missed while it looks again.
    async fn stream(self: &Arc<Self>, caller: &Caller, id: Id, mut line: Line) -> io::Result<()> {
        // Hanging up makes the other node start again, and so meet any error for itself.
        let (seen, source) = retrying(|| self.look(caller, id)).await.map_err(io::Error::other)?;
        line.say(&Answer::from(seen)).await?;
        let Source::Ticker(mut feed) = source else { return Ok(()) };
        loop {
            let answer = tokio::select! {
                signal = feed.next() => match signal {
                    Some(Signal::Frame(frame)) => Answer::<G>::Frame(frame),
                    Some(_) => Answer::Changed,
                    None => return Ok(()),
                },
                input = line.hear::<Option<G::Command>>() => {
                    let Some(input) = input? else { continue };
                    let Err(error) = self.queue(caller, id, &input).await else { continue };
                    Answer::No(error.into())
                }
            };
            line.say(&answer).await?;
        }
    }
}
