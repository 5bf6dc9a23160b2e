use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Obstacle;

bounded! {
    /// The higher it is, the less time an obstacle of its kind takes.
    Attribute as RaceAttribute: u8 = 0..=10
}

/// A Pokémon of the roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = RacePokemon)]
pub struct Pokemon {
    #[n(0)]
    pub name: String,
    #[n(1)]
    pub strength: Attribute,
    #[n(2)]
    pub dexterity: Attribute,
    #[n(3)]
    pub intelligence: Attribute,
}

impl Pokemon {
    pub const fn attribute(&self, obstacle: Obstacle) -> Attribute {
        match obstacle {
            Obstacle::Strength => self.strength,
            Obstacle::Dexterity => self.dexterity,
            Obstacle::Intelligence => self.intelligence,
        }
    }

    /// The kinds of obstacle, from the one that it is worst at to the one that it is best at.
    pub(super) fn worst_to_best(&self) -> [Obstacle; 3] {
        let mut kinds = [Obstacle::Strength, Obstacle::Dexterity, Obstacle::Intelligence];
        kinds.sort_by_key(|&kind| self.attribute(kind));
        kinds
    }

    /// The gap between its best attribute and its worst.
    pub(super) fn unevenness(&self) -> u8 {
        let [worst, _, best] = self.worst_to_best().map(|kind| self.attribute(kind).get());
        best - worst
    }

    /// Whether every track takes it no time at all.
    pub(super) fn is_flawless(&self) -> bool {
        [self.strength, self.dexterity, self.intelligence] == [Attribute::MAX; 3]
    }
}
