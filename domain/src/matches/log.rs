//! A match as it is stored: a header, then one record for each version.

use minicbor::{Decode, Decoder, Encode};
use recreo_games::{Game, GameKind, Id, Seat, Time};

use crate::{
    Result,
    accounts::AccountId,
    store::{Key, StoreError},
    tables::Table,
};

#[derive(Clone, Debug, Encode, Decode)]
pub struct Header<Opening> {
    #[n(0)]
    pub created_at: Time,
    #[n(1)]
    pub settings: Id,
    #[n(2)]
    pub seats: Vec<Holder>,
    #[n(3)]
    pub opening: Opening,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Record<Event> {
    #[n(0)]
    pub at: Time,
    #[n(1)]
    pub events: Vec<Event>,
    /// It takes effect after the events.
    #[n(2)]
    pub happening: Option<Happening>,
}

/// An event of the runtime's own, which no game knows of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Happening {
    #[n(0)]
    Joined(#[n(0)] Seat, #[n(1)] AccountId),
    /// A player gave up an open seat before the start.
    #[n(1)]
    Vacated(#[n(0)] Seat),
    #[n(2)]
    Cancelled,
    #[n(3)]
    Shared,
    #[n(4)]
    Unshared,
}

/// Who has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Holder {
    #[n(0)]
    Open,
    #[n(1)]
    Invited(#[n(0)] AccountId),
    /// The creator, or a player who was invited and came.
    #[n(2)]
    Player(#[n(0)] AccountId),
    /// A player who took an open seat.
    #[n(3)]
    Volunteer(#[n(0)] AccountId),
    #[n(4)]
    Guest,
}

impl Holder {
    pub fn is_taken(self) -> bool {
        !matches!(self, Self::Open | Self::Invited(_))
    }

    /// The account that has the seat, or that it is kept for.
    pub fn account(self) -> Option<AccountId> {
        match self {
            Self::Invited(account) | Self::Player(account) | Self::Volunteer(account) => Some(account),
            Self::Open | Self::Guest => None,
        }
    }
}

pub fn key(game: GameKind, id: Id) -> Key {
    Table::Log.with((game, id))
}

/// Reads a log from its start.
pub struct Reader<'a>(Decoder<'a>);

impl<'a> Reader<'a> {
    pub fn open<G: Game>(log: &'a [u8]) -> Result<(Header<G::Opening>, Self)> {
        let mut decoder = Decoder::new(log);
        Ok((decoder.decode().map_err(StoreError::from)?, Self(decoder)))
    }

    pub fn next<G: Game>(&mut self) -> Result<Option<Record<G::Event>>> {
        let has_more = self.position() < self.0.input().len();
        Ok(has_more.then(|| self.0.decode()).transpose().map_err(StoreError::from)?)
    }

    /// How many bytes have been read.
    pub fn position(&self) -> usize {
        self.0.position()
    }
}
