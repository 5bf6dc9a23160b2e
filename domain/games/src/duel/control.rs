//! What moves a duel on: the two clocks, pausing, and leaving.

use std::time::Duration;

use itertools::Itertools;

use super::{
    Action, Command, Ending, Event, Inputs, Refusal, State,
    command::MAX_ACTIONS,
    fight::{Fight, rival},
    rules::SECOND,
};
use crate::{Seat, Time};

pub const COUNTDOWN: u16 = 3 * SECOND;
const LONGEST_PAUSE: Duration = Duration::from_secs(10 * 60);

pub fn step(state: &State, seat: Seat, command: &Command) -> Result<Vec<Event>, Refusal> {
    let (ticks, actions) = match command {
        _ if state.is_live() => return Err(Refusal::ClockIsLive),
        Command::Act { .. } => return Err(Refusal::ClockIsStepped),
        Command::Step { ticks, actions } => (ticks.get(), actions),
    };
    admit(state, seat, actions)?;
    let mut inputs = Inputs::default();
    if let Some(queue) = inputs.of(seat) {
        actions.iter().for_each(|&action| queue.push(action, state.arena.tick));
    }
    Ok(play(state, &mut inputs, ticks))
}

pub fn queue(state: &State, inputs: &mut Inputs, seat: Seat, command: &Command) -> Result<(), Refusal> {
    let actions = match command {
        _ if !state.is_live() => return Err(Refusal::ClockIsStepped),
        Command::Step { .. } => return Err(Refusal::ClockIsLive),
        Command::Act { .. } if state.paused => return Err(Refusal::DuelPaused),
        Command::Act { actions } => actions,
    };
    admit(state, seat, actions)?;
    if let Some(queue) = inputs.of(seat) {
        actions.iter().for_each(|&action| queue.merge(action, state.arena.tick));
    }
    Ok(())
}

fn admit(state: &State, seat: Seat, actions: &[Action]) -> Result<(), Refusal> {
    if actions.len() > MAX_ACTIONS {
        return Err(Refusal::TooManyActions { found: actions.len() });
    }
    state.arena.in_seat(seat).filter(|player| !player.has_left).map(drop).ok_or(Refusal::LeftTheDuel)
}

/// One beat of the wall clock. Actions sent during the countdown are dropped.
pub fn tick(state: &State, inputs: &mut Inputs) -> Vec<Event> {
    if !state.is_running() {
        Vec::new()
    } else if state.countdown > 0 {
        inputs.clear();
        vec![Event::Counted]
    } else {
        play(state, inputs, 1)
    }
}

fn play(state: &State, inputs: &mut Inputs, ticks: u16) -> Vec<Event> {
    let mut fight = Fight::new(state);
    for _ in 0..ticks {
        if fight.is_over() {
            break;
        }
        fight.tick(inputs);
    }
    fight.events
}

/// A live duel begins paused, and this starts its clock. Pausing twice does not put the deadline off.
pub fn pause(state: &State, now: Time) -> Option<Event> {
    let due = state.is_live() && state.deadline.is_none() && state.arena.result.is_none();
    due.then_some(Event::Paused(now + LONGEST_PAUSE))
}

pub fn resume(state: &State) -> Option<Event> {
    state.paused.then_some(Event::Resumed(COUNTDOWN))
}

/// Bots win a duel that the people walked away from. With people on both sides, it is drawn.
pub fn abandon(state: &State) -> Vec<Event> {
    let teams = state.arena.players().filter(|player| !player.has_left).map(|player| player.entrant.team);
    let winner = teams.dedup().exactly_one().ok().map(rival);
    vec![Event::Ended(Ending::PausedTooLong, winner)]
}

pub fn leave(state: &State, seat: Seat) -> Vec<Event> {
    let mut fight = Fight::new(state);
    if let Some(player) = state.arena.in_seat(seat).filter(|player| !player.has_left && !fight.is_over()) {
        fight.leave(player.id);
    }
    fight.events
}
