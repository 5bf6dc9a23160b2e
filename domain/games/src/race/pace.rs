//! How long obstacles take.

use minicbor::{Decode, Encode};

use super::{Attribute, Obstacle, Pokemon};

/// A Pokémon's times along a streak of each kind of obstacle. The rest of a longer streak takes 0.
///
/// A match stores this table with the choice of Pokémon, and views only look times up in it. Edits
/// therefore store no times, and a tuned rule changes no old replay.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Pace {
    #[cbor(n(0), with = "minicbor::bytes")]
    strength: Vec<u8>,
    #[cbor(n(1), with = "minicbor::bytes")]
    dexterity: Vec<u8>,
    #[cbor(n(2), with = "minicbor::bytes")]
    intelligence: Vec<u8>,
}

impl Pace {
    /// An obstacle takes `10 − n − attribute`, where `n` obstacles of its kind come directly before it.
    pub fn of(pokemon: &Pokemon) -> Self {
        let streak =
            |attribute: Attribute| (1..=Attribute::MAX.get().saturating_sub(attribute.get())).rev().collect();
        Self {
            strength: streak(pokemon.strength),
            dexterity: streak(pokemon.dexterity),
            intelligence: streak(pokemon.intelligence),
        }
    }

    /// The time for each obstacle.
    pub fn times(&self, track: &[Obstacle]) -> impl Iterator<Item = u8> {
        track.iter().scan((None, 0), |(previous, before), &obstacle| {
            *before = if previous.replace(obstacle) == Some(obstacle) { *before + 1 } else { 0 };
            Some(self.streak(obstacle).get(*before).copied().unwrap_or(0))
        })
    }

    pub fn total(&self, track: &[Obstacle]) -> u32 {
        total(self.times(track))
    }

    fn streak(&self, obstacle: Obstacle) -> &[u8] {
        match obstacle {
            Obstacle::Strength => &self.strength,
            Obstacle::Dexterity => &self.dexterity,
            Obstacle::Intelligence => &self.intelligence,
        }
    }
}

pub(super) fn total(times: impl Iterator<Item = u8>) -> u32 {
    times.map(u32::from).fold(0, u32::saturating_add)
}
