//! What holds of any duel, checked over seeded random play.

use itertools::Itertools;

use super::*;

const SEEDS: u64 = 24;
const TICKS: u32 = 400;

fn random_setup(seed: u64) -> Value {
    let mut dice = Dice::new(seed, 0, 0);
    let (hp, size, shape) = (50 + dice.below(751), 1 + dice.below(3) as usize, seed % 3);
    let mut bot = || {
        let difficulty = dice.pick(["easy", "normal", "hard", "impossible"]);
        json!({"kind": dice.pick(["melee", "mage", "hybrid"]), "difficulty": difficulty, "hp": 50 + dice.below(200)})
    };
    if shape == 0 {
        let seats = (1..2 * size).map(|place| if place % 2 == 0 { json!({}) } else { json!({"bot": bot()}) });
        let mut allies = seats.collect_vec();
        let opponents = allies.split_off(size - 1);
        return json!({"seed": seed, "hp": hp, "allies": allies, "opponents": opponents});
    }
    let arrival = if shape == 1 { "one_by_one" } else { "all_at_once" };
    json!({"seed": seed, "hp": hp, "arrival": arrival, "enemies": (0..3 * size).map(|_| bot()).collect_vec()})
}

fn random_duel(setup: Value, seed: u64) -> Match {
    let mut duel = Match::of(setup).running();
    duel.brawl(seed, TICKS / 2);
    duel.apply(Duel::pause);
    duel = duel.running();
    duel.brawl(seed, TICKS / 2);
    duel.leave(ANA);
    duel
}

fn for_each_duel(check: impl Fn(u64, &Match)) {
    (0..SEEDS).for_each(|seed| check(seed, &random_duel(random_setup(seed), seed)));
}

#[test]
fn fighters_stay_on_the_grid_one_a_tile_and_move_one_straight_step_at_a_time() {
    for_each_duel(|seed, duel| {
        let frames = replay(&duel.scenario.state.opening, &duel.log, Perspective::Spectator);
        for ((before, _), (after, notices)) in frames.iter().tuple_windows() {
            let at = (seed, after.tick);
            assert_eq!(after.tick, before.tick + 1, "{at:?}");
            assert!(after.fighters.iter().filter(|f| f.hp > 0).map(FighterView::tile).all_unique(), "{at:?}");
            assert!(
                after.fighters.iter().all(|f| after.rules.contains(f.tile()) && f.hp <= f.max_hp),
                "{at:?}"
            );
            for (was, is) in before.fighters.iter().zip(&after.fighters) {
                let revived = notices.contains(&Notice::Revived { fighter: is.id });
                let moves = was.tile().steps_to(is.tile());
                assert!(revived || moves <= u32::from(was.hp > 0), "{at:?}");
                assert!(revived || was.hp > 0 || is.hp == 0, "{at:?}");
            }
        }
    });
}

#[test]
fn nobody_beats_an_interval() {
    for_each_duel(|seed, duel| {
        let arena = &duel.scenario.state.arena;
        let (mut tick, mut last) = (0, std::collections::HashMap::new());
        for event in &duel.log {
            tick += u32::from(*event == Event::Ticked);
            let Some(id) = event.subject() else { continue };
            let (name, interval) = match (event, arena.fighter(id).unwrap().entrant.bot()) {
                (Event::Stepped(..) | Event::Turned(..), _) => ("move", 4),
                (Event::Healed(..), bot) => ("potion", bot.map_or(20, |_| panic!("a bot drank"))),
                (Event::Struck { attack, .. } | Event::Missed { attack, .. }, bot) => match (attack, bot) {
                    (Attack::Blow, _) => ("hit", bot.map_or(20, |bot| bot.attack_ticks)),
                    (Attack::Spell, None) => ("cast", 20),
                    (Attack::Spell, Some(_)) => continue,
                },
                (Event::WoundUp(..), Some(bot)) => ("hit", bot.attack_ticks),
                _ => continue,
            };
            let previous = last.insert((id, name), tick);
            assert!(
                previous.is_none_or(|then| tick - then >= interval.into()),
                "seed {seed}, tick {tick}: {event:?}"
            );
        }
    });
}

#[test]
fn a_stored_log_replays_as_it_was_played() {
    for seed in 0..SEEDS {
        let mut duel = Match::of(random_setup(seed)).running();
        let mut live = vec![duel.view()];
        while live.len() <= TICKS as usize / 2 && duel.outcome().is_none() {
            duel.brawl(seed, 1);
            live.push(duel.view());
        }
        let (opening, log) = load(&store(&duel.scenario.state.opening, &duel.log));
        let replayed = replay(&opening, &log, Perspective::Seat(ANA));
        assert!(replayed.iter().map(|(view, _)| view).eq(&live), "seed {seed}");
    }
}

#[test]
fn applying_each_frame_gives_the_whole_view() {
    for_each_duel(|seed, duel| {
        let viewer = viewer(if seed % 4 == 0 { Perspective::Spectator } else { Perspective::Seat(ANA) });
        let mut state = Duel::open(&duel.scenario.state.opening);
        let mut view = Duel::view(&state, &viewer);
        let is_same_batch = |_: &Event, next: &Event| {
            !matches!(
                next,
                Event::Ticked | Event::Counted | Event::Paused(_) | Event::Resumed(_) | Event::Left(_)
            )
        };
        for batch in duel.log.chunk_by(is_same_batch) {
            let notices = batch.iter().filter_map(|event| {
                state.evolve(event);
                Notice::of(&state, event, &viewer)
            });
            let notices = notices.collect();
            let json = serde_json::to_vec(&Duel::frame(&state, notices, &viewer)).unwrap();
            view.apply(&serde_json::from_slice(&json).unwrap());
            assert_eq!(view, Duel::view(&state, &viewer), "seed {seed}");
        }
    });
}

#[test]
fn the_same_seed_and_actions_give_the_same_fight_and_another_seed_does_not() {
    for seed in 0..6 {
        let log = |fight_seed: u64| {
            let mut setup = random_setup(seed);
            setup["seed"] = fight_seed.into();
            random_duel(setup, seed).log
        };
        assert_eq!(log(seed), log(seed));
        // The negative control: the comparison can fail.
        assert_ne!(log(seed), log(seed + 1));
    }
}

#[test]
fn folding_and_showing_events_in_any_order_never_panics() {
    for seed in 0..SEEDS {
        let mut log = random_duel(random_setup(seed), seed).log;
        let mut dice = Dice::new(seed, 0, 0);
        log.sort_by_cached_key(|_| dice.below(u32::MAX));
        let mut opening = Match::of(random_setup(seed + 1)).scenario.state.opening;
        opening.spots.truncate(seed as usize % 5);
        opening.rules.intervals.step = u32::MAX;
        replay(&opening, &log, Perspective::Seat(BEA));
    }
}
