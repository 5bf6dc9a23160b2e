//! The subcommands, for scripts.

mod matches;
mod output;
mod settings_file;
mod users;

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use clap::Subcommand;
use recreo_openapi::{
    Client,
    games::{lingo::Lingo, race::Race},
};
use recreo_tui_kit::cli::Completions;

use self::output::Output;

pub const AFTER_HELP: &str = "\
A subcommand signs in with the password in RECREO_ADMIN_PASSWORD, or else asks for it.

Exit codes: 0 done; 1 refused, or a file could not be read or written; 2 bad usage; 3 the server does not answer.";

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Remote(Remote),
    /// Print the completion script for a shell
    Completions(Completions),
}

#[derive(Subcommand)]
pub enum Remote {
    /// Add, list, import and remove users
    #[command(subcommand)]
    Users(users::Command),
    /// List matches, and show one
    #[command(subcommand)]
    Matches(matches::Command),
    /// Load or export Lingo's configuration file
    #[command(subcommand)]
    Config(settings_file::Command),
    /// Load or export the race's roster
    #[command(subcommand)]
    Roster(settings_file::Command),
}

impl Command {
    pub async fn run(self, client: &Client, username: &str, json: bool) -> Result<()> {
        let command = match self {
            Self::Completions(completions) => return Ok(completions.print::<crate::Cli>()?),
            Self::Remote(command) => command,
        };
        let output = Output { json };
        command.run(client, username, output).await.map_err(|error| output.failure(error))
    }
}

impl Remote {
    async fn run(self, client: &Client, username: &str, output: Output) -> Result<()> {
        let client = client.sign_in(username, &password(username)?).await?;
        let outcome = match self {
            Self::Users(command) => command.run(&client, output).await,
            Self::Matches(command) => command.run(&client, output).await,
            Self::Config(command) => command.run::<Lingo>(&client, output).await,
            Self::Roster(command) => command.run::<Race>(&client, output).await,
        };
        _ = client.sign_out().await;
        outcome
    }
}

fn password(username: &str) -> Result<String> {
    const MISSING: &str = "Put the administrator's password in RECREO_ADMIN_PASSWORD";
    match std::env::var("RECREO_ADMIN_PASSWORD") {
        Ok(password) => Ok(password),
        Err(_) if io::stderr().is_terminal() => {
            rpassword::prompt_password(format!("Password for {username}: ")).context(MISSING)
        }
        Err(error) => Err(error).context(MISSING),
    }
}
