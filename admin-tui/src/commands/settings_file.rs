use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use recreo_openapi::{Client, games::files::SettingsFile};
use serde_json::json;

use super::Output;
use crate::files::{self, NewFile};

#[derive(Subcommand)]
pub enum Command {
    /// Replace what is in force. A file with a bad line changes nothing
    Load { file: PathBuf },
    /// Print what is in force, or save it in a new file
    Export { file: Option<PathBuf> },
}

impl Command {
    pub async fn run<G: SettingsFile>(self, client: &Client, output: Output) -> Result<()> {
        match self {
            Self::Load { file } => {
                let loaded = client.load_file::<G>(&files::read(&file)?).await?;
                output.warn(&loaded.warnings);
                output.print(&loaded, format!("Loaded {}", file.display()))
            }
            Self::Export { file: Some(file) } => {
                let path = NewFile::create(&file)?.write(&client.export_file::<G>().await?)?;
                output.print(&json!({"saved": path.to_string_lossy()}), format!("Saved {}", path.display()))
            }
            Self::Export { file: None } => {
                let text = String::from_utf8(client.export_file::<G>().await?)?;
                output.print(&json!({"text": text}), Vec::from_iter(text.lines()).join("\n"))
            }
        }
    }
}
