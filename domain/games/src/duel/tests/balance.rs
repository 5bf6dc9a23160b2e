//! The targets that make the duel a good trainer, on fewer seeds than the table in the docs.

use itertools::Itertools;
use strum::VariantArray;

use super::*;
use crate::duel::sparring::{Bout, Player, Style, Trial};

fn against(kind: Kind, difficulty: Difficulty) -> Setup {
    Setup { difficulty, enemies: Some(vec![BotSetup::of(kind)]), ..Setup::default() }
}

fn win_percent(style: Style, kind: Kind, difficulty: Difficulty) -> u32 {
    Trial::run(&against(kind, difficulty), style, 60).unwrap().win_percent()
}

#[test]
fn a_quick_player_beats_easy_nearly_always_and_impossible_less_than_half_the_time() {
    for &kind in Kind::VARIANTS {
        assert!(win_percent(Style::Quick, kind, Difficulty::Easy) >= 95, "{kind}");
        assert!(win_percent(Style::Quick, kind, Difficulty::Impossible) < 50, "{kind}");
    }
}

#[test]
fn a_player_who_stands_and_trades_blows_loses_to_hard() {
    for &kind in Kind::VARIANTS {
        assert!(win_percent(Style::Standing, kind, Difficulty::Hard) <= 10, "{kind}");
    }
}

#[test]
fn the_same_player_takes_longer_and_drinks_more_at_each_higher_difficulty() {
    for &kind in Kind::VARIANTS {
        let efforts = Difficulty::VARIANTS.iter().map(|&difficulty| {
            let setup = Setup { hp: Health::MAX, ..against(kind, difficulty) };
            let trial = Trial::run(&setup, Style::Quick, 20).unwrap();
            (trial.mean(|won| won.play_ms as f64).unwrap(), trial.mean(|won| won.potions as f64).unwrap())
        });
        for (easier, harder) in efforts.tuple_windows() {
            assert!(easier.0 * 1.2 < harder.0 && easier.1 <= harder.1, "{kind}: {easier:?}, {harder:?}");
        }
    }
}

/// The mean potions and points of the duels won against one hard enemy.
fn potions_and_points(style: Style, kind: Kind, hp: Health) -> (f64, f64) {
    let trial = Trial::run(&Setup { hp, ..against(kind, Difficulty::Hard) }, style, 20).unwrap();
    (trial.mean(|won| won.potions as f64).unwrap(), trial.mean(|won| won.points as f64).unwrap())
}

#[test]
fn soaking_up_blows_at_the_greatest_health_scores_less_than_avoiding_them() {
    for &kind in Kind::VARIANTS {
        let (_, soaking) = potions_and_points(Style::Standing, kind, Health::MAX);
        let (_, avoiding) = potions_and_points(Style::Quick, kind, Health::default());
        assert!(soaking < 0.9 * avoiding, "{kind}: {soaking} against {avoiding}");
    }
}

#[test]
fn outlasting_an_enemy_on_potions_scores_less_than_half_of_a_clean_win() {
    let [outlasting, clean] =
        [Style::Average, Style::Quick].map(|style| potions_and_points(style, Kind::Mage, Health::default()));
    assert!(outlasting.0 > 20.0 && clean.0 < 2.0, "{outlasting:?} against {clean:?}");
    assert!(outlasting.1 < clean.1 / 2.0, "{outlasting:?} against {clean:?}");
}

/// Twenty seconds in which a nearly harmless crowd of these kinds sets on a player who stands.
fn siege(kinds: impl Iterator<Item = Kind>, difficulty: Difficulty, seed: u32) -> Vec<View> {
    let (hp, attack_interval_ms) = (Some(Health::MAX), Some(AttackInterval::MAX));
    let enemies =
        Some(kinds.map(|kind| BotSetup { kind, hp, attack_interval_ms, difficulty: None }).collect());
    let arrival = Some(Arrival::AllAtOnce);
    let setup = Setup { difficulty, enemies, arrival, hp: Health::MAX, ..Setup::default() };
    Bout::new(&setup, seed).unwrap().played_by(Player::new(Style::Standing, seed)).take(400).collect()
}

#[test]
fn a_bot_that_finds_no_room_beside_the_player_stays_close() {
    for (&difficulty, seed) in itertools::iproduct!(Difficulty::VARIANTS, 0..2) {
        let views = siege([Kind::Melee; 14].into_iter(), difficulty, seed);
        for id in 1..=14 {
            let alive = views.iter().take_while(|view| view.fighters[id].hp > 0);
            let distances = alive.map(|view| view.fighters[id].tile().steps_to(view.fighters[0].tile()));
            let farthest = distances.skip_while(|&steps| steps > 4).max().unwrap();
            assert!(farthest <= 8, "{difficulty}, seed {seed}: {id} strayed {farthest} steps");
        }
    }
}

#[test]
fn a_crowd_surrounds_a_player_and_none_of_it_stands_stuck_or_jitters() {
    for (seed, &difficulty) in (0..).zip(Difficulty::VARIANTS) {
        let views = siege(Kind::VARIANTS.iter().copied().cycle().take(7), difficulty, seed);
        let beside = |view: &View, id: usize| view.fighters[id].tile().steps_to(view.fighters[0].tile()) == 1;
        assert!(views.iter().any(|view| (1..=7).filter(|&id| beside(view, id)).count() >= 3), "{difficulty}");
        for id in 1..=7 {
            let alive = || views.iter().take_while(|view| view.fighters[id].hp > 0);
            let track = || alive().map(|view| (view.fighters[id].tile(), beside(view, id)));
            let idle = track().dedup_with_count().filter(|&(_, (_, fights))| !fights).map(|(ticks, _)| ticks);
            assert!(idle.max().unwrap() <= 60, "{difficulty}: {id} stood stuck");
            let to_and_fro = track()
                .map(|(tile, _)| tile)
                .dedup()
                .tuple_windows()
                .any(|(a, b, c, d, e)| a == c && b == d && c == e);
            assert!(!to_and_fro, "{difficulty}: {id} jittered");
        }
    }
}
