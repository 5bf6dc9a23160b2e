//! The `recreo` command.

mod logging;
mod maintenance;
mod serve;
mod storage;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::{serve::Serve, storage::Storage};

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
    /// Make profiles, rankings and lists anew from the matches' events
    Rebuild(Storage),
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
            Command::Rebuild(storage) => maintenance::rebuild(&storage).await,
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
