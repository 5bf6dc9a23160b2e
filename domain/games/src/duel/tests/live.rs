use std::time::Duration;

use super::*;

/// The ticks on which ana stepped, when she sends a `move` before each tick that `sends` picks.
fn steps(sends: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut duel = Match::against_bea("live", (9, 9));
    let mut stepped = |tick| {
        if sends(tick) {
            duel.act(ANA, &[go(Right)]).unwrap();
        }
        duel.tick().contains(&Event::Stepped(0, Right))
    };
    (1..=24).filter(|&tick| stepped(tick)).collect()
}

#[test]
fn a_held_key_gives_evenly_spaced_steps_whatever_its_repeat() {
    for repeat in 1..=3 {
        assert_eq!(steps(|tick| (tick - 1) % repeat == 0), [1, 5, 9, 13, 17, 21]);
    }
}

#[test]
fn a_released_key_goes_on_for_two_ticks_at_most() {
    assert_eq!(steps(|tick| tick <= 2), [1]);
    assert_eq!(steps(|tick| tick <= 3), [1, 5]);
}

#[test]
fn an_action_that_is_much_too_early_is_refused_and_says_why() {
    let mut duel = Match::against_bea("live", (9, 9));
    let mut hit = || duel.act(ANA, &[HIT]).map(|()| duel.tick()).unwrap();
    hit();
    assert_eq!(hit(), [Event::Ticked, Event::Refused(0, ActionType::Hit, Reason::TooEarly)]);
}

#[test]
fn a_hit_does_not_overtake_the_held_turn_that_aims_it() {
    let mut duel = Match::against_bea("live", (3, 6));
    duel.act(ANA, &[go(Right)]).unwrap();
    duel.tick();
    duel.tick();
    duel.act(ANA, &[go(Up), HIT]).unwrap();
    (0..3).for_each(|_| drop(duel.tick()));
    assert_eq!(duel.fighter(1).hp, 50);
}

#[test]
fn flooding_gains_nothing_and_fills_no_log() {
    let log = |copies| {
        let mut duel = Match::against_bea("live", (9, 9));
        for _ in 0..200 {
            let all = [go(Right), HIT, POTION, CHARGE, cast(0, 0), REVIVE, SPAWN];
            (0..copies).for_each(|_| duel.act(ANA, &all).unwrap());
            duel.tick();
        }
        let (refused, done): (Vec<Event>, Vec<Event>) =
            duel.log.iter().partition(|event| matches!(event, Event::Refused(..)));
        assert!(refused.len() <= 6 * 20, "{} refusals in ten seconds", refused.len());
        done.into_iter().filter(|event| !matches!(event, Event::Charged(_))).collect::<Vec<_>>()
    };
    assert_eq!(log(1), log(30));
}

#[test]
fn each_clock_refuses_the_commands_of_the_other() {
    let step = Command::Step { ticks: StepTicks::MIN, actions: vec![] };
    assert_eq!(Match::of(json!({})).scenario.when(ANA, &step), Err("clock_is_live".into()));
    assert_eq!(Match::of(json!({"clock": "stepped"})).act(ANA, &[HIT]), Err("clock_is_stepped".into()));
    assert_eq!(Match::of(json!({})).act(ANA, &[HIT]), Err("duel_paused".into()));
    assert_eq!(Match::of(json!({})).running().act(ANA, &[HIT; 17]), Err("too_many_actions".into()));
}

#[test]
fn the_fight_stands_still_during_the_countdown() {
    let mut duel = Match::of(json!({}));
    assert!(!Duel::is_running(&duel.scenario.state));
    duel.apply(Duel::resume);
    for _ in 0..60 {
        duel.act(ANA, &[HIT]).unwrap();
        assert_eq!(duel.tick(), [Event::Counted]);
    }
    assert_eq!((duel.view().tick, duel.view().countdown), (0, 0));
    assert_eq!(duel.tick(), [Event::Ticked]);
}

#[test]
fn ten_minutes_paused_lose_a_series_and_draw_a_duel_between_people() {
    for (setup, verdicts) in [(json!({}), vec![Lost]), (json!({"opponents": [{}]}), vec![Drawn, Drawn])] {
        let mut duel = Match::of(setup).running();
        assert_eq!(Duel::deadline(&duel.scenario.state), None);
        duel.apply(Duel::pause);
        duel.scenario.wait(Duration::from_secs(60));
        assert_eq!(duel.apply(Duel::pause), []);
        duel.scenario.when_time_runs_out();
        assert_eq!((duel.scenario.now, duel.outcome()), (Time::from_unix_millis(600_000), Some(verdicts)));
        assert_eq!(Duel::deadline(&duel.scenario.state), None);
    }
}

#[test]
fn both_clocks_run_the_same_fight_however_it_is_cut_up_or_paused() {
    let mut stepped = Match::of(json!({"seed": 3, "clock": "stepped", "arrival": "all_at_once"}));
    stepped.step(ANA, 200, &[go(Up)]);
    let mut live = Match::of(json!({"seed": 3, "arrival": "all_at_once"})).running();
    live.act(ANA, &[go(Up)]).unwrap();
    for _ in 0..2 {
        (0..100).for_each(|_| drop(live.tick()));
        live.apply(Duel::pause);
        live = live.running();
    }
    assert_eq!(live.scenario.state.arena, stepped.scenario.state.arena);
}
