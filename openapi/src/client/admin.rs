use recreo_games::{GameKind, Id, files::SettingsFile, lingo};
use reqwest::Method;

use super::{Client, Result};
use crate::{
    AuditEntry, Import, ImportQuery, LoadedFile, MatchSummary, NewUser, Page, PageQuery, RemovalQuery,
    SavedUser, Search, Stats, User, UserChange,
};

/// A file that may be too large for memory.
pub struct Download(reqwest::Response);

impl Download {
    /// The next bytes; none at the end.
    pub async fn next(&mut self) -> Result<Option<impl AsRef<[u8]> + use<>>> {
        Ok(self.0.chunk().await?)
    }
}

impl Client {
    /// The users whose names begin with `search`.
    pub async fn users(&self, search: &str, page: &PageQuery) -> Result<Page<User>> {
        self.get(&["v1", "admin", "users"], &Search { search: Some(search.to_owned()) }, page).await
    }

    pub async fn add_user(&self, user: &NewUser) -> Result<SavedUser> {
        self.submit(Method::POST, &["v1", "admin", "users"], user).await
    }

    pub async fn change_user(&self, username: &str, change: &UserChange) -> Result<SavedUser> {
        self.submit(Method::PATCH, &["v1", "admin", "users", username], change).await
    }

    pub async fn remove_user(&self, username: &str) -> Result<()> {
        self.delete(&["v1", "admin", "users", username]).await
    }

    /// Removes the user, if there is one, and erases the name from everything.
    pub async fn erase_user(&self, username: &str) -> Result<()> {
        let query = RemovalQuery { erase: Some(true) };
        self.send(|| self.request(Method::DELETE, &["v1", "admin", "users", username]).query(&query))
            .await
            .map(drop)
    }

    /// Erases those who had the name and were removed, and leaves alone whoever has it now.
    pub async fn erase_removed_user(&self, username: &str) -> Result<()> {
        self.delete(&["v1", "admin", "removed-users", username]).await
    }

    pub async fn import_users(&self, file: &[u8], dry_run: bool) -> Result<Import> {
        let query = ImportQuery { dry_run: Some(dry_run) };
        self.json(|| {
            self.request(Method::POST, &["v1", "admin", "users", "import"]).query(&query).body(file.to_vec())
        })
        .await
    }

    pub async fn lingo_settings(&self) -> Result<lingo::Options> {
        self.read(&["v1", "admin", "lingo", "settings"]).await
    }

    pub async fn set_lingo_settings(&self, options: &lingo::Options) -> Result<lingo::Options> {
        self.submit(Method::PUT, &["v1", "admin", "lingo", "settings"], options).await
    }

    pub async fn load_file<G: SettingsFile>(&self, file: &[u8]) -> Result<LoadedFile<G::Info>> {
        self.json(|| self.request(Method::PUT, &["v1", "admin", G::KIND.into(), G::NAME]).body(file.to_vec()))
            .await
    }

    pub async fn export_file<G: SettingsFile>(&self) -> Result<Vec<u8>> {
        let response =
            self.send(|| self.request(Method::GET, &["v1", "admin", G::KIND.into(), G::NAME])).await?;
        Ok(response.bytes().await?.into())
    }

    pub async fn cancel_match(&self, game: GameKind, id: Id) -> Result<MatchSummary> {
        self.call(Method::POST, &["v1", "admin", game.into(), "matches", &id.to_string(), "cancel"]).await
    }

    pub async fn audit(&self, page: &PageQuery) -> Result<Page<AuditEntry>> {
        self.get(&["v1", "admin", "audit"], &(), page).await
    }

    pub async fn backup(&self) -> Result<Download> {
        self.send(|| self.request(Method::GET, &["v1", "admin", "backup"])).await.map(Download)
    }

    pub async fn stats(&self) -> Result<Stats> {
        self.read(&["v1", "admin", "stats"]).await
    }
}
