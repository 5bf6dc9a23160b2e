//! Lists of matches. Each filter is a few ranges of one index, merged, so a page costs the same in
//! a store of any size.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};
use recreo_games::{GameKind, Id, Status};
use strum::VariantArray;

use super::{Described, Summary, log::Holder};
use crate::{
    Denial, Page, Paging, Recreo, Result,
    accounts::{AccountId, Caller, Member},
    core::Core,
    page::cursor,
    store::{Commit, Key, KeyRange},
    tables::{Descending, KeyPart, Table, key_part},
};

/// How many of their own matches a player's search for an opponent goes through for one page.
const MOST_EXAMINED: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub game: Option<GameKind>,
    pub status: Option<Status>,
    pub player: Option<String>,
}

/// Whose list a match is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    /// Every match is under this one or the next.
    Members,
    Guests,
    /// Matches that anyone may join.
    Lobby,
    Player(AccountId),
    Invitee(AccountId),
}

impl Audience {
    fn to_bytes(self) -> [u8; 9] {
        let (tag, account) = match self {
            Self::Members => (0, 0),
            Self::Guests => (1, 0),
            Self::Lobby => (2, 0),
            Self::Player(AccountId(Id(account))) => (3, account),
            Self::Invitee(AccountId(Id(account))) => (4, account),
        };
        let mut bytes = [tag; 9];
        bytes[1..].copy_from_slice(&account.to_be_bytes());
        bytes
    }

    fn from_bytes([tag, account @ ..]: [u8; 9]) -> Option<Self> {
        let account = AccountId(Id(u64::from_be_bytes(account)));
        [Self::Members, Self::Guests, Self::Lobby, Self::Player(account), Self::Invitee(account)]
            .get(usize::from(tag))
            .copied()
    }

    fn of(account: AccountId) -> Vec<Self> {
        vec![Self::Player(account), Self::Invitee(account)]
    }

    /// Whether there can be any such entry, which saves looking.
    fn lists(self, status: Status) -> bool {
        status == Status::Waiting || !matches!(self, Self::Lobby | Self::Invitee(_))
    }
}

key_part!(Audience, Audience::to_bytes, Audience::from_bytes);
key_part!(Status, |status| [status as u8], |[tag]: [u8; 1]| Status::from_repr(tag));

pub type Entry = (Status, Audience, GameKind, Descending);

pub fn keys(summary: &Summary) -> impl Iterator<Item = Key> {
    let everyone = if summary.is_guests() { Audience::Guests } else { Audience::Members };
    let seated = summary.seats.iter().filter_map(|holder| match holder {
        Holder::Invited(account) if summary.status == Status::Waiting => Some(Audience::Invitee(*account)),
        _ => holder.account().map(Audience::Player),
    });
    let audiences = seated.chain([everyone]).chain(summary.has_open_seat().then_some(Audience::Lobby));
    audiences.map(|audience| {
        Table::Listing.with((summary.status, audience, summary.game, Descending(summary.id.0)))
    })
}

impl Recreo {
    /// Newest first: for an administrator all matches; for a player their own, and open challenges.
    pub async fn list_matches(
        &self,
        member: &Member,
        filter: &Filter,
        paging: &Paging,
    ) -> Result<Page<Described>> {
        let player =
            filter.player.as_deref().map(|name| self.accounts.by_name(name)).transpose()?.map(|row| row.id);
        let audiences = match player {
            Some(player) if member.is_administrator() || player == member.id() => Audience::of(player),
            None if member.is_administrator() => vec![Audience::Members, Audience::Guests],
            _ => [Audience::of(member.id()), vec![Audience::Lobby]].concat(),
        };
        let statuses = filter.status.as_ref().map_or(Status::VARIANTS, std::slice::from_ref);
        let games = filter.game.as_ref().map_or(GameKind::VARIANTS, std::slice::from_ref);
        let caller = Caller::Member(member.clone());

        let (mut before, mut found, mut examined) = (paging.after()?, Vec::new(), 0);
        loop {
            let listed = self.core.listed(&audiences, statuses, games, before, paging.wanted()).await?;
            for &(game, id) in &listed {
                // The match may have moved on since the index was read.
                let summary =
                    self.core.store.read::<Summary>(Summary::key_of(game, id)).await?.filter(|summary| {
                        statuses.contains(&summary.status)
                            && summary.perspective_of(&caller).is_ok()
                            && player.is_none_or(|player| summary.seat_of(player).is_some())
                    });
                found.extend(summary.map(|summary| self.core.describe(summary, &caller)));
            }
            examined += listed.len();
            before = listed.last().map(|&(_, id)| id);
            if found.len() >= paging.wanted() || listed.len() < paging.wanted() {
                return Ok(paging.page(found, |last| last.summary.id));
            }
            if examined >= MOST_EXAMINED {
                return Ok(Page { items: found, next: before.as_ref().map(cursor) });
            }
        }
    }
}

impl Core {
    /// The newest matches of these audiences, or the newest that are older than `before`.
    async fn listed(
        &self,
        audiences: &[Audience],
        statuses: &[Status],
        games: &[GameKind],
        before: Option<Id>,
        limit: usize,
    ) -> Result<Vec<(GameKind, Id)>> {
        let mut listed = Vec::new();
        for (&status, &audience, &game) in iproduct!(statuses, audiences, games) {
            if audience.lists(status) {
                let prefix = Table::Listing.with((status, audience, game));
                let after = before.map(|Id(id)| Descending(id).append_to(prefix));
                for (key, _) in self.store.scan(KeyRange { prefix, after }, limit).await? {
                    let (.., Descending(id)) = Entry::parse(&key)?;
                    listed.push((game, Id(id)));
                }
            }
        }
        listed.sort_unstable_by_key(|&(_, id)| Reverse(id));
        Ok(listed.into_iter().dedup().take(limit).collect())
    }

    /// The matches, waiting or in play, in which the account has a seat or an invitation.
    pub(crate) async fn open_matches_of(&self, account: AccountId) -> Result<Vec<(GameKind, Id)>> {
        let open = [Status::Waiting, Status::Playing];
        self.listed(&Audience::of(account), &open, GameKind::VARIANTS, None, usize::MAX).await
    }

    /// Refuses if the account sits in an open match with others, and makes the commit fail if it
    /// takes such a seat in the meantime.
    pub(crate) async fn check_unseated(&self, account: AccountId, commit: &mut Commit) -> Result<()> {
        self.store.read_for::<Id>(commit, Table::LastSeat.with(account)).await?;
        for (game, id) in self.open_matches_of(account).await? {
            if let Some(summary) = self.store.read::<Summary>(Summary::key_of(game, id)).await?
                && summary.seats.len() > 1
                && summary.players().any(|(_, player)| player == account)
            {
                return Err(Denial::HoldsASeat.into());
            }
        }
        Ok(())
    }
}
