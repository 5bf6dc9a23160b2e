use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};
use indicatif::HumanBytes;
use recreo_domain::{
    World,
    accounts::FIRST_ADMINISTRATOR,
    maintenance::{self, BackupReader},
    store::StoreError,
};
use recreo_openapi::Client;
use tempfile::NamedTempFile;

use super::{ADMIN_PASSWORD, Storage, progress};

const PATIENCE: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
#[command(
    after_help = "With --url, the password is the one in RECREO_ADMIN_PASSWORD, or else it is asked for."
)]
pub struct Backup {
    /// The file to create
    file: PathBuf,
    /// Back up the running server at this address, and not a stopped one's data
    #[arg(long, env = "RECREO_BACKUP_URL")]
    url: Option<String>,
    /// With --url: the administrator to sign in as
    #[arg(long, env = "RECREO_BACKUP_USER", default_value = FIRST_ADMINISTRATOR, value_name = "NAME")]
    user: String,
    #[command(flatten)]
    storage: Storage,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A file that `recreo backup` made
    file: PathBuf,
    #[command(flatten)]
    storage: Storage,
}

impl Backup {
    /// The file gets its name only once it is whole, checked and durable.
    pub async fn run(self) -> anyhow::Result<()> {
        let name = self.file.display();
        ensure!(
            !self.file.exists(),
            "{name} exists already, and a backup replaces nothing: choose another name."
        );
        let cannot_write = |cause: io::Error| anyhow!("Cannot write {name} ({}).", cause.kind());
        let path = std::path::absolute(&self.file).map_err(cannot_write)?;
        let folder = path.parent().unwrap_or(&path);
        ensure!(folder.is_dir(), "There is no folder {}: create it first.", folder.display());
        let mut partial = NamedTempFile::with_prefix_in(".recreo-backup-", folder).map_err(cannot_write)?;

        let bar = progress::bytes_so_far("Backing up");
        let write = |piece: &[u8]| bar.wrap_write(&mut partial).write_all(piece).map_err(cannot_write);
        match &self.url {
            Some(url) => download(url, &self.user, write).await?,
            None => copy(&self.storage, write).await?,
        }
        let size = HumanBytes(bar.position());
        drop(bar);

        open(partial.path(), "Checking")?.check()?;
        partial.as_file().sync_all().map_err(cannot_write)?;
        partial.persist_noclobber(&path).map_err(|failure| cannot_write(failure.error))?;
        // Only Unix can open a folder as a file.
        if cfg!(unix) {
            File::open(folder).and_then(|folder| folder.sync_all()).map_err(cannot_write)?;
        }
        println!("Wrote {name} ({size}). It holds password hashes and the signing key: keep it private.");
        Ok(())
    }
}

impl Restore {
    /// The whole file is checked first, so a bad one touches nothing.
    pub async fn run(self) -> anyhow::Result<()> {
        open(&self.file, "Checking")?.check()?;
        let store = self.storage.store_or_create().await?;
        let backup = open(&self.file, "Restoring")?;
        let taken_at = backup.taken_at;
        maintenance::restore(&*store, &World::real(), backup).await?;
        println!("Restored the data as it was at {taken_at}.");
        Ok(())
    }
}

async fn copy(storage: &Storage, mut write: impl FnMut(&[u8]) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let store = storage.store().await.map_err(|error| match error.downcast_ref() {
        Some(StoreError::Locked(folder)) => {
            anyhow!(
                "A server is using {}. To back it up while it runs, give its address with --url.",
                folder.display()
            )
        }
        _ => error,
    })?;
    let mut backup = maintenance::Backup::of(&*store, World::real().now()).await?;
    while let Some(piece) = backup.next().await? {
        write(&piece)?;
    }
    Ok(())
}

async fn download(
    url: &str,
    user: &str,
    mut write: impl FnMut(&[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let server = Client::new(url)?;
    let admin = patiently(server.sign_in(user, &password_of(user)?)).await?;
    let outcome = async {
        let mut download = patiently(admin.backup()).await?;
        while let Some(piece) = patiently(download.next()).await? {
            write(piece.as_ref())?;
        }
        Ok(())
    };
    let outcome = outcome.await;
    // If this fails, the sign-in ends by itself later.
    _ = patiently(admin.sign_out()).await;
    outcome
}

/// A scheduled backup must end, one way or the other.
async fn patiently<T>(request: impl Future<Output = recreo_openapi::Result<T>>) -> anyhow::Result<T> {
    Ok(tokio::time::timeout(PATIENCE, request).await.context("The server has stopped answering.")??)
}

fn password_of(user: &str) -> anyhow::Result<String> {
    if let Some(password) = std::env::var(ADMIN_PASSWORD).ok().filter(|password| !password.is_empty()) {
        return Ok(password);
    }
    ensure!(io::stdin().is_terminal(), "Put the password of {user} in {ADMIN_PASSWORD}.");
    Ok(rpassword::prompt_password(format!("Password of {user}: "))?)
}

fn open(path: &Path, doing: &'static str) -> anyhow::Result<BackupReader<impl io::Read>> {
    let cannot_read = |cause: io::Error| anyhow!("Cannot read {}: {cause}.", path.display());
    let file = File::open(path).map_err(cannot_read)?;
    let about = file.metadata().map_err(cannot_read)?;
    // It is read twice, which a pipe would not allow.
    ensure!(about.is_file(), "{} is not a file.", path.display());
    Ok(BackupReader::open(progress::bytes_of(about.len(), doing).wrap_read(file))?)
}
