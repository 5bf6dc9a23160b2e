//! Prints what the duel's rules cost in time and bytes, with no server around them.

use std::{error::Error, hint::black_box, time::Instant};

use rand::SeedableRng;
use recreo_games::{
    Context, Game, Perspective, RealTime, Status, Time, Viewer,
    duel::{Action, Command, Direction, Duel, Entrant, Event, Inputs, Opening, Packed, State},
};

const VIEWER: Viewer = Viewer { perspective: Perspective::Seat(0), status: Status::Playing, names: &[] };
const ROUNDS: usize = 21;
const MINUTE: u32 = 1200;

fn main() -> Result<(), Box<dyn Error>> {
    let crowd =
        |enemy| format!(r#"{{"seed":1,"arrival":"all_at_once","enemies":[{}]}}"#, [enemy; 20].join(","));
    let duels = [
        ("a minute, the default series", r#"{"seed":1}"#, MINUTE),
        (
            "a minute, three `impossible` at once",
            r#"{"seed":1,"difficulty":"impossible","arrival":"all_at_once"}"#,
            MINUTE,
        ),
        ("a minute, twenty at once", &crowd("{}"), MINUTE),
        (
            "a minute, twenty `impossible` mages at once",
            &crowd(r#"{"kind":"mage","difficulty":"impossible"}"#),
            MINUTE,
        ),
        ("ten minutes, 3v3", r#"{"seed":1,"hp":800,"allies":[{},{}],"opponents":[{},{},{}]}"#, 10 * MINUTE),
    ];
    println!("| duel | stored | live tick | frame | decode and fold | every view as JSON |");
    println!("|{}", " --- |".repeat(6));
    for (name, setup, ticks) in duels {
        let mut context = Context { now: Time::default(), settings: &(), rng: SeedableRng::seed_from_u64(0) };
        let opening = Duel::start(&serde_json::from_str(setup)?, &mut context)?.opening;
        let (log, sent) = play(&opening, ticks, &mut context)?;
        let stored = minicbor::to_vec(&log)?;
        let live = median_ms(|| play(&opening, ticks, &mut context))? * 1e3 / f64::from(ticks);
        let fold = median_ms(|| replay(&opening, &stored, |_| Ok(())))?;
        let mut json = Vec::new();
        let views = median_ms(|| {
            json.clear();
            replay(&opening, &stored, |state| serde_json::to_writer(&mut json, &Duel::view(state, &VIEWER)))
        })?;
        let (kilobytes, frame) = (stored.len() as f64 / 1e3, sent / ticks as usize);
        println!("| {name} | {kilobytes:.1} KB | {live:.2} µs | {frame} B | {fold:.2} ms | {views:.1} ms |");
    }
    Ok(())
}

/// Plays as the runtime does, every player walking in a square and using each action once a second.
/// Returns the log and the bytes of one player's frames.
fn play(
    opening: &Opening,
    ticks: u32,
    context: &mut Context<Duel>,
) -> Result<(Vec<Packed>, usize), Box<dyn Error>> {
    let (mut state, mut inputs) = (Duel::open(opening), Inputs::default());
    let (mut log, mut json, mut sent) = (vec![Packed(Event::Resumed(0))], Vec::new(), 0);
    Duel::evolve(&mut state, &log[0]);
    for tick in 0..ticks as usize {
        if tick % 4 == 0 {
            let direction =
                [Direction::Up, Direction::Right, Direction::Down, Direction::Left][tick / 16 % 4];
            let cast = Action::Cast { x: 5, y: 5, tick: None };
            let other =
                [Action::Hit {}, Action::Potion {}, Action::CHARGE, cast, Action::Revive {}][tick / 4 % 5];
            let command = Command::Act { actions: vec![Action::Move { direction }, other] };
            for seat in opening.roster.iter().filter_map(Entrant::seat) {
                Duel::queue(&state, &mut inputs, seat, &command)?;
            }
        }
        let mut notices = Vec::new();
        for event in Duel::tick(&state, &mut inputs, context) {
            Duel::evolve(&mut state, &event);
            notices.extend(Duel::notice(&state, &event, &VIEWER));
            log.push(event);
        }
        json.clear();
        serde_json::to_writer(&mut json, &Duel::frame(&state, notices, &VIEWER))?;
        sent += json.len();
    }
    assert_eq!(Duel::view(&state, &VIEWER).tick, ticks, "the duel ended early");
    Ok((log, sent))
}

fn replay(
    opening: &Opening,
    stored: &[u8],
    mut show: impl FnMut(&State) -> serde_json::Result<()>,
) -> Result<State, Box<dyn Error>> {
    let mut state = Duel::open(opening);
    for event in minicbor::decode::<Vec<Packed>>(stored)? {
        if Duel::begins_step(&event) {
            show(&state)?;
        }
        Duel::evolve(&mut state, &event);
    }
    Ok(state)
}

fn median_ms<T, E>(mut work: impl FnMut() -> Result<T, E>) -> Result<f64, E> {
    let mut times = [0.0; ROUNDS];
    for time in &mut times {
        let began = Instant::now();
        black_box(work()?);
        *time = began.elapsed().as_secs_f64() * 1e3;
    }
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}
