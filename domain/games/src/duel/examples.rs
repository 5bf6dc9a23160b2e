//! The set-ups and commands that the API's documentation shows.

use super::{
    Action, Arrival, AttackInterval, BotSetup, Clock, Command, Difficulty, Direction, Duel, Health, Kind,
    SeatSetup, Seed, Setup, StepTicks,
};
use crate::{Example, Examples};

pub fn all() -> Examples<Duel> {
    let enemy = BotSetup {
        kind: Kind::Melee,
        difficulty: Some(Difficulty::Easy),
        hp: Health::new(100),
        attack_interval_ms: AttackInterval::new(1000),
    };
    let stepped = Setup {
        clock: Clock::Stepped,
        seed: Seed::new(7),
        hp: Health::MAX,
        enemies: Some(vec![enemy]),
        ..Setup::default()
    };
    let series = Setup { difficulty: Difficulty::Hard, ..Setup::default() };
    let crowd = Setup { difficulty: Difficulty::Easy, arrival: Some(Arrival::AllAtOnce), ..Setup::default() };
    let open = Setup { opponents: Some(vec![SeatSetup::anyone()]), ..Setup::default() };
    let teams = Setup {
        allies: vec![SeatSetup::player("bea")],
        opponents: Some(vec![SeatSetup::bot(Kind::Melee), SeatSetup::bot(Kind::Mage)]),
        ..Setup::default()
    };

    let step = |ticks, actions: &[Action]| Command::Step {
        ticks: StepTicks::new(ticks).unwrap_or_default(),
        actions: actions.to_vec(),
    };
    let up = Action::Move { direction: Direction::Up };
    let cast = [Action::CHARGE, Action::Cast { x: 3, y: 4, tick: None }];
    Examples {
        setups: vec![
            Example::new("stepped", "One easy enemy, on a clock that moves only when you step it", stepped),
            Example::new("series", "A live series of three hard enemies", series),
            Example::new("crowd", "Three easy enemies at once, live", crowd),
            Example::new("open_challenge", "A live 1v1 against anyone (sign in first)", open),
            Example::new("teams", "With bea against two bots, live (sign in first)", teams),
        ],
        commands: vec![
            Example::new("move", "Step up, and let a second pass", step(20, &[up])),
            Example::new("wait", "Let five seconds pass", step(100, &[])),
            Example::new(
                "hit",
                "Strike the tile in front, and drink",
                step(20, &[Action::Hit {}, Action::Potion {}]),
            ),
            Example::new("cast", "Charge a spell and cast it at a tile", step(20, &cast)),
            Example::new(
                "act",
                "Only in a live duel with its socket open: charge and cast",
                Command::Act { actions: cast.to_vec() },
            ),
        ],
    }
}
