//! `recreo-play`: Recreo's three games in a terminal. It draws the server's views, and holds no rules.

mod errand;
mod games;
mod guests;
mod sharing;
mod tabs;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Context;
use clap::{Parser, Subcommand, ValueEnum};
use directories::ProjectDirs;
use recreo_openapi::Client;
use recreo_tui_kit::{Program, Shell, cli, messages::Catalogue};

use crate::guests::Guests;

/// Play Lingo, the race and the duel on a Recreo server
#[derive(Parser)]
#[command(name = "recreo-play", version)]
struct Cli {
    #[command(flatten)]
    server: cli::Server,
    /// The language to start in; F2 changes it [default: the locale's]
    #[arg(long, env = "RECREO_LANGUAGE")]
    language: Option<Language>,
    /// Where guest matches are remembered, so that they can be resumed [default: in your own folders]
    #[arg(long, value_name = "DIR", env = "RECREO_GUEST_MATCHES")]
    guest_matches: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print the completion script for a shell
    Completions(cli::Completions),
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    En,
    Es,
}

impl Language {
    /// The first of the user's languages that the client speaks.
    fn of_locale() -> Self {
        let spoken = |locale: String| Self::from_str(locale.split('-').next()?, true).ok();
        sys_locale::get_locales().find_map(spoken).unwrap_or(Self::En)
    }
}

pub fn main() -> ExitCode {
    let Cli { server, language, guest_matches, command } = Cli::parse();
    cli::main(async {
        if let Some(Command::Completions(completions)) = command {
            return Ok(completions.print::<Cli>()?);
        }
        let folder = guest_matches
            .or_else(default_folder)
            .context("There is no home folder. Give --guest-matches.")?;
        let shell = client(server.client, language.unwrap_or_else(Language::of_locale), folder)?;
        Ok(recreo_tui_kit::run(shell).await?)
    })
}

fn default_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "recreo-play")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned())
}

/// The client, open on the three games.
pub fn client(client: Client, language: Language, guest_matches: PathBuf) -> serde_json::Result<Shell> {
    let mut languages = vec![
        Catalogue::parse(include_str!("../messages/en.json"))?,
        Catalogue::parse(include_str!("../messages/es.json"))?,
    ];
    languages.rotate_left(language as usize);
    let guests = Guests::new(guest_matches, client.url());
    Ok(Shell::new(Program { languages, tabs: Box::new(move |cx| tabs::all(&guests, cx)) }, client))
}
