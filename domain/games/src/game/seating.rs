use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, FromRepr, VariantArray};
use utoipa::ToSchema;

/// A person's place in a match, counted from 0. The creator holds seat 0; bots hold none.
pub type Seat = usize;

/// Who plays a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seating {
    /// One guest, even if the creator is signed in.
    Anonymous,
    /// The creator alone, signed in or as a guest.
    Solo,
    /// The creator and these others, all of them signed-in players.
    Together(Vec<Invitation>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Invitation {
    Anyone,
    /// The player with this username.
    Player(String),
}

/// Where a match is in its life.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
    Encode,
    Decode,
    Display,
    EnumString,
    FromRepr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cbor(index_only)]
#[repr(u8)]
pub enum Status {
    #[n(0)]
    Waiting = 0,
    #[n(1)]
    Playing = 1,
    #[n(2)]
    Finished = 2,
    #[n(3)]
    Cancelled = 3,
}

impl Status {
    pub const fn is_open(self) -> bool {
        matches!(self, Self::Waiting | Self::Playing)
    }
}

/// A seat is `open` to any player, kept for one who is `invited`, `taken` by a player or by a
/// `guest`, or was taken by an account that has since been `removed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SeatStatus {
    Open,
    Invited,
    Taken,
    Guest,
    Removed,
}

/// How a match ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cbor(index_only)]
pub enum Verdict {
    #[n(0)]
    Won,
    #[n(1)]
    Drawn,
    #[n(2)]
    Lost,
}
