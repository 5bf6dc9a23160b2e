//! Commands for a server that is stopped.

use anyhow::{Context, ensure};
use indicatif::HumanCount;
use recreo_domain::{
    Recreo, World,
    accounts::FIRST_ADMINISTRATOR,
    maintenance::{self, Findings},
    store::SledStore,
};
use tempfile::TempDir;

use super::{Storage, progress};

pub async fn reset_admin(storage: &Storage) -> anyhow::Result<()> {
    let accounts = Recreo::open(storage.store().await?, World::real().into()).await?.accounts;
    let password = accounts.generate_password();
    accounts.reset_first_administrator(&password).await?;
    println!("The password of {FIRST_ADMINISTRATOR} is now {}", password.reveal());
    Ok(())
}

pub async fn rebuild(storage: &Storage) -> anyhow::Result<()> {
    let matches = maintenance::rebuild(&*storage.store().await?, &World::real(), &progress::stages()).await?;
    println!("Profiles, rankings and lists have been made anew from {}.", counted(matches));
    Ok(())
}

pub async fn verify(storage: &Storage) -> anyhow::Result<()> {
    let store = storage.store().await?;
    let folder = TempDir::with_prefix("recreo-verify-")
        .context("There is nowhere for temporary files: name a folder in TMPDIR.")?;
    let scratch = SledStore::open(folder.path())?;
    let Findings { matches, faults, examples } =
        maintenance::verify(&*store, &scratch, &World::real(), &progress::stages()).await?;
    ensure!(
        faults == 0,
        "{}\nEntries that differ from the matches' events: {faults}. `recreo rebuild` mends them.",
        examples.join("\n")
    );
    println!("Replayed {}: profiles, rankings and lists all agree.", counted(matches));
    Ok(())
}

fn counted(matches: usize) -> String {
    format!("{} {}", HumanCount(matches as u64), if matches == 1 { "match" } else { "matches" })
}
