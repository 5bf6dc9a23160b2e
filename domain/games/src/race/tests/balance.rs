//! What the draw promises, and what difficulty does to a player's score.

use itertools::Itertools;
use strum::VariantArray;

use super::*;

fn games(roster: &Roster, difficulty: Difficulty, count: u64) -> impl Iterator<Item = Scenario<Race>> {
    (0..count).map(move |seed| Scenario::begun(roster.clone(), &Setup { difficulty }, seed))
}

/// A track that takes the shipped Pikachu this long: each pair of obstacles takes it 1 + 0.
fn pikachu_track(time: u32) -> String {
    "ID".repeat(time as usize)
}

/// A scripted player's guess at the rival's total: the times shown, a visible obstacle's time as if
/// it began a streak, and for a hidden one the mean of the three kinds.
fn estimate(rival: &RivalView) -> u32 {
    let pace = Pace::of(&rival.pokemon);
    let guess = |(&seen, time): (&RivalObstacle, &Option<u8>)| {
        let could_be = |kind: &&Obstacle| seen == RivalObstacle::Hidden || seen == (**kind).into();
        let kinds = Obstacle::VARIANTS.iter().filter(could_be).copied().collect_vec();
        time.map_or(f64::from(pace.total(&kinds)) / kinds.len() as f64, f64::from)
    };
    rival.track.iter().zip(&rival.times).map(guess).sum::<f64>().round() as u32
}

#[test]
fn a_scripted_players_first_run_score_falls_as_difficulty_rises() {
    const GAMES: u64 = 1_000;
    let shipped = Race::shipped_settings();
    let means = Difficulty::VARIANTS.iter().map(|&difficulty| {
        let first_run = |game: Scenario<Race>| {
            let mut game = game.choosing("pikachu");
            game.run(&pikachu_track(estimate(&game.seen().rival).max(1)));
            f64::from(game.seen().runs[0].score)
        };
        let scores = games(&shipped, difficulty, GAMES).map(first_run).collect_vec();
        let mean = scores.iter().sum::<f64>() / GAMES as f64;
        let perfect = scores.iter().filter(|&&score| score == 100.0).count();
        println!("{difficulty}: mean first run {mean:.2}, perfect in {perfect} of {GAMES}");
        mean
    });
    let means = means.collect_vec();
    assert!(means.is_sorted_by(|easier, harder| easier - harder > 0.5), "{means:?}");
}

#[test]
fn each_difficulty_sets_the_obstacles_the_hidden_ones_and_the_runs() {
    let shipped = Race::shipped_settings();
    for (&difficulty, expected) in
        Difficulty::VARIANTS.iter().zip([(6, 1, 6), (7, 2, 5), (8, 4, 4), (9, 8, 3)])
    {
        for View { rival, runs_left, .. } in games(&shipped, difficulty, 20).map(|game| game.seen()) {
            let hidden = rival.track.iter().filter(|&&seen| seen == RivalObstacle::Hidden).count();
            assert_eq!((rival.track.len(), hidden, runs_left), expected);
        }
    }
}

#[test]
fn every_total_that_a_shipped_rival_can_have_can_be_matched() {
    let pace = Pace::of(Race::shipped_settings().find("pikachu").unwrap());
    let slowest = 10 * Difficulty::Impossible.level().obstacles as u32;
    for time in 1..=slowest {
        assert_eq!(pace.total(&track(&pikachu_track(time))), time);
    }
}

#[test]
fn a_rival_takes_some_time_whenever_the_roster_allows_it() {
    let roster = roster("Mew,10,10,10\nPikachu,10,9,10");
    for game in games(&roster, Difficulty::Easy, 200) {
        assert!(game.state.opening.rival.total() > 0);
    }
}

#[test]
fn pikachu_is_left_for_the_player() {
    let roster = roster("PIKACHU,0,5,10\nDitto,5,5,5");
    assert!(games(&roster, Difficulty::Hard, 50).all(|game| game.seen().rival.pokemon.name == "Ditto"));
}

#[test]
fn a_roster_of_flawless_pokemon_loads_with_a_warning_and_plays() {
    let loaded = Race::read("Mew,10,10,10\nPikachu,10,10,10").unwrap();
    assert_eq!(loaded.warnings.len(), 1);
    let mut game = Scenario::<Race>::begun(loaded.value, &Setup::default(), 0).choosing("pikachu");
    assert_eq!(game.run("S")[1], Event::Ended(Ending::Perfect));
}

#[test]
fn the_examples_play_through_because_no_shipped_rival_is_as_quick_as_their_track() {
    let (shipped, examples) = (Race::shipped_settings(), Race::examples());
    let mut game = Scenario::<Race>::begun(shipped.clone(), &examples.setups[0].value, 0);
    examples.commands.iter().for_each(|command| drop(game.play(&command.value)));
    let quickest = |pokemon: &Pokemon| Pace::of(pokemon).total(&pokemon.worst_to_best()[..1]);
    assert!(shipped.pokemon().iter().all(|pokemon| quickest(pokemon) > game.seen().runs[0].time));
}
