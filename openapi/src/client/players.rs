use recreo_games::{Game, Id, duel, race};
use serde_json::Value;

use super::{Client, Error, Result};
use crate::{
    GameEntry, HeadToHead, Page, PageQuery, Profile, RankingOrder, RankingQuery, RosterQuery, Search,
    Standing,
};

impl Client {
    /// A game's settings in force, its difficulties and its limits.
    pub async fn game<G: Game>(&self) -> Result<G::Info> {
        let games: Page<GameEntry<Value>> = self.read(&["v1", "games"]).await?;
        let entry = games.items.into_iter().find(|entry| entry.game == G::KIND);
        Ok(serde_json::from_value(
            entry.ok_or_else(|| Error::Unexpected(format!("it has no {}", G::KIND)))?.info,
        )?)
    }

    /// The active players whose names begin with `search`.
    pub async fn players(&self, search: &str, page: &PageQuery) -> Result<Page<Profile>> {
        self.get(&["v1", "players"], &Search { search: Some(search.to_owned()) }, page).await
    }

    pub async fn profile(&self, username: &str) -> Result<Profile> {
        self.read(&["v1", "players", username]).await
    }

    pub async fn head_to_head(&self, username: &str, opponent: &str) -> Result<HeadToHead> {
        self.read(&["v1", "players", username, "versus", opponent]).await
    }

    pub async fn ranking(&self, order: RankingOrder, page: &PageQuery) -> Result<Page<Standing>> {
        self.get(&["v1", "lingo", "ranking"], &RankingQuery { order: Some(order) }, page).await
    }

    /// The roster in force, or the one that a race keeps.
    pub async fn pokemon(&self, of_match: Option<Id>, page: &PageQuery) -> Result<Page<race::Pokemon>> {
        self.get(&["v1", "race", "pokemon"], &RosterQuery { of_match }, page).await
    }

    pub async fn race_records(&self) -> Result<race::Records> {
        self.read(&["v1", "me", "race", "records"]).await
    }

    pub async fn duel_sessions(&self, page: &PageQuery) -> Result<Page<duel::Session>> {
        self.get(&["v1", "me", "duel", "sessions"], &(), page).await
    }

    pub async fn duel_progress(&self) -> Result<duel::Progress> {
        self.read(&["v1", "me", "duel", "progress"]).await
    }
}
