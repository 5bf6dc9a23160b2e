//! What a client needs to offer a set-up.

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use utoipa::ToSchema;

use super::{
    AttackInterval, Difficulty, Health, Kind, Rules, StepTicks,
    command::MAX_ACTIONS,
    points::REVIVE_PENALTY,
    rules::{DAMAGE, MAX_ENEMIES, POTION},
    setup::{MAX_SERIES, MAX_TEAM},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelInfo)]
pub struct Info {
    /// Those of a duel created now.
    pub rules: Rules,
    /// Of every blow and spell.
    pub damage: u16,
    /// The health that a potion gives.
    pub potion: u16,
    pub revive_penalty: i32,
    pub kinds: Vec<Kind>,
    pub difficulties: Vec<DifficultyInfo>,
    /// A player's health, unless the set-up gives one.
    pub default_hp: Health,
    pub min_hp: Health,
    pub max_hp: Health,
    pub min_attack_interval_ms: AttackInterval,
    pub max_attack_interval_ms: AttackInterval,
    /// The most `enemies` in a set-up.
    pub max_series: usize,
    /// The most enemies in a duel, with those spawned.
    pub max_enemies: usize,
    pub max_team: usize,
    /// The most `actions` in a command.
    pub max_actions: usize,
    pub max_step_ticks: StepTicks,
}

/// What a bot of this difficulty is like, unless the set-up says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelDifficultyInfo)]
pub struct DifficultyInfo {
    pub difficulty: Difficulty,
    pub hp: u16,
    pub attack_interval_ms: u16,
    pub reaction_ms: u64,
    /// A wind-up takes this long, or one tick more.
    pub wind_up_ms: u64,
}

impl Info {
    pub(super) fn current() -> Self {
        let rules = Rules::CURRENT;
        let difficulties = Difficulty::VARIANTS.iter().map(|&difficulty| {
            let temper = difficulty.temper();
            DifficultyInfo {
                difficulty,
                hp: temper.hp,
                attack_interval_ms: temper.attack_interval_ms,
                reaction_ms: rules.millis(temper.reaction),
                wind_up_ms: rules.millis(temper.wind_up.into()),
            }
        });
        Self {
            rules,
            damage: DAMAGE,
            potion: POTION,
            revive_penalty: REVIVE_PENALTY,
            kinds: Kind::VARIANTS.to_vec(),
            difficulties: difficulties.collect(),
            default_hp: Health::default(),
            min_hp: Health::MIN,
            max_hp: Health::MAX,
            min_attack_interval_ms: AttackInterval::MIN,
            max_attack_interval_ms: AttackInterval::MAX,
            max_series: MAX_SERIES,
            max_enemies: MAX_ENEMIES,
            max_team: MAX_TEAM,
            max_actions: MAX_ACTIONS,
            max_step_ticks: StepTicks::MAX,
        }
    }
}
