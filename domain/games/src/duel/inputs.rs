//! The actions that wait for a tick.

use arrayvec::ArrayVec;
use strum::EnumCount;

use super::{
    Action, ActionType, Tick,
    command::MAX_ACTIONS,
    rules::{MAX_AIM_AGE, SECOND},
    setup::MAX_TEAM,
};
use crate::Seat;

/// How early a live action may be and still wait its turn. A key that repeats every 100 ms then
/// never misses a step, and a released one goes on for 100 ms at most.
const PATIENCE: Tick = 2;
/// A live player is told of one refusal for each type of action in this time, so floods fill no log.
const QUIET: Tick = SECOND as Tick / 2;

#[derive(Debug, Default)]
pub struct Inputs([Queue; 2 * MAX_TEAM]);

/// One seat's actions, in the order in which they were sent.
#[derive(Debug, Default)]
pub(super) struct Queue {
    pub actions: ArrayVec<Action, MAX_ACTIONS>,
    /// Live actions suffer the network's jitter and a keyboard's repeats. Stepped ones are exact.
    is_live: bool,
    quiet_until: [Tick; ActionType::COUNT],
}

impl Inputs {
    pub(super) fn of(&mut self, seat: Seat) -> Option<&mut Queue> {
        self.0.get_mut(seat)
    }

    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(|queue| queue.actions.clear());
    }
}

impl Queue {
    /// Adds an action as it stands.
    pub fn push(&mut self, mut action: Action, now: Tick) {
        if let Action::Cast { tick, .. } = &mut action {
            tick.take_if(|seen| now.checked_sub(*seen).is_none_or(|age| age > MAX_AIM_AGE));
        }
        if !self.actions.is_full() {
            self.actions.push(action);
        }
    }

    /// Adds a live action. It replaces a waiting one of its type, so a flood is worth one action.
    pub fn merge(&mut self, action: Action, now: Tick) {
        self.is_live = true;
        // A charge that follows a cast is for the next spell: it does not replace that cast's own.
        let is_barrier = |other: &Action| action == Action::CHARGE && other.kind() == ActionType::Cast;
        let start = self.actions.iter().rposition(is_barrier).map_or(0, |cast| cast + 1);
        let waiting = (start..self.actions.len()).find(|&index| self.actions[index].kind() == action.kind());
        self.push(action, now);
        if let Some(index) = waiting {
            self.actions.swap_remove(index);
        }
    }

    pub const fn patience(&self) -> Tick {
        if self.is_live { PATIENCE } else { 0 }
    }

    /// Whether to record that an action was refused.
    pub fn should_tell(&mut self, action: ActionType, now: Tick) -> bool {
        let quiet_until = &mut self.quiet_until[action as usize];
        let due = !self.is_live || now >= *quiet_until;
        if due {
            *quiet_until = now + QUIET;
        }
        due
    }
}
