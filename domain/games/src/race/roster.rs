//! What the administrator controls.

use minicbor::{Decode, Decoder, Encode, decode};
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use utoipa::ToSchema;

use super::{Difficulty, Level, Pokemon, Track};
use crate::text::{identity, sort_key};

/// The Pokémon that may race, in alphabetical order. There are at least two, and no two share a name.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Roster {
    #[cbor(n(0), decode_with = "decode_enough")]
    pokemon: Vec<Pokemon>,
}

/// The race's difficulties and limits, and the size of the roster in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = RaceInfo)]
pub struct Info {
    /// From the easiest to the hardest.
    pub difficulties: Vec<Level>,
    /// The longest track that a player may build.
    pub max_obstacles: usize,
    pub roster_size: usize,
    pub max_roster_size: usize,
}

impl Roster {
    /// A rival, and one for the player.
    pub const SMALLEST: usize = 2;
    pub const LARGEST: usize = 2_000;

    /// The caller has checked the names and their number.
    pub(super) fn sorted(mut pokemon: Vec<Pokemon>) -> Self {
        pokemon.sort_by_cached_key(|pokemon| place(&pokemon.name));
        Self { pokemon }
    }

    pub fn pokemon(&self) -> &[Pokemon] {
        &self.pokemon
    }

    /// The Pokémon with this name, in any case.
    pub fn find(&self, name: &str) -> Option<&Pokemon> {
        let wanted = identity(name);
        self.pokemon.iter().find(|pokemon| identity(&pokemon.name) == wanted)
    }

    /// The Pokémon that come after a name. It need not be in the roster, so a reader carries on from
    /// the same place when the roster is replaced.
    pub fn after(&self, name: Option<&str>) -> &[Pokemon] {
        let passed = name
            .map(place)
            .map_or(0, |after| self.pokemon.partition_point(|pokemon| place(&pokemon.name) <= after));
        &self.pokemon[passed..]
    }

    pub(super) fn info(&self) -> Info {
        Info {
            difficulties: Difficulty::VARIANTS.iter().map(|difficulty| difficulty.level()).collect(),
            max_obstacles: Track::LONGEST,
            roster_size: self.pokemon.len(),
            max_roster_size: Self::LARGEST,
        }
    }
}

/// Names that differ only by an accent sort together, and still each have a place of their own.
fn place(name: &str) -> (String, String) {
    (sort_key(name), identity(name))
}

fn decode_enough<C>(decoder: &mut Decoder, context: &mut C) -> Result<Vec<Pokemon>, decode::Error> {
    let pokemon: Vec<Pokemon> = decoder.decode_with(context)?;
    let enough = pokemon.len() >= Roster::SMALLEST;
    enough.then_some(pokemon).ok_or_else(|| decode::Error::message("a roster has too few Pokémon"))
}
