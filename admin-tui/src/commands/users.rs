use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use clap::{Subcommand, builder::FalseyValueParser};
use itertools::Itertools;
use recreo_openapi::{Client, Import, NewUser, Role, User};
use serde_json::json;

use super::Output;
use crate::files::{self, NewFile};

#[derive(Subcommand)]
pub enum Command {
    /// Add a user, and print the generated password
    Add {
        username: String,
        /// `player` or `admin`
        #[arg(long, env = "RECREO_ROLE", default_value = "player")]
        role: Role,
        /// Read the new user's password from standard input instead
        #[arg(long, env = "RECREO_PASSWORD_STDIN", value_parser = FalseyValueParser::new())]
        password_stdin: bool,
    },
    /// List users: name, role, state, and when each was added
    List {
        /// Only the names that begin with this
        #[arg(long, env = "RECREO_SEARCH")]
        search: Option<String>,
        /// At most this many [default: all]
        #[arg(long, env = "RECREO_LIMIT")]
        limit: Option<usize>,
    },
    /// Add the users of a class list: a username and an optional password on each line
    Import {
        file: PathBuf,
        /// Show what it would do, and change nothing
        #[arg(long, env = "RECREO_DRY_RUN", value_parser = FalseyValueParser::new())]
        dry_run: bool,
        /// Save the generated passwords in this new file, which only you can read, instead of printing them
        #[arg(long, value_name = "FILE", env = "RECREO_PASSWORDS")]
        passwords: Option<PathBuf>,
    },
    /// Remove a user, for good
    Remove {
        username: String,
        /// Do not ask first
        #[arg(long, short, env = "RECREO_YES", value_parser = FalseyValueParser::new())]
        yes: bool,
    },
}

impl Command {
    pub async fn run(self, client: &Client, output: Output) -> Result<()> {
        match self {
            Self::Add { username, role, password_stdin } => {
                let password = password_stdin.then(read_password).transpose()?;
                let saved = client.add_user(&NewUser { username, password, role: Some(role) }).await?;
                let password =
                    saved.password.as_ref().map(|password| format!(" with the password {password}"));
                output.print(&saved, format!("Added {}{}", saved.user.username, password.unwrap_or_default()))
            }
            Self::List { search, limit } => {
                let search = search.unwrap_or_default();
                output.list(limit, async |page| client.users(&search, page).await, cells).await
            }
            Self::Import { file, dry_run, passwords } => {
                let (file, passwords) = (files::read(&file)?, passwords.filter(|_| !dry_run));
                let passwords = passwords.as_deref().map(NewFile::create).transpose()?;
                let mut import = client.import_users(&file, dry_run).await?;
                // If they cannot be saved, they are printed: they cannot be read again.
                let saved = passwords.map(|file| file.write_passwords(&import.created)).transpose();
                if let Ok(Some(_)) = saved {
                    import.created.iter_mut().for_each(|user| user.password = None);
                }
                output.warn(&import.warnings);
                output.print(&import, describe(&import))?;
                saved.map(drop)
            }
            Self::Remove { username, yes } => {
                ensure!(
                    yes || is_confirmed(&username)?,
                    "Nobody was removed. To remove without being asked, add --yes."
                );
                client.remove_user(&username).await?;
                output.print(&json!({"removed": username}), format!("Removed {username}"))
            }
        }
    }
}

fn cells(user: &User) -> [String; 4] {
    let state = if user.suspended { "suspended" } else { "active" };
    [user.username.clone(), user.role.to_string(), state.to_owned(), user.created_at.to_string()]
}

fn describe(import: &Import) -> String {
    let (add, skip) = if import.dry_run { ("Would add", "Would skip") } else { ("Added", "Skipped") };
    let added = import.created.iter().map(|user| match &user.password {
        Some(password) => format!("{add} {} with the password {password}", user.username),
        None => format!("{add} {}", user.username),
    });
    added.chain(import.skipped.iter().map(|name| format!("{skip} {name}, who exists already"))).join("\n")
}

fn read_password() -> io::Result<String> {
    if io::stdin().is_terminal() {
        rpassword::prompt_password("The new user's password: ")
    } else {
        read_line()
    }
}

fn is_confirmed(username: &str) -> io::Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("Remove {username}? This cannot be undone. [y/N] ");
    Ok(matches!(read_line()?.trim().to_lowercase().as_str(), "y" | "yes"))
}

fn read_line() -> io::Result<String> {
    io::stdin().lines().next().unwrap_or_else(|| Ok(String::new()))
}
