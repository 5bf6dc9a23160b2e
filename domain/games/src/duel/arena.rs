//! The part of a duel that a tick reads and changes. It is small, so a tick can work on a copy.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Ending, Entrant, Event, FighterId, Opening, Spot, Tick, Tile, fighter::Fighter};
use crate::Seat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Arena {
    pub tick: Tick,
    /// All who have entered, the dead too, so that an id is an index.
    pub fighters: Vec<Fighter>,
    /// How many of them were spawned, and so are not on the roster.
    pub spawned: usize,
    pub result: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelResult)]
pub struct Outcome {
    pub ending: Ending,
    /// The team that won; null in a draw.
    pub winner: Option<u8>,
}

impl Arena {
    pub fn new(opening: &Opening) -> Self {
        let mut arena = Self { tick: 0, fighters: Vec::new(), spawned: 0, result: None };
        opening.roster.iter().zip(&opening.spots).for_each(|(&entrant, &spot)| arena.admit(entrant, spot));
        arena
    }

    pub fn fighter(&self, id: FighterId) -> Option<&Fighter> {
        self.fighters.get(usize::from(id))
    }

    pub fn in_seat(&self, seat: Seat) -> Option<&Fighter> {
        self.fighters.iter().find(|fighter| fighter.entrant.seat() == Some(seat))
    }

    pub fn players(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().filter(|fighter| fighter.entrant.seat().is_some())
    }

    pub fn living(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().filter(|fighter| fighter.is_alive())
    }

    /// The dead take up no room.
    pub fn occupant(&self, tile: Tile) -> Option<&Fighter> {
        self.living().find(|fighter| fighter.tile == tile)
    }

    /// Those of the roster who have yet to enter.
    pub fn waiting<'a>(&self, opening: &'a Opening) -> &'a [Entrant] {
        opening.roster.get(self.fighters.len() - self.spawned..).unwrap_or_default()
    }

    pub const fn is_scored(&self) -> bool {
        self.spawned == 0
    }

    pub fn evolve(&mut self, event: &Event, opening: &Opening) {
        if let Some(subject) = event.subject().and_then(|id| self.fighters.get_mut(usize::from(id))) {
            subject.evolve(event, self.tick, &opening.rules);
        }
        match *event {
            Event::Ticked => self.tick = self.tick.saturating_add(1),
            Event::Struck { target, damage, .. } => {
                if let Some(target) = self.fighters.get_mut(usize::from(target)) {
                    target.hp = target.hp.saturating_sub(damage);
                }
            }
            Event::Entered(spot) => {
                if let Some(&entrant) = self.waiting(opening).first() {
                    self.admit(entrant, spot);
                }
            }
            Event::Spawned(model, spot) => {
                if let Some(&Fighter { entrant, .. }) = self.fighter(model) {
                    self.admit(entrant, spot);
                    self.spawned += 1;
                }
            }
            Event::Ended(ending, winner) => self.result = Some(Outcome { ending, winner }),
            _ => {}
        }
    }

    fn admit(&mut self, entrant: Entrant, spot: Spot) {
        let id = self.fighters.len().try_into().unwrap_or(FighterId::MAX);
        self.fighters.push(Fighter::new(id, entrant, spot, self.tick));
    }
}
