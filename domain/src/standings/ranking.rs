//! Lingo's ranking, kept sorted in memory so that a page at any depth costs the same.

use std::{cmp::Reverse, collections::BTreeMap, ops::Bound, sync::Arc};

use foldhash::HashMap;
use recreo_games::lingo::Tally;

use crate::{
    Page, Paging, Result,
    accounts::{Account, AccountId, Role},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Most wins first, then most points, then by name.
    Wins,
    Name,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The position by wins, counted from 1, whichever the order of the list.
    pub rank: usize,
    pub username: String,
    pub tally: Tally,
}

#[derive(Default)]
pub struct Ranking {
    players: HashMap<AccountId, Player>,
    /// Active players only. This tree counts, so it finds a rank in logarithmic time.
    by_wins: indexset::BTreeSet<Place>,
    by_name: BTreeMap<Arc<str>, AccountId>,
}

#[derive(Default)]
struct Player {
    tally: Tally,
    /// None while the account is not ranked.
    name: Option<Name>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    /// The first bytes of `order`. They settle most comparisons with no pointer followed.
    start: u64,
    order: Arc<str>,
    shown: Arc<str>,
}

impl Name {
    fn new(order: &str, shown: &str) -> Self {
        let start = std::array::from_fn(|at| order.as_bytes().get(at).copied().unwrap_or(0));
        Self { start: u64::from_be_bytes(start), order: order.into(), shown: shown.into() }
    }
}

/// The fields are in the order that ranks; names are unique, so the last two never decide.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    won: Reverse<u32>,
    points: Reverse<i64>,
    name: Name,
    drawn: u32,
    lost: u32,
}

impl Player {
    fn place(&self) -> Option<Place> {
        let Tally { won, drawn, lost, points } = self.tally;
        Some(Place { won: Reverse(won), points: Reverse(points), name: self.name.clone()?, drawn, lost })
    }
}

impl Place {
    fn standing(&self, index: usize) -> Standing {
        let tally = Tally { won: self.won.0, drawn: self.drawn, lost: self.lost, points: self.points.0 };
        Standing { rank: index + 1, username: (*self.name.shown).to_owned(), tally }
    }
}

impl Ranking {
    pub fn put_account(&mut self, account: &Account) {
        let is_ranked = account.is_active(Role::Player);
        let before = self.players.get(&account.id).and_then(|player| player.name.as_ref());
        let name = match (before, is_ranked) {
            (None, true) => {
                let name = Name::new(&account.username.order(), account.username.as_str());
                self.by_name.insert(name.order.clone(), account.id);
                Some(name)
            }
            (Some(name), false) => {
                self.by_name.remove(&name.order);
                None
            }
            _ => return,
        };
        self.change(account.id, |player| player.name = name);
    }

    pub fn put_tally(&mut self, id: AccountId, tally: Tally) {
        self.change(id, |player| player.tally = tally);
    }

    fn change(&mut self, id: AccountId, change: impl FnOnce(&mut Player)) {
        let player = self.players.entry(id).or_default();
        if let Some(place) = player.place() {
            self.by_wins.remove(&place);
        }
        change(player);
        if let Some(place) = player.place() {
            self.by_wins.insert(place);
        }
    }

    pub fn of(&self, id: AccountId) -> (Tally, Option<usize>) {
        let Some(player) = self.players.get(&id) else { return Default::default() };
        (player.tally, player.place().map(|place| self.by_wins.rank(&place) + 1))
    }

    pub fn page(&self, order: Order, paging: &Paging) -> Result<Page<Standing>> {
        Ok(match order {
            Order::Wins => {
                let start = paging.after()?.map_or(0, |(won, points, order): (u32, i64, String)| {
                    // No name has a NUL at its end, so this sorts straight after the cursor's player.
                    let name = Name::new(&format!("{order}\0"), "");
                    self.by_wins.rank(&Place {
                        won: Reverse(won),
                        points: Reverse(points),
                        name,
                        ..Place::default()
                    })
                });
                let places = (start < self.by_wins.len()).then(|| self.by_wins.range_idx(start..));
                let page = paging.page((start..).zip(places.into_iter().flatten()), |(_, place)| {
                    (place.won.0, place.points.0, (*place.name.order).to_owned())
                });
                page.map(|(index, place)| place.standing(index))
            }
            Order::Name => {
                let after: Option<String> = paging.after()?;
                let start = after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
                let ids = self.by_name.range::<str, _>((start, Bound::Unbounded)).map(|(_, id)| id);
                let places = ids.filter_map(|id| self.players.get(id)?.place());
                let page = paging.page(places, |place| (*place.name.order).to_owned());
                page.map(|place| place.standing(self.by_wins.rank(&place)))
            }
        })
    }
}
