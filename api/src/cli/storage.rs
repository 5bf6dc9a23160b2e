use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};
use directories::ProjectDirs;
use recreo_domain::{Recreo, World, store::SledStore};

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
        let store = SledStore::open(&self.folder()?)?;
        Ok(Recreo::open(Arc::new(store), Arc::new(World::real())).await?)
    }

    /// For maintenance, which must not take a misspelt folder for an empty server.
    pub async fn open(&self) -> anyhow::Result<Recreo> {
        let folder = self.folder()?;
        ensure!(
            SledStore::exists(&folder),
            "There is no Recreo data in {}: name its folder with --data.",
            folder.display()
        );
        self.open_or_create().await
    }
}
