use super::*;
use crate::{Invitation, Seating};

fn start(setup: Value) -> Result<Start<Duel>, Refusal> {
    opening::start(&serde_json::from_value(setup).unwrap(), &mut rand::rng())
}

#[test]
fn an_empty_set_up_is_a_live_series_of_one_enemy_of_each_kind() {
    let view = Match::of(json!({})).view();
    assert_eq!((view.clock, view.paused, view.you), (Clock::Live, true, Some(0)));
    assert_eq!(view.series, Some(Series { killed: 0, total: 3 }));
    assert_eq!(view.fighters.iter().map(|f| (f.team, f.x, f.y)).collect::<Vec<_>>(), [(0, 2, 7), (1, 18, 7)]);
}

#[test]
fn default_attack_intervals_outpace_potions_at_hard_and_impossible() {
    let intervals =
        Info::current().difficulties.iter().map(|info| info.attack_interval_ms).collect::<Vec<_>>();
    assert!(intervals.is_sorted_by(|a, b| a > b) && intervals[2] < 700 && intervals[3] < 400);
}

#[test]
fn a_value_out_of_range_is_refused_with_the_range() {
    let error = |setup| serde_json::from_value::<Setup>(setup).unwrap_err().to_string();
    assert!(error(json!({"hp": 49})).contains("from 50 to 800"));
    assert!(error(json!({"enemies": [{"hp": 801}]})).contains("from 50 to 800"));
    assert!(error(json!({"enemies": [{"attack_interval_ms": 249}]})).contains("from 250 to 5000"));
    assert!(error(json!({"enemies": [{"kind": "ninja"}]})).contains("`melee`, `mage`, `hybrid`"));
    assert!(error(json!({"seed": -1})).contains("from 0 to 9007199254740991"));
    assert!(error(json!({"health": 100})).contains("unknown field `health`"));
}

#[test]
fn a_set_up_that_makes_no_duel_is_refused_by_its_field() {
    let cases = [
        (json!({"enemies": []}), "series_length", "enemies"),
        (json!({"enemies": vec![json!({}); 21]}), "series_length", "enemies"),
        (json!({"opponents": []}), "team_size", "opponents"),
        (json!({"allies": [{}]}), "team_size", "opponents"),
        (json!({"opponents": [{}, {}]}), "uneven_teams", "allies"),
        (json!({"opponents": [{}], "enemies": [{}]}), "series_only", "enemies"),
        (json!({"opponents": [{"player": "bea", "bot": {}}]}), "player_and_bot", "opponents[0]"),
    ];
    for (setup, code, field) in cases {
        let refusal = start(setup).err().unwrap();
        assert_eq!((refusal.code(), refusal.field()), (code, Some(field)));
    }
}

#[test]
fn only_people_hold_seats() {
    let mixed = start(json!({"allies": [{"bot": {}}], "opponents": [{"player": "bea"}, {}]})).unwrap();
    assert_eq!(mixed.seating, Seating::Together(vec![Invitation::Player("bea".into()), Invitation::Anyone]));
    let seats: Vec<_> = mixed.opening.roster.iter().map(Entrant::seat).collect();
    assert_eq!(seats, [Some(0), None, Some(1), Some(2)]);
    assert_eq!(start(json!({"opponents": [{"bot": {}}]})).unwrap().seating, Seating::Solo);
}

#[test]
fn the_first_example_accepts_the_example_commands() {
    let Examples { setups, commands } = Duel::examples();
    setups.iter().for_each(|setup| drop(Scenario::<Duel>::begun((), &setup.value, 0)));
    let mut scenario = Scenario::<Duel>::begun((), &setups[0].value, 0);
    for command in commands.iter().filter(|command| !Duel::is_input(&command.value)) {
        assert!(scenario.when(ANA, &command.value).is_ok() && Duel::outcome(&scenario.state).is_none());
    }
}

#[test]
fn a_drawn_seed_is_shown_only_when_the_duel_is_over() {
    let mut duel = Match::of(json!({}));
    assert_eq!(duel.scenario.view(Perspective::Administrator).seed, None);
    duel.leave(ANA);
    assert_eq!(duel.view().seed, Some(duel.scenario.state.opening.seed));
    assert_eq!(Match::of(json!({"seed": 7})).view().seed, Some(7));
}
