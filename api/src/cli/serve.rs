use std::net::{Ipv4Addr, SocketAddr};

use anyhow::anyhow;
use recreo_domain::accounts::{FIRST_ADMINISTRATOR, Password};

use super::{ADMIN_PASSWORD, Storage, logging::Logging};
use crate::{Config, Server};

#[derive(clap::Args)]
#[command(
    after_help = "The first start creates the account `admin`, with the password in RECREO_ADMIN_PASSWORD or else a random one."
)]
pub struct Serve {
    #[command(flatten)]
    config: Config,
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    logging: Logging,
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        let _log = self.logging.start();
        let stop = stop_signal()?;
        let password = std::env::var(ADMIN_PASSWORD).ok().filter(|password| !password.is_empty());
        let password = password.map(|password| password.parse::<Password>()).transpose();
        let password = password.map_err(|denial| anyhow!("{ADMIN_PASSWORD} will not do. {denial}"))?;

        let listener = self.config.bind()?;
        let recreo = self.storage.open_or_create().await?;
        let public_url = self.config.public_url.clone();
        let server = Server::new(self.config, listener, recreo, password.as_ref()).await?;
        greet(server.address()?, public_url, &self.storage.place()?, server.generated_password.as_ref());
        tokio::spawn(return_free_memory());
        server.run(stop).await?;
        tracing::info!("stopped");
        Ok(())
    }
}

/// The allocator gives memory back only while it is in use, so an idle server would keep the 19 MiB of
/// its last password hash for good.
async fn return_free_memory() {
    loop {
        tokio::time::sleep(std::time::Duration::from_secs(3)).await;
        mimalloc::collect(true);
    }
}

fn greet(address: SocketAddr, public_url: Option<String>, place: &str, password: Option<&Password>) {
    let local =
        if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address };
    let url = public_url.unwrap_or_else(|| format!("http://{local}"));
    println!("Recreo {} is listening on {address}\n", env!("CARGO_PKG_VERSION"));
    println!("  Play   {url}/\n  Docs   {url}/docs/\n  Data   {place}\n");
    if let Some(password) = password {
        println!("Sign in as {FIRST_ADMINISTRATOR} with the password {}", password.reveal());
        println!("It is shown only this once. If you lose it, run `recreo reset-admin`.\n");
    }
    if address.ip().is_loopback() {
        println!(
            "Only this computer can connect. To let others in, add --listen 0.0.0.0:{}\n",
            address.port()
        );
    }
}

/// Listens from the moment it is called, so a signal during start-up also stops the server cleanly.
#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
