//! What a kill is worth.

use super::{
    Difficulty, Entrant, Health, Tick,
    rules::{DAMAGE, SECOND},
};

pub const REVIVE_PENALTY: i32 = 1000;

const BASE: i64 = 500;
/// An action costs as much as a second.
const ACTION_TICKS: i64 = SECOND as i64;
/// The part of the par that is for getting within reach.
const APPROACH_TICKS: i64 = 40;

/// The formula is linear and has no floor. So one tick or one action less always scores more, and
/// wearing a crowd down to finish it off at a stroke gains nothing.
pub fn for_kill(player: &Entrant, victim: &Entrant, ticks: Tick, actions: u32) -> i32 {
    let (weight, par_a_strike) = match victim.difficulty() {
        Difficulty::Easy => (1, 45),
        Difficulty::Normal => (2, 65),
        Difficulty::Hard => (3, 90),
        Difficulty::Impossible => (4, 110),
    };
    let par = APPROACH_TICKS + par_a_strike * i64::from(victim.hp.div_ceil(DAMAGE));
    // Health above the default is paid for, or soaking up blows would score as well as avoiding them.
    let extra_health = player.hp.saturating_sub(Health::default().get());
    let cost = i64::from(ticks) + ACTION_TICKS * i64::from(actions) + i64::from(extra_health);
    (weight * (BASE + 3 * par - cost)).try_into().unwrap_or(i32::MIN)
}
