//! Makes the read models from the logs alone.

use futures_util::{FutureExt, future::BoxFuture};
use recreo_games::{Game, GameKind, GameVisitor, Id, Status, for_each_game};

use super::{Progress, Stage, mark::Mark};
use crate::{
    Result, World,
    format::require_known_format,
    matches::Match,
    standings::credit,
    store::{Commit, Source, Store, StoreError},
    tables::{Batches, KeyPart, Table},
};

/// Makes every read model anew, and says from how many matches. Nothing else in this process may use
/// the store meanwhile, and other nodes are kept out. If it is interrupted, the next start does it
/// again.
pub async fn rebuild(store: &dyn Store, world: &World, progress: Progress<'_>) -> Result<usize> {
    require_known_format(store).await?;
    set_alone(store, true).await?;
    let mark = Mark::set(store, world, Table::Rebuilding, Commit::default()).await?;
    for table in Table::READ_MODELS {
        mark.clear(table.key(), progress).await?;
    }
    let matches = derive(store, &mark, progress).await?;
    mark.remove().await?;
    set_alone(store, false).await?;
    Ok(matches)
}

async fn set_alone(store: &dyn Store, is_alone: bool) -> Result<()> {
    let Some(cluster) = store.cluster() else { return Ok(()) };
    Ok(cluster.set_alone(is_alone).await?)
}

pub async fn finish_rebuild(store: &dyn Store, world: &World) -> Result<()> {
    if store.get(Table::Rebuilding.key()).await?.is_some() {
        tracing::warn!("a rebuild was interrupted, and is being done again");
        rebuild(store, world, &|_, _| {}).await?;
    }
    Ok(())
}

/// Gives the marked store, which has no read models, those that follow from the source's logs.
pub(super) async fn derive(source: &dyn Source, target: &Mark<'_>, progress: Progress<'_>) -> Result<usize> {
    let mut jobs = Jobs { source, target, progress, one_for_each_game: Vec::new() };
    for_each_game(&mut jobs);
    let mut matches = 0;
    for job in jobs.one_for_each_game {
        matches += job.await?;
    }
    Ok(matches)
}

struct Jobs<'a> {
    source: &'a dyn Source,
    target: &'a Mark<'a>,
    progress: Progress<'a>,
    one_for_each_game: Vec<BoxFuture<'a, Result<usize>>>,
}

impl GameVisitor for Jobs<'_> {
    fn visit<G: Game>(&mut self) {
        self.one_for_each_game.push(derive_game::<G>(self.source, self.target, self.progress).boxed());
    }
}

async fn derive_game<G: Game>(
    source: &dyn Source,
    target: &Mark<'_>,
    progress: Progress<'_>,
) -> Result<usize> {
    let (mut logs, mut matches) = (Batches::new(source, Table::Log.with(G::KIND)), 0);
    while let Some(batch) = logs.next().await? {
        let (mut commit, mut finished) = (Commit::default(), Vec::new());
        for (key, log) in &batch {
            let (_, id) = <(GameKind, Id)>::parse(key)?;
            let folded = Match::<G>::fold(id, log, u64::MAX)
                .map_err(|_| StoreError::Damaged(format!("the {} match {id} cannot be replayed", G::KIND)))?;
            folded.summary.insert(&mut commit);
            finished.extend((folded.summary.status == Status::Finished).then_some(folded));
        }
        credit(target.store(), &finished, &mut commit).await?;
        target.commit(commit).await?;
        matches += batch.len();
        progress(Stage::Replaying, batch.len());
    }
    Ok(matches)
}
