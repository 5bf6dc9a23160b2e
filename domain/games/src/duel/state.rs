//! A duel, as the fold of its events.

use super::{Clock, Event, FighterId, Opening, arena::Arena, fighter::Fighter, record::Record};
use crate::{Seat, Time, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) opening: Opening,
    pub(super) arena: Arena,
    pub(super) paused: bool,
    /// When a paused duel is abandoned.
    pub(super) deadline: Option<Time>,
    pub(super) countdown: u16,
    /// One for each seat.
    pub(super) records: Vec<Record>,
}

impl State {
    pub(super) fn new(opening: &Opening) -> Self {
        let arena = Arena::new(opening);
        Self {
            opening: opening.clone(),
            paused: opening.clock == Clock::Live,
            deadline: None,
            countdown: 0,
            records: vec![Record::default(); arena.players().count()],
            arena,
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.opening.clock == Clock::Live
    }

    pub(super) fn is_running(&self) -> bool {
        self.is_live() && !self.paused && self.arena.result.is_none()
    }

    /// A player who left has lost, whatever their team went on to do.
    pub(super) fn verdict(&self, player: &Fighter) -> Option<Verdict> {
        Some(match self.arena.result?.winner {
            _ if player.has_left => Verdict::Lost,
            None => Verdict::Drawn,
            Some(team) if team == player.entrant.team => Verdict::Won,
            Some(_) => Verdict::Lost,
        })
    }

    pub(super) fn seat_of(&self, id: FighterId) -> Option<Seat> {
        self.arena.fighter(id)?.entrant.seat()
    }

    pub(super) fn evolve(&mut self, event: &Event) {
        self.arena.evolve(event, &self.opening);
        match *event {
            Event::Paused(deadline) => {
                (self.paused, self.deadline, self.countdown) = (true, Some(deadline), 0);
            }
            Event::Resumed(beats) => (self.paused, self.deadline, self.countdown) = (false, None, beats),
            Event::Counted => self.countdown = self.countdown.saturating_sub(1),
            Event::Ended(..) => (self.paused, self.deadline, self.countdown) = (false, None, 0),
            Event::Spawned(..) => self.records.iter_mut().for_each(Record::forfeit_points),
            Event::WoundUp(caster, ..) => self.raise_alarm(caster),
            _ => {
                let seat = event.subject().and_then(|id| self.seat_of(id));
                if let Some(record) = seat.and_then(|seat| self.records.get_mut(seat)) {
                    record.evolve(event, self.arena.tick, &self.opening.rules);
                }
            }
        }
    }

    /// Times a player's reaction only if they stood still: one who was walking would have left anyway.
    fn raise_alarm(&mut self, caster: FighterId) {
        if let Some(caster) = self.arena.fighter(caster)
            && let Some(wind_up) = caster.wind_up
            && let Some(target) = self.arena.occupant(wind_up.tile())
            && target.is_foe_of(caster)
            && target.ready.step < self.arena.tick
            && let Some(record) = target.entrant.seat().and_then(|seat| self.records.get_mut(seat))
        {
            record.alarm(wind_up);
        }
    }
}
