//! Obstacles, and a row of them.

use std::ops::Deref;

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};
use serde::{Deserialize, Serialize};
use strum::{Display, FromRepr, VariantArray};
use utoipa::ToSchema;

/// An obstacle, named after the attribute that it tests.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    Encode,
    Decode,
    Display,
    FromRepr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = RaceObstacle)]
#[cbor(index_only)]
#[repr(u8)]
pub enum Obstacle {
    #[n(1)]
    Strength = 1,
    #[n(2)]
    Dexterity = 2,
    #[n(3)]
    Intelligence = 3,
}

/// A player's track. It is stored at two bits an obstacle, and zeros pad its last byte.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track(pub(super) Vec<Obstacle>);

const SHIFTS: [u8; 4] = [0, 2, 4, 6];

impl Track {
    pub const LONGEST: usize = 10_000;

    /// A position past the end appends.
    pub(super) fn insert(&mut self, position: usize, obstacle: Obstacle) {
        self.0.insert(position.min(self.0.len()), obstacle);
    }

    /// A position past the end removes nothing.
    pub(super) fn remove(&mut self, position: usize) {
        if position < self.0.len() {
            self.0.remove(position);
        }
    }
}

impl Deref for Track {
    type Target = [Obstacle];

    fn deref(&self) -> &[Obstacle] {
        &self.0
    }
}

impl<C> Encode<C> for Track {
    fn encode<W: encode::Write>(
        &self,
        encoder: &mut Encoder<W>,
        _: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        let pack =
            |four: &[Obstacle]| four.iter().zip(SHIFTS).map(|(&kind, shift)| (kind as u8) << shift).sum();
        encoder.bytes(&self.chunks(SHIFTS.len()).map(pack).collect::<Vec<u8>>())?.ok()
    }
}

impl<'b, C> Decode<'b, C> for Track {
    fn decode(decoder: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        let codes = decoder.bytes()?.iter().flat_map(|byte| SHIFTS.map(|shift| (byte >> shift) & 0b11));
        Ok(Self(codes.filter_map(Obstacle::from_repr).collect()))
    }
}
