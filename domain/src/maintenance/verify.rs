//! Checks that rebuilt equals live, by rebuilding somewhere else and comparing.

use std::pin::pin;

use futures_util::TryStreamExt;
use recreo_games::{GameKind, Id};

use super::{Progress, Stage, mark::Mark, rebuild::derive};
use crate::{
    Result, World,
    format::require_known_format,
    store::{Commit, Key, Store},
    tables::{Batches, KeyPart, Table},
};

const MOST_EXAMPLES: usize = 20;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Findings {
    pub matches: usize,
    /// How many entries of the read models are not what the logs say.
    pub faults: usize,
    /// The first few of them, in words.
    pub examples: Vec<String>,
}

/// Only reads the store, which may be in use. `scratch` must be empty.
pub async fn verify(
    store: &dyn Store,
    scratch: &dyn Store,
    world: &World,
    progress: Progress<'_>,
) -> Result<Findings> {
    require_known_format(store).await?;
    let snapshot = store.snapshot().await?;
    let target = Mark::set(scratch, world, Table::Rebuilding, Commit::default()).await?;
    let mut findings =
        Findings { matches: derive(&*snapshot, &target, progress).await?, ..Findings::default() };

    for table in Table::READ_MODELS {
        let mut stored = pin!(Batches::new(&*snapshot, table.key()).entries());
        let mut derived = pin!(Batches::new(scratch, table.key()).entries());
        let (mut found, mut right) = (stored.try_next().await?, derived.try_next().await?);
        while let Some(key) = [&found, &right].into_iter().flatten().map(|&(key, _)| key).min() {
            match (found.take_if(|(at, _)| *at == key), right.take_if(|(at, _)| *at == key)) {
                (None, _) => findings.note(table, key, "is missing"),
                (_, None) => findings.note(table, key, "should not be there"),
                (found, right) if found != right => findings.note(table, key, "is wrong"),
                _ => {}
            }
            if found.is_none() {
                found = stored.try_next().await?;
            }
            if right.is_none() {
                right = derived.try_next().await?;
            }
            progress(Stage::Comparing, 1);
        }
    }
    Ok(findings)
}

impl Findings {
    fn note(&mut self, table: Table, key: Key, fault: &str) {
        self.faults += 1;
        if self.examples.len() < MOST_EXAMPLES {
            self.examples.push(match (table, <(GameKind, Id)>::parse(&key)) {
                (Table::Summary, Ok((game, id))) => format!("The summary of the {game} match {id} {fault}."),
                _ => format!("{table:?} entry {key:?} {fault}."),
            });
        }
    }
}
