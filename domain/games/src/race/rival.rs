//! The rival and its track, and how they are drawn.

use itertools::{Itertools, izip};
use minicbor::{Decode, Encode};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, index},
};
use strum::VariantArray;

use super::{Level, Obstacle, Pace, Pokemon, Roster, pace};

/// The Pokémon that examples choose. It is left for the player, so that they work as they stand.
pub(super) const MASCOT: &str = "pikachu";

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Rival {
    #[n(0)]
    pub(super) pokemon: Pokemon,
    #[n(1)]
    pub(super) legs: Vec<Leg>,
}

/// One obstacle of the rival's track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(super) struct Leg {
    #[n(0)]
    pub obstacle: Obstacle,
    #[n(1)]
    pub time: u8,
    #[n(2)]
    pub hidden: bool,
}

impl Rival {
    pub(super) fn new(pokemon: &Pokemon, track: &[Obstacle], hidden: &[usize]) -> Self {
        let pace = Pace::of(pokemon);
        let legs = izip!(0.., track, pace.times(track)).map(|(position, &obstacle, time)| Leg {
            obstacle,
            time,
            hidden: hidden.contains(&position),
        });
        Self { pokemon: pokemon.clone(), legs: legs.collect() }
    }

    pub(super) fn draw(roster: &Roster, level: Level, rng: &mut impl Rng) -> Self {
        let pokemon = draw_pokemon(roster, level.rival_draws, rng);
        let track = draw_track(pokemon, level.obstacles, rng);
        Self::new(pokemon, &track, &index::sample(rng, level.obstacles, level.hidden).into_vec())
    }

    pub(super) fn total(&self) -> u32 {
        pace::total(self.legs.iter().map(|leg| leg.time))
    }
}

/// The more uneven the rival, the more a hidden kind matters. A flawless Pokémon is the last
/// resort, and the mascot the one before it.
fn draw_pokemon<'a>(roster: &'a Roster, draws: usize, rng: &mut impl Rng) -> &'a Pokemon {
    let unfitness = |pokemon: &&Pokemon| (pokemon.is_flawless(), pokemon.name.eq_ignore_ascii_case(MASCOT));
    let fittest = roster.pokemon().iter().min_set_by_key(unfitness);
    let drawn = (0..draws).filter_map(|_| fittest.choose(rng).copied());
    drawn.max_by_key(|pokemon| pokemon.unevenness()).expect("a roster is never empty")
}

/// The track takes at least as long as one obstacle of the rival's worst kind, so only a flawless
/// rival has a total of 0.
fn draw_track(pokemon: &Pokemon, length: usize, rng: &mut impl Rng) -> Vec<Obstacle> {
    let mut track = (0..length).filter_map(|_| Obstacle::VARIANTS.choose(rng).copied()).collect_vec();
    let (pace, [worst, ..]) = (Pace::of(pokemon), pokemon.worst_to_best());
    if pace.total(&track) < pace.total(&[worst]) {
        track[rng.random_range(0..length)] = worst;
    }
    track
}
