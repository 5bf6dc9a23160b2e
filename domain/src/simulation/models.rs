//! What a client knows that a match must look like, from the commands that were acknowledged. Every
//! command leaves a trace in the view, so one that is lost or doubled shows.

use std::sync::Arc;

use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use recreo_games::{
    Game, Id, Status,
    duel::{self, Duel},
    lingo::{self, Lingo},
    race::{self, Race},
};

use super::Verdict;
use crate::{
    accounts::Caller,
    matches::{Matches, Seen, Signal},
};

pub trait Model: Default + std::fmt::Debug {
    type G: Game;

    fn setup(opponent: &str) -> <Self::G as Game>::Setup;

    /// None where there is nothing to do but follow.
    fn command(rng: &mut StdRng) -> Option<<Self::G as Game>::Command>;

    fn accept(&mut self, _command: &<Self::G as Game>::Command) {}

    fn agrees_with(&self, seen: &Seen<Self::G>) -> bool;

    async fn follow(&mut self, _: &Arc<Matches<Self::G>>, _: Caller, _: Id, _: &mut StdRng) -> Verdict {
        Ok(())
    }

    fn check(&self, seen: &Seen<Self::G>) -> Verdict {
        if self.agrees_with(seen) { Ok(()) } else { Err(format!("expected {self:?}, and saw {seen:?}")) }
    }
}

/// A versus match on a short clock.
#[derive(Debug, Default)]
pub struct Guesses(Vec<String>);

impl Model for Guesses {
    type G = Lingo;

    fn setup(opponent: &str) -> lingo::Setup {
        lingo::Setup { clock_seconds: lingo::ClockSeconds::new(600), ..lingo::Setup::versus(Some(opponent)) }
    }

    fn command(rng: &mut StdRng) -> Option<lingo::Command> {
        Some(lingo::Command::Guess { word: (0..5).map(|_| rng.random_range('A'..='Z')).collect() })
    }

    fn accept(&mut self, command: &lingo::Command) {
        if let lingo::Command::Guess { word } = command {
            self.0.push(word.clone());
        }
    }

    fn agrees_with(&self, seen: &Seen<Lingo>) -> bool {
        seen.state.words.iter().flat_map(|word| &word.attempts).flat_map(|attempt| &attempt.guess).eq(&self.0)
    }
}

#[derive(Debug, Default)]
pub struct Track(Vec<race::Obstacle>);

impl Model for Track {
    type G = Race;

    fn setup(_: &str) -> race::Setup {
        race::Setup::default()
    }

    fn command(rng: &mut StdRng) -> Option<race::Command> {
        use race::Obstacle::*;
        Some(race::Command::AddObstacle {
            obstacle: *[Strength, Dexterity, Intelligence].choose(rng)?,
            position: None,
        })
    }

    fn accept(&mut self, command: &race::Command) {
        if let race::Command::AddObstacle { obstacle, .. } = command {
            self.0.push(*obstacle);
        }
    }

    fn agrees_with(&self, seen: &Seen<Race>) -> bool {
        seen.state.player.track == self.0
    }
}

/// A stepped duel.
#[derive(Debug, Default)]
pub struct Ticks(u32);

impl Model for Ticks {
    type G = Duel;

    fn setup(_: &str) -> duel::Setup {
        duel::Setup { clock: duel::Clock::Stepped, hp: duel::Health::MAX, ..duel::Setup::default() }
    }

    fn command(rng: &mut StdRng) -> Option<duel::Command> {
        let ticks = duel::StepTicks::new(rng.random_range(1..6))?;
        Some(duel::Command::Step { ticks, actions: vec![duel::Action::Hit {}] })
    }

    fn accept(&mut self, command: &duel::Command) {
        if let duel::Command::Step { ticks, .. } = command {
            self.0 += u32::from(ticks.get());
        }
    }

    fn agrees_with(&self, seen: &Seen<Duel>) -> bool {
        seen.state.tick == self.0
    }
}

/// A live duel: it may lose one second of what it showed, and never its result.
#[derive(Debug, Default)]
pub struct Frames {
    furthest_tick: u32,
    result: Option<duel::Outcome>,
}

impl Model for Frames {
    type G = Duel;

    fn setup(_: &str) -> duel::Setup {
        duel::Setup { hp: duel::Health::MIN, ..duel::Setup::default() }
    }

    fn command(_: &mut StdRng) -> Option<duel::Command> {
        None
    }

    fn agrees_with(&self, seen: &Seen<Duel>) -> bool {
        let is_final = seen.described.summary.status == Status::Finished && seen.state.result == self.result;
        self.furthest_tick <= seen.state.tick + 20 && (self.result.is_none() || is_final)
    }

    async fn follow(
        &mut self,
        duels: &Arc<Matches<Duel>>,
        player: Caller,
        id: Id,
        rng: &mut StdRng,
    ) -> Verdict {
        let Ok(mut socket) = duels.subscribe(player, id).await else { return Ok(()) };
        let mut signal = Signal::Changed;
        for _ in 0..rng.random_range(1..400) {
            let (tick, result) = match signal {
                Signal::Frame(duel::Frame { tick, result, .. }) => (tick, result),
                Signal::Changed | Signal::Refused(_) => {
                    let Ok(Some(seen)) = socket.view().await else { break };
                    self.check(&seen)?;
                    (seen.state.tick, seen.state.result)
                }
            };
            *self = Self { furthest_tick: self.furthest_tick.max(tick), result };
            if result.is_some() {
                break;
            }
            signal = socket.next().await;
        }
        Ok(())
    }
}
