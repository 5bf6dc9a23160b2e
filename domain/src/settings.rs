//! A game's settings, as immutable versions of which one is in force.

use std::sync::Arc;

use quick_cache::sync::Cache;
use recreo_games::{
    Game, Id,
    files::{Loaded, SettingsFile},
};

use crate::{
    Error, Result,
    accounts::Administrator,
    audit::Action,
    core::Core,
    error::retrying,
    store::{Commit, StoreError, encode},
    tables::Table,
    upload,
};

const VERSIONS_IN_MEMORY: usize = 16;

pub struct Settings<G: Game> {
    core: Arc<Core>,
    versions: Cache<Id, Arc<G::Settings>>,
}

impl<G: Game> Settings<G> {
    pub(crate) fn new(core: Arc<Core>) -> Self {
        Self { core, versions: Cache::new(VERSIONS_IN_MEMORY) }
    }

    pub async fn current(&self) -> Result<Arc<G::Settings>> {
        self.version(self.current_version().await?).await
    }

    /// The shipped settings are stored when first needed, so that an upgrade changes no match.
    pub(crate) async fn current_version(&self) -> Result<Id> {
        retrying(|| async {
            let mut commit = Commit::default();
            match self.core.store.read_for(&mut commit, Table::CurrentSettings.with(G::KIND)).await? {
                Some(version) => Ok(version),
                None => self.put_in_force(commit, &G::shipped_settings()).await,
            }
        })
        .await
    }

    pub(crate) async fn version(&self, version: Id) -> Result<Arc<G::Settings>> {
        if let Some(settings) = self.versions.get(&version) {
            return Ok(settings);
        }
        let stored = self.core.store.read(Table::Settings.with((G::KIND, version))).await?;
        let settings =
            Arc::new(stored.ok_or_else(|| StoreError::Damaged(format!("settings {version} are missing")))?);
        self.versions.insert(version, Arc::clone(&settings));
        Ok(settings)
    }

    /// Puts in force what `change` makes of the current settings.
    pub async fn change(
        &self,
        by: &Administrator,
        change: impl Fn(&G::Settings) -> std::result::Result<G::Settings, G::Refusal>,
    ) -> Result<G::Settings> {
        retrying(|| async {
            let current = self.current_version().await?;
            let changed = change(&*self.version(current).await?).map_err(Error::refused)?;
            let mut commit = Commit::default();
            commit.expect(Table::CurrentSettings.with(G::KIND), Some(encode(&current)));
            self.core.audit(&mut commit, Some(by), Action::SettingsChanged(G::KIND));
            self.put_in_force(commit, &changed).await?;
            Ok(changed)
        })
        .await
    }

    async fn put_in_force(&self, mut commit: Commit, settings: &G::Settings) -> Result<Id> {
        let version = self.core.world.id();
        let key = Table::Settings.with((G::KIND, version));
        commit.expect(key, None);
        commit.put(key, encode(settings));
        commit.put(Table::CurrentSettings.with(G::KIND), encode(&version));
        self.core.commit(commit).await?;
        Ok(version)
    }
}

impl<G: SettingsFile> Settings<G> {
    /// Replaces the settings with a file's, or changes nothing.
    pub async fn load_file(&self, by: &Administrator, file: &[u8]) -> Result<Loaded<G::Settings>> {
        let loaded = upload::read(file, G::read).await?;
        retrying(|| {
            let mut commit = Commit::default();
            self.core.audit(&mut commit, Some(by), Action::FileLoaded(G::KIND));
            self.put_in_force(commit, &loaded.value)
        })
        .await?;
        Ok(loaded)
    }
}
