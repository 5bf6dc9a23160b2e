//! The files that an administrator loads and saves.

use std::{
    borrow::Cow,
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use recreo_openapi::ImportedUser;

/// Far above anything that the server takes: it only keeps a wrong path from filling the memory.
const LARGEST: u64 = 16 << 20;

/// A path as it was typed or dragged into the console, where no shell has read it.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['\'', '"']);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
        .with_context(|| format!("Cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= LARGEST, "{} is larger than {} MiB.", path.display(), LARGEST >> 20);
    Ok(bytes)
}

/// A file that did not exist and that only its owner can read. It is made before what it is to hold
/// is asked for, and removed again if that never comes.
pub struct NewFile {
    file: File,
    path: PathBuf,
    is_written: bool,
}

impl NewFile {
    pub fn create(path: &Path) -> Result<Self> {
        let file = recreo_tui_kit::files::private().create_new(true).open(path);
        let file = file.with_context(|| format!("Cannot create {}", path.display()))?;
        Ok(Self { file, path: std::path::absolute(path)?, is_written: false })
    }

    /// Gives the file's whole path.
    pub fn write(mut self, bytes: &[u8]) -> Result<PathBuf> {
        let written = self.file.write_all(bytes).and_then(|()| self.file.sync_all());
        written.with_context(|| format!("Cannot write {}", self.path.display()))?;
        self.is_written = true;
        Ok(self.path.clone())
    }

    /// Writes the generated passwords as a class list, marked as UTF-8 for spreadsheets.
    pub fn write_passwords(self, users: &[ImportedUser]) -> Result<PathBuf> {
        let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
        table.write_record(["username", "password"])?;
        for (username, password) in passwords(users) {
            table.write_record([inert(username).as_ref(), &inert(password)])?;
        }
        self.write(&table.into_inner()?)
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        if !self.is_written {
            _ = std::fs::remove_file(&self.path);
        }
    }
}

/// The users whose passwords the server generated, with those.
pub fn passwords(users: &[ImportedUser]) -> impl Iterator<Item = (&str, &str)> {
    users.iter().filter_map(|user| Some((user.username.as_str(), user.password.as_deref()?)))
}

/// A cell that a spreadsheet will not run as a formula.
fn inert(cell: &str) -> Cow<'_, str> {
    if cell.starts_with(char::is_alphanumeric) { cell.into() } else { format!("'{cell}").into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_saved_cell_can_run_as_a_formula() {
        let folder = tempfile::tempdir().unwrap();
        let users =
            [("=1+1", "+a"), ("@b", "-c"), ("\t=d", " =e"), ("Íñigo", "f,=g")].map(|(name, password)| {
                ImportedUser { username: name.into(), generated: true, password: Some(password.into()) }
            });
        let path =
            NewFile::create(&folder.path().join("saved.csv")).unwrap().write_passwords(&users).unwrap();
        let expected = "\u{feff}username,password\n'=1+1,'+a\n'@b,'-c\n'\t=d,' =e\nÍñigo,\"f,=g\"\n";
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}
