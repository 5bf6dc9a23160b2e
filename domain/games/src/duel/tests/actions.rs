use super::*;
use crate::duel::{
    Event::{Charged, Died, Ended, Healed, Penalised, Refused, Revived, Stepped, Turned},
    points::{REVIVE_PENALTY, for_kill},
};

fn missed(attack: Attack, x: i16, y: i16, reason: Miss) -> Event {
    Event::Missed { fighter: 0, attack, tile: Tile { x, y }, reason }
}

fn struck(attack: Attack, x: i16, y: i16) -> Event {
    Event::Struck { fighter: 0, attack, tile: Tile { x, y }, target: 1, damage: 50 }
}

/// A series in which ana has just been killed.
fn ana_is_dead() -> Match {
    let mut duel = Match::staged(json!({"clock": "stepped", "seed": 1, "hp": 50}), &[(2, 7), (3, 7)]);
    while !duel.step(ANA, 1, &[]).contains(&Died(0)) {}
    duel
}

#[test]
fn a_step_takes_four_ticks_and_an_early_one_is_refused() {
    let mut duel = Match::against_bea("stepped", (9, 9));
    assert_eq!(
        duel.step(ANA, 3, &[go(Up), go(Up)]),
        [Stepped(0, Up), Refused(0, ActionType::Move, Reason::TooEarly)]
    );
    assert_eq!(duel.step(ANA, 1, &[go(Up)]), [Refused(0, ActionType::Move, Reason::TooEarly)]);
    assert_eq!(duel.step(ANA, 1, &[go(Up)]), [Stepped(0, Up)]);
    assert_eq!(duel.fighter(0).tile(), Tile { x: 2, y: 5 });
}

#[test]
fn a_blocked_step_still_turns_the_fighter() {
    let mut duel = Match::against_bea("stepped", (2, 6));
    assert_eq!(duel.step(ANA, 4, &[go(Up)]), [Turned(0, Up)]);
    assert_eq!(duel.step(ANA, 1, &[go(Up), HIT]), [struck(Attack::Blow, 2, 6)]);
}

#[test]
fn hits_potions_and_spells_have_independent_intervals_of_a_second() {
    let mut duel = Match::against_bea("stepped", (9, 9));
    let all = [HIT, POTION, CHARGE, cast(5, 5)];
    let done = [
        missed(Attack::Blow, 3, 7, Miss::NoEnemy),
        Healed(0, 0),
        Charged(0),
        missed(Attack::Spell, 5, 5, Miss::NoEnemy),
    ];
    assert_eq!(duel.step(ANA, 19, &all), done);
    let early = [ActionType::Hit, ActionType::Potion, ActionType::Cast]
        .map(|action| Refused(0, action, Reason::TooEarly));
    assert_eq!(duel.step(ANA, 1, &[HIT, POTION, cast(5, 5)]), early);
    assert_eq!(duel.step(ANA, 1, &all), done);
}

#[test]
fn a_potion_heals_fifty_up_to_the_maximum() {
    let mut duel = Match::against_bea("stepped", (3, 7));
    duel.step(ANA, 1, &[HIT]);
    assert_eq!(duel.step(BEA, 20, &[POTION]), [Healed(1, 50)]);
    assert_eq!(duel.step(BEA, 1, &[POTION]), [Healed(1, 0)]);
}

#[test]
fn a_cast_beyond_the_range_misses_and_loses_the_charge() {
    let mut duel = Match::against_bea("stepped", (11, 7));
    assert_eq!(duel.step(ANA, 20, &[CHARGE, cast(11, 7)])[1], missed(Attack::Spell, 11, 7, Miss::OutOfRange));
    assert_eq!(duel.step(ANA, 1, &[cast(11, 7)]), [Refused(0, ActionType::Cast, Reason::NotCharged)]);
    assert_eq!(duel.step(ANA, 1, &[go(Right), CHARGE, cast(11, 7)])[2], struck(Attack::Spell, 11, 7));
}

#[test]
fn a_cast_is_judged_against_the_tick_that_it_names_if_that_is_at_most_five_old() {
    let shot = |age: u16, tick| {
        let mut duel = Match::against_bea("stepped", (8, 7));
        duel.step(ANA, 10, &[CHARGE]);
        duel.step(BEA, 4, &[go(Up)]);
        duel.step(BEA, age - 4, &[go(Up)]);
        duel.step(ANA, 1, &[Action::Cast { x: 8, y: 7, tick }])[0]
    };
    assert_eq!(shot(5, Some(10)), struck(Attack::Spell, 8, 7));
    for (age, tick) in [(6, Some(10)), (5, None), (5, Some(11)), (5, Some(u32::MAX))] {
        assert_eq!(shot(age, tick), missed(Attack::Spell, 8, 7, Miss::NoEnemy));
    }
}

#[test]
fn stepping_out_of_a_wind_up_escapes_it_and_is_timed() {
    let setup = json!({"clock": "stepped", "seed": 2, "enemies": [{"kind": "mage"}]});
    let after = |dodge: &[Action]| {
        let mut duel = Match::staged(setup.clone(), &[(2, 7), (8, 7)]);
        while duel.fighter(1).wind_up.is_none_or(|spell| spell.tile() != duel.fighter(0).tile()) {
            duel.step(ANA, 1, &[]);
        }
        let (spell, hp) = (duel.fighter(1).wind_up.unwrap(), duel.fighter(0).hp);
        duel.step(ANA, (spell.lands - spell.began - 1) as u16, &[]);
        duel.step(ANA, 1, dodge);
        let damage = hp - duel.fighter(0).hp;
        duel.leave(ANA);
        let reaction = duel.view().summary.unwrap().figures.reaction_ms;
        (damage, reaction.map(|millis| millis == u64::from(spell.lands - spell.began) * 50))
    };
    assert_eq!(after(&[go(Up)]), (0, Some(true)));
    assert_eq!(after(&[]), (50, None));
}

#[test]
fn a_series_brings_its_enemies_one_by_one_and_is_won_when_cleared() {
    let setup =
        json!({"clock": "stepped", "seed": 1, "difficulty": "easy", "enemies": [{"hp": 50}, {"hp": 50}]});
    let mut duel = Match::staged(setup, &[(2, 7), (3, 7)]);
    duel.step(ANA, 1, &[HIT]);
    assert_eq!(duel.view().series, Some(Series { killed: 1, total: 2 }));
    assert!(!duel.fighter(0).tile().reaches(duel.fighter(2).tile(), 8));
    while !duel.fighter(0).tile().reaches(duel.fighter(2).tile(), 8) {
        duel.step(ANA, 1, &[]);
    }
    let events = duel.step(ANA, 100, &[CHARGE, cast(duel.fighter(2).x, duel.fighter(2).y)]);
    assert_eq!((events.last(), duel.outcome()), (Some(&Ended(Ending::Cleared, Some(0))), Some(vec![Won])));
    let (view, summary) = (duel.view(), duel.view().summary.unwrap());
    assert_eq!(
        summary.kills.iter().map(|kill| (kill.ticks, kill.actions)).collect::<Vec<_>>(),
        [(1, 1), (view.tick - 1, 1)]
    );
    assert_eq!(view.points, Some(summary.kills.iter().map(|kill| i64::from(kill.points)).sum()));
}

#[test]
fn the_dead_can_only_revive_and_it_costs_points() {
    let mut duel = ana_is_dead();
    assert_eq!(duel.step(ANA, 1, &[POTION])[0], Refused(0, ActionType::Potion, Reason::Dead));
    let back = [
        Revived(0, Tile { x: 2, y: 7 }),
        Penalised(0, REVIVE_PENALTY),
        Refused(0, ActionType::Revive, Reason::NotDead),
    ];
    assert_eq!(duel.step(ANA, 1, &[REVIVE, REVIVE])[..3], back);
    assert_eq!(duel.view().points, Some((-REVIVE_PENALTY).into()));
}

#[test]
fn staying_dead_for_thirty_seconds_loses_a_series() {
    let mut duel = ana_is_dead();
    let limit = duel.view().tick + 600;
    assert_eq!(duel.fighter(0).revive_by, Some(limit));
    assert_eq!(duel.step(ANA, 1200, &[]).last(), Some(&Ended(Ending::StayedDead, Some(1))));
    assert_eq!((duel.view().tick, duel.outcome()), (limit, Some(vec![Lost])));
}

#[test]
fn spawning_leaves_the_duel_unscored_and_stops_at_thirty_two_enemies() {
    let mut duel = Match::of(json!({"clock": "stepped"}));
    duel.step(ANA, 1, &[SPAWN; 16]);
    assert!(duel.step(ANA, 1, &[SPAWN; 16]).contains(&Refused(0, ActionType::Spawn, Reason::TooManyEnemies)));
    let view = duel.view();
    assert_eq!((view.scored, view.series), (false, Some(Series { killed: 0, total: 32 })));
}

#[test]
fn one_tick_or_one_action_less_always_scores_more() {
    let enemies =
        ["easy", "normal", "hard", "impossible"].map(|difficulty| json!({"difficulty": difficulty}));
    let roster = Match::of(json!({"enemies": enemies})).scenario.state.opening.roster;
    for (victim, ticks, actions) in itertools::iproduct!(&roster, [1, 100, 12_000], [1, 10, 1800]) {
        let points = |ticks, actions| for_kill(&roster[0], victim, ticks, actions);
        assert!(points(ticks + 1, actions).max(points(ticks, actions + 1)) < points(ticks, actions));
    }
}

#[test]
fn the_documented_kill_scores_2460_and_less_only_with_health_above_the_default() {
    let points = [50, 300, 800].map(|hp| {
        let roster = Match::of(json!({"hp": hp})).scenario.state.opening.roster;
        for_kill(&roster[0], &roster[1], 185, 9)
    });
    assert_eq!(points, [2460, 2460, 1460]);
}
