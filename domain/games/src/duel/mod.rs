//! The duel: a real-time aim and reflex trainer on a grid.
//!
//! Only `opening`, `control` and `fight` decide, with the numbers of `difficulty` and `points`. The
//! fold (`state`, `arena`, `fighter`, `record`) and what it shows (`view`, `notice`, `frame`) use
//! nothing but the stored opening and events, so tuning never changes a replay.

mod arena;
mod command;
mod control;
mod dice;
mod difficulty;
mod event;
mod examples;
mod fight;
mod fighter;
mod frame;
mod grid;
mod info;
mod inputs;
mod notice;
mod opening;
mod packed;
mod points;
mod progress;
mod record;
mod refusal;
mod rules;
mod setup;
mod sheet;
pub mod sparring;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::time::Duration;

pub use arena::Outcome;
pub use command::{Action, ActionType, Command, Spell, StepTicks};
pub use difficulty::{Difficulty, Kind};
pub use event::{Attack, Ending, Event, FighterId, Kill, Miss, Reason};
pub use fighter::WindUp;
pub use frame::Frame;
pub use grid::{Direction, Spot, Tile};
pub use info::{DifficultyInfo, Info};
pub use inputs::Inputs;
pub use notice::Notice;
pub use opening::{Bot, Entrant, Mode, Opening, Role, Team};
pub use packed::Packed;
pub use progress::{Entry, PROGRESS_ENTRIES, Progress, Session, SessionPoint, SheetLine, sessions};
pub use record::{Counts, Figures};
pub use refusal::Refusal;
pub use rules::{Intervals, Rules, Tick};
pub use setup::{Arrival, AttackInterval, BotSetup, Clock, Health, SeatSetup, Seed, Setup};
pub use sheet::{Bests, Career, Sheet};
pub use state::State;
pub use view::{FighterView, Series, Summary, View};

use self::packed::pack;
use crate::{Context, Examples, Game, GameKind, RealTime, Seat, Start, Time, Verdict, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duel;

impl Game for Duel {
    const KIND: GameKind = GameKind::Duel;

    type Settings = ();
    type Info = Info;
    type Setup = Setup;
    type Command = Command;
    type Refusal = Refusal;
    type Opening = Opening;
    type Event = Packed;
    type State = State;
    type View = View;
    type Notice = Notice;
    type Career = Career;
    type Sheet = Sheet;
    type Clock = Self;

    fn shipped_settings() {}

    fn info((): &()) -> Info {
        Info::current()
    }

    fn examples() -> Examples<Self> {
        examples::all()
    }

    fn start(setup: &Setup, context: &mut Context<Self>) -> Result<Start<Self>, Refusal> {
        opening::start(setup, &mut context.rng)
    }

    fn begin(state: &State, context: &mut Context<Self>) -> Vec<Packed> {
        pack(control::pause(state, context.now))
    }

    fn decide(
        state: &State,
        seat: Seat,
        command: &Command,
        _: &mut Context<Self>,
    ) -> Result<Vec<Packed>, Refusal> {
        control::step(state, seat, command).map(pack)
    }

    fn resign(state: &State, seat: Seat, _: &mut Context<Self>) -> Vec<Packed> {
        pack(control::leave(state, seat))
    }

    fn expire(state: &State, _: &mut Context<Self>) -> Vec<Packed> {
        pack(control::abandon(state))
    }

    fn open(opening: &Opening) -> State {
        State::new(opening)
    }

    fn evolve(state: &mut State, Packed(event): &Packed) {
        state.evolve(event);
    }

    fn begins_step(Packed(event): &Packed) -> bool {
        matches!(event, Event::Ticked)
    }

    fn view(state: &State, viewer: &Viewer) -> View {
        View::of(state, viewer)
    }

    fn notice(state: &State, Packed(event): &Packed, viewer: &Viewer) -> Option<Notice> {
        Notice::of(state, event, viewer)
    }

    fn deadline(state: &State) -> Option<Time> {
        state.deadline
    }

    fn outcome(state: &State) -> Option<Vec<Verdict>> {
        state.arena.result?;
        state.arena.players().map(|player| state.verdict(player)).collect()
    }

    fn credit(career: &mut Career, state: &State, seat: Seat) {
        if let Some(sheet) = Sheet::of(state, seat) {
            career.add(&sheet);
        }
    }

    fn sheet(state: &State, seat: Seat) -> Option<Sheet> {
        Sheet::of(state, seat)
    }
}

impl RealTime<Self> for Duel {
    const TICK: Option<Duration> = Some(Duration::from_millis(rules::TICK_MS as u64));

    type Inputs = Inputs;
    type Frame = Frame;

    fn is_live(state: &State) -> bool {
        state.is_live()
    }

    fn is_running(state: &State) -> bool {
        state.is_running()
    }

    fn is_input(command: &Command) -> bool {
        matches!(command, Command::Act { .. })
    }

    fn queue(state: &State, inputs: &mut Inputs, seat: Seat, command: &Command) -> Result<(), Refusal> {
        control::queue(state, inputs, seat, command)
    }

    fn tick(state: &State, inputs: &mut Inputs, _: &mut Context<Self>) -> Vec<Packed> {
        pack(control::tick(state, inputs))
    }

    fn pause(state: &State, context: &mut Context<Self>) -> Vec<Packed> {
        pack(control::pause(state, context.now))
    }

    fn resume(state: &State, _: &mut Context<Self>) -> Vec<Packed> {
        pack(control::resume(state))
    }

    fn frame(state: &State, events: Vec<Notice>, viewer: &Viewer) -> Frame {
        Frame::of(state, events, viewer)
    }
}
