//! What the runtime knows of a match without knowing its game.

use minicbor::{Decode, Encode};
use recreo_games::{GameKind, Id, Perspective, Seat, SeatStatus, Status, Time, Verdict, Viewer};

use super::log::Holder;
use crate::{
    Denial, Result,
    accounts::{AccountId, Caller, Condition},
    core::Core,
    store::Key,
    tables::Table,
};

/// No username has brackets.
const GUEST_NAME: &str = "(guest)";

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Summary {
    #[n(0)]
    pub game: GameKind,
    #[n(1)]
    pub id: Id,
    /// The number of records in the log.
    #[n(2)]
    pub version: u64,
    #[n(3)]
    pub(crate) log_bytes: usize,
    /// The number of the replay's last frame.
    #[n(4)]
    pub steps: u64,
    #[n(5)]
    pub status: Status,
    #[n(6)]
    pub(crate) seats: Vec<Holder>,
    #[n(7)]
    pub verdicts: Vec<Verdict>,
    #[n(8)]
    pub created_at: Time,
    #[n(9)]
    pub updated_at: Time,
    #[n(10)]
    pub ended_at: Option<Time>,
    /// When the runtime must look at the match, even if nobody else does.
    #[n(11)]
    pub(crate) alarm: Option<Time>,
    /// The version at which the link in force was made.
    #[n(12)]
    pub(crate) shared_since: Option<u64>,
}

/// A summary with its accounts turned into names, for one caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Described {
    pub summary: Summary,
    pub seats: Vec<SeatStatus>,
    /// None for an open seat.
    pub names: Vec<Option<String>>,
    /// The seat that the caller has, or that is kept for them.
    pub own_seat: Option<Seat>,
}

impl Summary {
    pub fn is_shared(&self) -> bool {
        self.shared_since.is_some()
    }

    pub(crate) fn key_of(game: GameKind, id: Id) -> Key {
        Table::Summary.with((game, id))
    }

    pub(crate) fn is_guests(&self) -> bool {
        self.seats == [Holder::Guest]
    }

    pub(crate) fn has_open_seat(&self) -> bool {
        self.status == Status::Waiting && self.seats.contains(&Holder::Open)
    }

    /// The accounts that have taken a seat.
    pub(crate) fn players(&self) -> impl Iterator<Item = (Seat, AccountId)> {
        let taken = self.seats.iter().enumerate().filter(|(_, holder)| holder.is_taken());
        taken.filter_map(|(seat, holder)| Some((seat, holder.account()?)))
    }

    /// The seat that the account has, or that is kept for it.
    pub(crate) fn seat_of(&self, account: AccountId) -> Option<Seat> {
        self.seats.iter().position(|holder| holder.account() == Some(account))
    }

    fn own_seat(&self, caller: &Caller) -> Option<Seat> {
        match caller {
            Caller::Anonymous => None,
            Caller::Guest(id) => (*id == self.id).then_some(0),
            Caller::Member(member) => self.seat_of(member.id()),
        }
    }

    /// The one rule for who sees a match, and as what. To anyone else it does not exist.
    pub(crate) fn perspective_of(&self, caller: &Caller) -> Result<Perspective> {
        match (caller, self.own_seat(caller)) {
            (_, Some(seat)) if self.seats[seat].is_taken() => Ok(Perspective::Seat(seat)),
            (Caller::Member(member), _) if member.is_administrator() => Ok(Perspective::Administrator),
            (Caller::Member(_), seat) if seat.is_some() || self.has_open_seat() => Ok(Perspective::Spectator),
            (Caller::Anonymous, _) => Err(Denial::SignInRequired.into()),
            _ => Err(Denial::MatchNotFound.into()),
        }
    }

    /// The caller's seat, for what only a player may do.
    pub(crate) fn seat_held_by(&self, caller: &Caller) -> Result<Seat> {
        Ok(self.perspective_of(caller)?.seat().ok_or(Denial::NotSeated)?)
    }
}

impl Described {
    pub(crate) fn viewer(&self, perspective: Perspective) -> Viewer<'_> {
        Viewer { perspective, status: self.summary.status, names: &self.names }
    }
}

impl Core {
    pub(crate) fn describe(&self, summary: Summary, caller: &Caller) -> Described {
        let directory = self.mirror.directory.read();
        let describe_seat = |holder: &Holder| {
            let account = holder.account().and_then(|id| directory.by_id(id));
            let name = account.map(|account| account.username.as_str().to_owned());
            match holder {
                Holder::Open => (SeatStatus::Open, None),
                Holder::Guest => (SeatStatus::Guest, Some(GUEST_NAME.to_owned())),
                _ if account.is_none_or(|account| account.condition == Condition::Removed) => {
                    (SeatStatus::Removed, name)
                }
                Holder::Invited(_) => (SeatStatus::Invited, name),
                Holder::Player(_) | Holder::Volunteer(_) => (SeatStatus::Taken, name),
            }
        };
        let (seats, names) = summary.seats.iter().map(describe_seat).unzip();
        Described { own_seat: summary.own_seat(caller), summary, seats, names }
    }
}
