use itertools::Itertools;
use serde_json::json;

use super::*;

fn add(letter: &str, position: Option<usize>) -> Command {
    Command::AddObstacle { obstacle: track(letter)[0], position }
}

fn ran(number: usize, time: u32, rival_time: u32, score: f64) -> Event {
    Event::Ran(Run { number, time, rival_time, score: score.into() })
}

#[test]
fn an_obstacle_takes_ten_less_the_attribute_and_the_streak_and_a_long_streak_stays_at_zero() {
    for (name, letters, times, total) in [
        ("eevee", "SSS", vec![5, 4, 3], 12),
        ("caterpie", "ISDDDDII", vec![9, 7, 2, 1, 0, 0, 9, 8], 36),
        ("caterpie", &"D".repeat(300), [vec![2, 1], vec![0; 298]].concat(), 3),
    ] {
        let mut game = given("S").choosing(name);
        game.play(&set(letters));
        let player = game.seen().player;
        assert_eq!((player.times, player.time), (times, Some(total)));
    }
}

#[test]
fn a_score_is_how_close_the_times_are_to_two_decimals() {
    for (a, b, score) in [
        (10, 12, "90.91"),
        (12, 10, "90.91"),
        (0, 0, "100.00"),
        (0, 7, "0.00"),
        (1, 63, "3.13"),
        (1, 2, "66.67"),
    ] {
        assert_eq!(Score::of(a, b).to_string(), score);
    }
    assert_eq!(Score::of(u32::MAX, u32::MAX), Score::PERFECT);
}

#[test]
fn the_track_is_edited_by_position_and_past_the_end_appends() {
    let mut game = given("S");
    for (command, letters) in [
        (add("S", None), "S"),
        (add("D", Some(0)), "DS"),
        (add("I", Some(1)), "DIS"),
        (add("D", Some(usize::MAX)), "DISD"),
        (Command::RemoveObstacle { position: 1 }, "DSD"),
        (Command::ClearTrack {}, ""),
        (set("II"), "II"),
        (set(""), ""),
    ] {
        game.play(&command);
        assert_eq!(game.seen().player.track, track(letters));
    }
    assert_eq!(game.refusal(&Command::RemoveObstacle { position: 0 }), "no_such_obstacle");
}

#[test]
fn a_track_holds_ten_thousand_obstacles_and_not_one_more() {
    let mut game = given("S").choosing("eevee");
    assert_eq!(game.refusal(&set(&"S".repeat(10_001))), "track_too_long");
    game.play(&set(&"SD".repeat(5_000)));
    assert_eq!(game.refusal(&add("I", None)), "track_full");
    assert_eq!(game.play(&RUN), [ran(1, 50_000, 5, 0.02)]);
}

#[test]
fn a_run_needs_a_pokemon_and_a_track_in_either_order() {
    assert_eq!(given("S").choosing("eevee").refusal(&RUN), "empty_track");

    let mut game = given("SSS");
    game.play(&set("SD"));
    assert_eq!(game.refusal(&RUN), "no_pokemon");
    assert_eq!((game.seen().player.times, game.seen().player.time), (vec![], None));
    assert_eq!(game.choosing("eevee").play(&RUN), [ran(1, 10, 12, 90.91)]);
}

#[test]
fn any_pokemon_but_the_rival_may_be_chosen_in_any_case_until_the_first_run() {
    let mut game = given("SSS").choosing("eevee").choosing(" FLABÉBÉ ");
    assert_eq!(game.seen().player.pokemon.unwrap().name, "Flabébé");
    assert_eq!(game.refusal(&Command::choose("DITTO")), "pokemon_is_rival");
    assert_eq!(game.refusal(&Command::choose("Agumon")), "unknown_pokemon");
    game.run("S");
    assert_eq!(game.refusal(&Command::choose("eevee")), "pokemon_locked");
}

#[test]
fn a_score_of_100_ends_the_game_even_on_the_last_run() {
    for misses in 0..3 {
        let mut game = given("SSS").choosing("eevee");
        (0..misses).for_each(|_| drop(game.run("S")));
        assert_eq!(game.run("III"), [ran(misses + 1, 12, 12, 100.0), Event::Ended(Ending::Perfect)]);
        assert_eq!((game.seen().runs_left, Race::outcome(&game.state)), (0, Some(vec![])));
    }
}

#[test]
fn the_last_run_ends_the_game_in_one_step_and_the_best_run_counts() {
    let mut game = given("SSS").choosing("eevee");
    game.run("S");
    game.run("SD");
    let events = game.run("SS");
    assert_eq!(events, [ran(3, 9, 12, 85.71), Event::Ended(Ending::OutOfRuns)]);
    assert_eq!(events.iter().map(Race::begins_step).collect_vec(), [true, false]);
    assert_eq!(game.seen().best_score, Some(90.91.into()));
}

#[test]
fn leaving_is_the_same_as_finishing() {
    let events = given("S").play(&FINISH);
    assert_eq!(events, [Event::Ended(Ending::Finished)]);
    assert_eq!(given("S").when_resigns(0), events);
    assert!(Race::begins_step(&events[0]));
}

#[test]
fn the_view_keeps_the_track_that_was_run_beside_the_one_being_edited() {
    let mut game = given("SSs").choosing("eevee");
    game.run("SD");
    game.play(&set("I"));
    let all_fives = |name| json!({"name": name, "strength": 5, "dexterity": 5, "intelligence": 5});
    let expected = json!({
        "difficulty": "impossible",
        "rival": {"pokemon": all_fives("Ditto"), "track": ["strength", "strength", "hidden"],
                  "times": [5, 4, null], "time": 12, "hidden": [2]},
        "player": {"pokemon": all_fives("Eevee"), "track": ["intelligence"], "times": [5], "time": 5},
        "runs": [{"number": 1, "time": 10, "rival_time": 12, "score": 90.91}],
        "last_run": {"track": ["strength", "dexterity"], "times": [5, 5]},
        "runs_left": 2, "best_score": 90.91, "ending": null,
    });
    assert_eq!(json!(game.seen()), expected);
    assert_eq!(serde_json::from_value::<View>(expected).unwrap(), game.seen());
}

#[test]
fn requests_may_leave_out_what_has_a_default_and_may_not_add_a_field() {
    let command = serde_json::from_value::<Command>;
    assert_eq!(serde_json::from_str::<Setup>("{}").unwrap().difficulty, Difficulty::Easy);
    assert_eq!(command(json!({"type": "add_obstacle", "obstacle": "strength"})).unwrap(), add("S", None));
    assert!(command(json!({"type": "add_obstacle", "obstacle": "hidden"})).is_err());
    assert!(command(json!({"type": "run", "fast": true})).is_err());
}

#[test]
fn records_keep_the_best_score_its_fewest_runs_and_the_best_first_run_in_any_order_of_games() {
    let games = [&["S", "SS", "SSS"][..], &["S", "SSS"], &["SD", "S"], &[]].map(|tracks| {
        let mut game = given("SSS").choosing("eevee");
        tracks.iter().for_each(|letters| drop(game.run(letters)));
        game.state
    });
    let record = Record { best_score: Score::PERFECT, runs: 2, best_first_run_score: 90.91.into() };
    for order in games.iter().permutations(games.len()) {
        let mut records = Records::default();
        order.iter().for_each(|state| Race::credit(&mut records, state, 0));
        assert_eq!(records, Records { impossible: Some(record), ..Records::default() });
    }
}
