//! The `recreo` command.

mod backup;
mod log_buffer;
mod logging;
mod maintenance;
mod progress;
mod serve;
mod storage;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};
use recreo_openapi::Client;

use self::{
    backup::{Backup, Restore},
    serve::Serve,
    storage::Storage,
};
use crate::server::DEFAULT_LISTEN;

/// It has no flag, as other users of the computer can read a command line.
const ADMIN_PASSWORD: &str = "RECREO_ADMIN_PASSWORD";

/// A self-hosted game server: Lingo, a Pokémon obstacle race and a real-time duel.
#[derive(Parser)]
#[command(name = "recreo", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server. Plain `recreo` does the same
    Serve(Serve),
    /// Print a new password for `admin`, for an owner who is locked out
    ResetAdmin(Storage),
    /// Write all the data to one file. With --url, the server keeps running
    Backup(Backup),
    /// Fill an empty data folder or database from a backup
    Restore(Restore),
    /// Replay every match, and check profiles, rankings and lists against them
    Verify(Storage),
    /// Make profiles, rankings and lists anew from the matches' events
    Rebuild(Storage),
    /// Succeed if the server on this computer is ready, as a container's health check needs
    Ready {
        /// The address that it listens on
        #[arg(long, env = "RECREO_LISTEN", default_value = DEFAULT_LISTEN, value_name = "ADDR")]
        listen: String,
    },
    /// Print the script that completes `recreo` in a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let Cli { command, serve } = Cli::parse();
    // Whatever this process writes is for its owner alone.
    #[cfg(unix)]
    nix::sys::stat::umask(nix::sys::stat::Mode::from_bits_truncate(0o077));

    let outcome = actix_web::rt::System::new().block_on(async {
        match command.unwrap_or(Command::Serve(serve)) {
            Command::Serve(serve) => serve.run().await,
            Command::ResetAdmin(storage) => maintenance::reset_admin(&storage).await,
            Command::Backup(backup) => unless_stopped(backup.run()).await,
            Command::Restore(restore) => restore.run().await,
            Command::Verify(storage) => unless_stopped(maintenance::verify(&storage)).await,
            Command::Rebuild(storage) => maintenance::rebuild(&storage).await,
            Command::Ready { listen } => check_ready(&listen).await,
            Command::Completions { shell } => print_completions(shell),
        }
    });
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// On Ctrl+C the job is dropped, and its temporary files go with it.
async fn unless_stopped(job: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::select! {
        outcome = job => outcome,
        () = serve::stop_signal()? => anyhow::bail!("Stopped before the end. Nothing was changed."),
    }
}

async fn check_ready(listen: &str) -> anyhow::Result<()> {
    Client::new(&format!("http://{listen}"))?.ready().await?;
    println!("Recreo is ready.");
    Ok(())
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "recreo", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
