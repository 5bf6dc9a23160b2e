mod balance;
mod play;
mod roster;
mod secrets;
mod storage;

use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::{Perspective, files::SettingsFile, scenario::Scenario};

const RUN: Command = Command::Run {};
const FINISH: Command = Command::Finish {};

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn roster(text: &str) -> Roster {
    Race::read(text).unwrap().value
}

/// `S`, `D` and `I` in either case.
fn track(letters: &str) -> Vec<Obstacle> {
    let obstacle = |letter| match letter {
        'S' => Obstacle::Strength,
        'D' => Obstacle::Dexterity,
        'I' => Obstacle::Intelligence,
        _ => panic!("{letter} is not an obstacle"),
    };
    letters.to_uppercase().chars().map(obstacle).collect()
}

fn set(letters: &str) -> Command {
    Command::SetTrack { track: track(letters) }
}

/// A game with two retries against Ditto (5, 5, 5), whose hidden obstacles are in lower case.
fn given(rival_track: &str) -> Scenario<Race> {
    let roster = roster("Ditto,5,5,5\nCaterpie,3,8,1\nEevee,5,5,5\nFlabébé,2,5,6");
    let hidden: Vec<_> = rival_track.match_indices(char::is_lowercase).map(|(at, _)| at).collect();
    let rival = Rival::new(roster.find("ditto").unwrap(), &track(rival_track), &hidden);
    Scenario::given(roster, &Opening { difficulty: Difficulty::Impossible, retries: 2, rival }, [])
}

impl Scenario<Race> {
    fn play(&mut self, command: &Command) -> Vec<Event> {
        self.when(0, command).unwrap()
    }

    fn choosing(mut self, name: &str) -> Self {
        self.play(&Command::choose(name));
        self
    }

    fn run(&mut self, letters: &str) -> Vec<Event> {
        self.play(&set(letters));
        self.play(&RUN)
    }

    fn refusal(&mut self, command: &Command) -> String {
        self.when(0, command).unwrap_err()
    }

    fn seen(&self) -> View {
        self.view(Perspective::Seat(0))
    }
}
