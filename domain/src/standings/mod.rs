//! What finished matches add up to: careers, head-to-head figures, sheets and Lingo's ranking.

mod ranking;

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

pub(crate) use ranking::Ranking;
pub use ranking::{Order, Standing};
use recreo_games::{Game, Id, Time, lingo::Tally};

use crate::{
    Page, Paging, Result,
    accounts::AccountId,
    core::Core,
    matches::Match,
    store::{Commit, Key, KeyRange, Store, encode},
    tables::{Descending, KeyPart, Table, decode},
};

pub struct Standings {
    core: Arc<Core>,
}

impl Standings {
    pub(crate) fn new(core: Arc<Core>) -> Self {
        Self { core }
    }

    pub async fn career<G: Game>(&self, player: AccountId) -> Result<G::Career> {
        Ok(self.core.store.read(Table::Career.with((G::KIND, player))).await?.unwrap_or_default())
    }

    /// The player's career in matches against one opponent alone.
    pub async fn rivalry<G: Game>(&self, player: AccountId, opponent: AccountId) -> Result<G::Career> {
        Ok(self.core.store.read(Table::Rivalry.with((G::KIND, player, opponent))).await?.unwrap_or_default())
    }

    /// The player's latest sheets, or those before one of them, each with its match and when that finished.
    pub async fn sheets<G: Game>(
        &self,
        player: AccountId,
        before: Option<(Id, Time)>,
        limit: usize,
    ) -> Result<Vec<(Id, Time, G::Sheet)>> {
        let after = before.map(|(id, time)| sheet_key::<G>(player, time, id));
        let found = self
            .core
            .store
            .scan(KeyRange { prefix: Table::Sheet.with((G::KIND, player)), after }, limit)
            .await?;
        let sheets = found.iter().map(|(key, sheet)| {
            let (_, _, Descending(millis), id) = <([u8; 1], AccountId, _, _)>::parse(key)?;
            Ok((id, Time::from_unix_millis(millis), decode(sheet)?))
        });
        sheets.collect()
    }

    /// The player's Lingo career and, unless they are not ranked, their rank.
    pub fn lingo(&self, player: AccountId) -> (Tally, Option<usize>) {
        self.core.mirror.ranking.read().of(player)
    }

    pub fn ranking(&self, order: Order, paging: &Paging) -> Result<Page<Standing>> {
        self.core.mirror.ranking.read().page(order, paging)
    }
}

fn sheet_key<G: Game>(player: AccountId, finished_at: Time, id: Id) -> Key {
    Table::Sheet.with((G::KIND, player, Descending(finished_at.unix_millis()), id))
}

/// Adds to a commit all that these finished matches change in their players' figures.
pub(crate) async fn credit<G: Game>(
    store: &dyn Store,
    finished: &[Match<G>],
    commit: &mut Commit,
) -> Result<()> {
    let mut careers = BTreeMap::<Key, G::Career>::new();
    for Match { summary, state, .. } in finished {
        for (seat, player) in summary.players() {
            let opponent =
                summary.players().find(|&(other, _)| other != seat).filter(|_| summary.seats.len() == 2);
            let rivalry = opponent.map(|(_, opponent)| Table::Rivalry.with((G::KIND, player, opponent)));
            for key in [Table::Career.with((G::KIND, player))].into_iter().chain(rivalry) {
                let career = match careers.entry(key) {
                    Entry::Occupied(career) => career.into_mut(),
                    Entry::Vacant(place) => {
                        place.insert(store.read_for(commit, key).await?.unwrap_or_default())
                    }
                };
                G::credit(career, state, seat);
            }
            if let (Some(sheet), Some(at)) = (G::sheet(state, seat), summary.ended_at) {
                commit.put(sheet_key::<G>(player, at, summary.id), encode(&sheet));
            }
        }
    }
    careers.into_iter().for_each(|(key, career)| commit.put(key, encode(&career)));
    Ok(())
}
