//! What a kill is worth.

use super::{Difficulty, Entrant, Tick, rules::DAMAGE};

pub const REVIVE_PENALTY: i32 = 1000;

const BASE: i64 = 1000;
const PER_TICK: i64 = 2;
const PER_ACTION: i64 = 40;
/// The part of the par that is for getting within reach.
const APPROACH_TICKS: i64 = 40;

/// The formula is linear and has no floor, so one tick or one action less always scores more.
pub fn for_kill(victim: &Entrant, ticks: Tick, actions: u32) -> i32 {
    let (weight, ticks_a_strike, actions_in_four_strikes) = match victim.difficulty() {
        Difficulty::Easy => (1, 20, 5),
        Difficulty::Normal => (2, 24, 6),
        Difficulty::Hard => (3, 28, 7),
        Difficulty::Impossible => (4, 32, 8),
    };
    let strikes = i64::from(victim.hp.div_ceil(DAMAGE));
    let par_ticks = APPROACH_TICKS + strikes * ticks_a_strike;
    let par_actions = (strikes * actions_in_four_strikes + 3) / 4;
    let saved = PER_TICK * (par_ticks - i64::from(ticks)) + PER_ACTION * (par_actions - i64::from(actions));
    (weight * (BASE + i64::from(victim.hp) + saved)).try_into().unwrap_or(i32::MIN)
}
