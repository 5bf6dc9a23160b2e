use recreo_games::{Game, Id};
use reqwest::Method;

use super::{Client, Result};
use crate::{MatchFilter, MatchOf, MatchSummary, Page, PageQuery, ReplayOf, ReplayQuery, ShareLink};

impl Client {
    pub async fn matches(&self, filter: &MatchFilter, page: &PageQuery) -> Result<Page<MatchSummary>> {
        self.get(&["v1", "matches"], filter, page).await
    }

    pub async fn create<G: Game>(&self, setup: &G::Setup) -> Result<MatchOf<G>> {
        self.submit(Method::POST, &["v1", G::KIND.into(), "matches"], setup).await
    }

    /// The client that plays a match which this one has just created: its guest, if it has one.
    pub fn player_of<View>(&self, created: &crate::Match<View>) -> Self {
        created.guest_token.as_deref().map_or_else(|| self.clone(), |token| self.with_token(token))
    }

    pub async fn view<G: Game>(&self, id: Id) -> Result<MatchOf<G>> {
        self.read(&["v1", G::KIND.into(), "matches", &id.to_string()]).await
    }

    pub async fn join<G: Game>(&self, id: Id) -> Result<MatchOf<G>> {
        self.call(Method::POST, &within::<G>(&id.to_string(), "join")).await
    }

    pub async fn leave<G: Game>(&self, id: Id) -> Result<MatchOf<G>> {
        self.call(Method::POST, &within::<G>(&id.to_string(), "leave")).await
    }

    pub async fn command<G: Game>(&self, id: Id, command: &G::Command) -> Result<MatchOf<G>> {
        self.submit(Method::POST, &within::<G>(&id.to_string(), "commands"), command).await
    }

    pub async fn replay<G: Game>(&self, id: Id, query: ReplayQuery) -> Result<ReplayOf<G>> {
        self.get(&within::<G>(&id.to_string(), "replay"), &query, &()).await
    }

    pub async fn share<G: Game>(&self, id: Id) -> Result<ShareLink> {
        self.call(Method::POST, &within::<G>(&id.to_string(), "share")).await
    }

    pub async fn unshare<G: Game>(&self, id: Id) -> Result<()> {
        self.delete(&within::<G>(&id.to_string(), "share")).await
    }

    pub async fn shared_replay<G: Game>(&self, token: &str, query: ReplayQuery) -> Result<ReplayOf<G>> {
        self.get(&["v1", G::KIND.into(), "shared", token], &query, &()).await
    }
}

pub(super) fn within<'a, G: Game>(id: &'a str, part: &'a str) -> [&'a str; 5] {
    ["v1", G::KIND.into(), "matches", id, part]
}
