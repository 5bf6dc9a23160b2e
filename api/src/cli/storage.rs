use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};
use directories::ProjectDirs;
use recreo_domain::{
    Recreo, World,
    store::{SledStore, Store},
};

/// Where the data is.
#[derive(clap::Args)]
pub struct Storage {
    /// The data folder [default: `recreo` in the user's data folder]
    #[arg(long, env = "RECREO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Storage {
    pub fn folder(&self) -> anyhow::Result<PathBuf> {
        let users_own = || Some(ProjectDirs::from("", "", "recreo")?.data_dir().to_owned());
        self.data.clone().or_else(users_own).context("This user has no data folder: choose one with --data.")
    }

    pub async fn open_or_create(&self) -> anyhow::Result<Recreo> {
        Ok(Recreo::open(self.store_or_create().await?, Arc::new(World::real())).await?)
    }

    #[expect(clippy::unused_async)]
    pub async fn store_or_create(&self) -> anyhow::Result<Arc<dyn Store>> {
        Ok(Arc::new(SledStore::open(&self.folder()?)?))
    }

    /// For maintenance, which must not take a misspelt folder for an empty server.
    pub async fn store(&self) -> anyhow::Result<Arc<dyn Store>> {
        let folder = self.folder()?;
        ensure!(
            SledStore::exists(&folder),
            "There is no Recreo data in {}: name its folder with --data.",
            folder.display()
        );
        self.store_or_create().await
    }
}
