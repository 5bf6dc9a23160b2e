use super::*;

fn two_against_two() -> Match {
    let setup = json!({"clock": "stepped", "hp": 50, "allies": [{}], "opponents": [{}, {}]});
    Match::staged(setup, &[(2, 7), (3, 7), (6, 7), (7, 7)])
}

#[test]
fn there_is_no_friendly_fire_reviving_or_spawning() {
    let mut duel = two_against_two();
    let events = duel.step(ANA, 1, &[HIT, CHARGE, cast(3, 7), REVIVE, SPAWN]);
    assert_eq!(duel.fighter(1).hp, 50);
    assert_eq!(
        events[3..],
        [ActionType::Revive, ActionType::Spawn].map(|action| Event::Refused(0, action, Reason::SeriesOnly))
    );
}

#[test]
fn a_team_with_nobody_alive_loses() {
    let mut duel = two_against_two();
    duel.step(ANA, 1, &[CHARGE, cast(6, 7)]);
    assert_eq!(duel.outcome(), None);
    duel.step(BEA, 1, &[CHARGE, cast(7, 7)]);
    assert_eq!(duel.outcome(), Some(vec![Won, Won, Lost, Lost]));
}

#[test]
fn a_player_who_leaves_loses_even_if_their_team_goes_on_to_win() {
    let mut duel = two_against_two();
    assert_eq!((duel.leave(BEA), duel.leave(BEA)), (vec![Event::Left(1)], vec![]));
    let step = Command::Step { ticks: StepTicks::MIN, actions: vec![] };
    assert_eq!(duel.scenario.when(BEA, &step), Err("left_the_duel".into()));
    duel.step(ANA, 1, &[CHARGE, cast(6, 7)]);
    duel.leave(3);
    assert_eq!(duel.outcome(), Some(vec![Won, Lost, Lost, Lost]));
}

#[test]
fn bots_do_not_play_on_once_the_last_person_has_left() {
    let mut duel = Match::of(json!({"allies": [{"bot": {}}], "opponents": [{"bot": {}}, {"bot": {}}]}));
    assert_eq!(duel.leave(ANA), [Event::Left(0), Event::Ended(Ending::Left, Some(1))]);
}

#[test]
fn ten_minutes_of_play_are_a_draw() {
    let mut duel = two_against_two();
    (0..10).for_each(|_| drop(duel.step(ANA, 1200, &[])));
    assert_eq!((duel.view().tick, duel.outcome()), (12_000, Some(vec![Drawn; 4])));
}

#[test]
fn two_duels_that_differ_only_in_one_players_points_look_the_same_to_everyone_else() {
    let mut duel = two_against_two();
    duel.step(ANA, 20, &[CHARGE, cast(6, 7)]);
    duel.step(ANA, 1, &[CHARGE, cast(7, 7)]);
    let richer = duel.log.iter().map(|&event| match event {
        Event::Scored(id, kill) => Event::Scored(id, Kill { points: kill.points + 1, ..kill }),
        other => other,
    });
    let (richer, opening) = (richer.collect::<Vec<_>>(), &duel.scenario.state.opening);
    let looks_the_same =
        |perspective| replay(opening, &duel.log, perspective) == replay(opening, &richer, perspective);
    let others =
        [Perspective::Seat(BEA), Perspective::Seat(2), Perspective::Spectator, Perspective::Administrator];
    assert!(others.into_iter().all(looks_the_same));
    assert!(!looks_the_same(Perspective::Seat(ANA)));
    assert!(!json!(replay(opening, &duel.log, Perspective::Administrator)).to_string().contains("points"));
}
