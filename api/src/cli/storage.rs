use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};
use directories::ProjectDirs;
use recreo_domain::{
    Recreo, World,
    store::{PostgresStore, SledStore, Store},
};
use url::Url;

/// Where the data is.
#[derive(clap::Args)]
pub struct Storage {
    /// The data folder [default: `recreo` in the user's data folder]
    #[arg(long, env = "RECREO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keeps the data in PostgreSQL, where several nodes can share it, and not in a folder
    #[arg(long, env = "RECREO_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// How far the journal grows before it is archived. The crash tests make it short
    #[arg(long, env = "RECREO_JOURNAL_BYTES", default_value_t = SledStore::JOURNAL_BYTES, hide = true)]
    journal_bytes: usize,
}

impl Storage {
    /// For people to read: it has no password.
    pub fn place(&self) -> anyhow::Result<String> {
        Ok(match self.database()? {
            Some(url) => {
                format!("PostgreSQL at {}", &url[url::Position::BeforeHost..url::Position::AfterPath])
            }
            None => self.folder()?.display().to_string(),
        })
    }

    pub async fn open_or_create(&self) -> anyhow::Result<Recreo> {
        Ok(Recreo::open(self.store_or_create().await?, Arc::new(World::real())).await?)
    }

    pub async fn store_or_create(&self) -> anyhow::Result<Arc<dyn Store>> {
        Ok(match self.database()? {
            Some(url) => Arc::new(PostgresStore::open(url.as_str()).await?),
            None => Arc::new(SledStore::open_archiving_every(&self.folder()?, self.journal_bytes)?),
        })
    }

    /// For maintenance, which must not take a misspelt name for an empty server.
    pub async fn store(&self) -> anyhow::Result<Arc<dyn Store>> {
        let (exists, hint) = match self.database()? {
            Some(url) => {
                (PostgresStore::exists(url.as_str()).await?, "name its database with --database-url")
            }
            None => (SledStore::exists(&self.folder()?), "name its folder with --data"),
        };
        ensure!(exists, "There is no Recreo data in {}: {hint}.", self.place()?);
        self.store_or_create().await
    }

    fn folder(&self) -> anyhow::Result<PathBuf> {
        let users_own = || Some(ProjectDirs::from("", "", "recreo")?.data_dir().to_owned());
        self.data.clone().or_else(users_own).context("This user has no data folder: choose one with --data.")
    }

    /// Not left to clap, which would quote a bad address together with its password.
    fn database(&self) -> anyhow::Result<Option<Url>> {
        let parse = |text| {
            let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "postgres" | "postgresql"));
            url.context("--database-url takes an address such as postgres://user:password@host/database.")
        };
        self.database_url.as_deref().map(parse).transpose()
    }
}
