//! The matches that no account lists: a guest's, and every training.
//!
//! Each is a small private file with the match's token, so that two clients at once do not clash.

use std::{
    cmp::Reverse,
    fs,
    io::{self, Write},
    path::PathBuf,
};

use itertools::Itertools;
use recreo_openapi::{MatchSummary, games::Id};
use recreo_tui_kit::{Cx, files, net::Link, t};
use serde::{Deserialize, Serialize};

/// For each server. Beyond these, the oldest are forgotten.
const KEPT: usize = 50;

#[derive(Clone)]
pub struct Guests {
    folder: PathBuf,
    server: String,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    /// A token is only ever sent to the server that gave it.
    server: String,
    token: String,
    summary: MatchSummary,
}

impl Guests {
    pub fn new(folder: PathBuf, server: &str) -> Self {
        Self { folder, server: server.to_owned() }
    }

    /// Newest first, as they were last seen.
    pub fn summaries(&self) -> Vec<MatchSummary> {
        let names = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let ids = names.filter_map(|name| name.to_str()?.strip_suffix(".json")?.parse().ok());
        ids.sorted_by_key(|&id: &Id| Reverse(id)).filter_map(|id| Some(self.read(id)?.summary)).collect()
    }

    /// The way to a match: as its guest if it is one of these, and otherwise as whoever is signed in.
    pub fn link_to(&self, id: Id, cx: &Cx) -> Link {
        self.read(id).map_or_else(|| cx.link.clone(), |kept| Self::link_with(&kept.token, cx))
    }

    pub fn link_with(token: &str, cx: &Cx) -> Link {
        cx.link.as_caller(cx.link.client().with_token(token))
    }

    /// A match that cannot be remembered can still be played, so a failure is only a warning.
    pub fn remember(&self, token: &str, summary: &MatchSummary, cx: &mut Cx) {
        let kept = Kept { server: self.server.clone(), token: token.to_owned(), summary: summary.clone() };
        if let Err(error) = self.write(&kept) {
            cx.warn(t!("tui.not_remembered", cause = error));
        }
        self.summaries().iter().skip(KEPT).for_each(|old| self.forget(old.id));
    }

    /// Keeps the list up to date, if the match is one of these.
    pub fn note(&self, summary: &MatchSummary) {
        if let Some(kept) = self.read(summary.id) {
            _ = self.write(&Kept { summary: summary.clone(), ..kept });
        }
    }

    pub fn forget(&self, id: Id) {
        _ = fs::remove_file(self.path(id));
    }

    fn read(&self, id: Id) -> Option<Kept> {
        serde_json::from_slice(&fs::read(self.path(id)).ok()?)
            .ok()
            .filter(|kept: &Kept| kept.server == self.server)
    }

    fn write(&self, kept: &Kept) -> io::Result<()> {
        let path = self.path(kept.summary.id);
        let draft = path.with_extension("new");
        fs::create_dir_all(&self.folder)?;
        files::private().create(true).truncate(true).open(&draft)?.write_all(&serde_json::to_vec(kept)?)?;
        fs::rename(draft, path)
    }

    fn path(&self, id: Id) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }
}
