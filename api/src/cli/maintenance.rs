//! Commands for a server that is stopped.

use recreo_domain::accounts::FIRST_ADMINISTRATOR;

use super::Storage;

pub async fn reset_admin(storage: &Storage) -> anyhow::Result<()> {
    let accounts = storage.open().await?.accounts;
    let password = accounts.generate_password();
    accounts.reset_first_administrator(&password).await?;
    println!("The password of {FIRST_ADMINISTRATOR} is now {}", password.reveal());
    Ok(())
}

pub async fn rebuild(storage: &Storage) -> anyhow::Result<()> {
    storage.open().await?.rebuild().await?;
    println!("Profiles, rankings and lists have been made anew.");
    Ok(())
}
