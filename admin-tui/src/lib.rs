//! `recreo-admin`: the administrator's console, and the same as subcommands for scripts.

mod commands;
mod files;
mod screens;

use std::process::ExitCode;

use clap::Parser;
use recreo_openapi::Client;
use recreo_tui_kit::{Program, Shell, cli, messages::Catalogue};

/// Manage a Recreo server: on a screen, or with a subcommand
#[derive(Parser)]
#[command(name = "recreo-admin", version, after_help = commands::AFTER_HELP)]
struct Cli {
    #[command(flatten)]
    server: cli::Server,
    /// The administrator to sign in as [subcommands' default: admin]
    #[arg(long, value_name = "NAME", env = "RECREO_USER", global = true)]
    user: Option<String>,
    /// Print a subcommand's result as JSON
    #[arg(long, env = "RECREO_JSON", global = true, value_parser = clap::builder::FalseyValueParser::new())]
    json: bool,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

pub fn main() -> ExitCode {
    let Cli { server, user, json, command } = Cli::parse();
    cli::main(async {
        match command {
            Some(command) => {
                english()?.speak();
                command.run(&server.client, user.as_deref().unwrap_or("admin"), json).await
            }
            None => Ok(recreo_tui_kit::run(console(server.client, user.unwrap_or_default())?).await?),
        }
    })
}

/// The console, open on its sign-in form.
pub fn console(client: Client, username: String) -> serde_json::Result<Shell> {
    let tabs = Box::new(move |cx: &mut _| screens::tabs(&username, cx));
    Ok(Shell::new(Program { languages: vec![english()?], tabs }, client))
}

/// The boards' words. An administrator gets each refusal's `detail`, which says more than a player needs.
fn english() -> serde_json::Result<Catalogue> {
    Ok(Catalogue::parse(include_str!("../messages/en.json"))?.without_refusals())
}
