//! What comes of a player's actions.

use std::mem;

use super::Fight;
use crate::duel::{
    Action, Attack, Event, FighterId, Mode, Reason, Tick, Tile,
    fighter::Fighter,
    inputs::Queue,
    points::REVIVE_PENALTY,
    rules::{MAX_ENEMIES, POTION},
};

impl Fight<'_> {
    /// Performs or refuses each action in turn. Those that are nearly due stay in the queue.
    pub(super) fn play(&mut self, id: FighterId, queue: &mut Queue) {
        for action in mem::take(&mut queue.actions) {
            let player = self.fighter(id);
            let early = ready_tick(player, action).saturating_sub(self.now());
            let waits = early > 0 || queue.actions.iter().any(|&held| depends(player, action, held));
            if waits && early <= queue.patience() {
                queue.actions.push(action);
            } else if let Some(reason) = self.objection(player, action, early) {
                if queue.should_tell(action.kind(), self.now()) {
                    self.emit(Event::Refused(id, action.kind(), reason));
                }
            } else {
                self.perform(id, action);
            }
        }
    }

    fn objection(&self, player: &Fighter, action: Action, early: Tick) -> Option<Reason> {
        let enemies = self.opening.roster.len() + self.arena.spawned - 1;
        match action {
            Action::Revive {} | Action::Spawn {} if self.opening.mode != Mode::Series => {
                Some(Reason::SeriesOnly)
            }
            Action::Revive {} => player.is_alive().then_some(Reason::NotDead),
            _ if !player.is_alive() => Some(Reason::Dead),
            _ if early > 0 => Some(Reason::TooEarly),
            Action::Cast { .. } if !player.charged => Some(Reason::NotCharged),
            Action::Spawn {} if enemies >= MAX_ENEMIES => Some(Reason::TooManyEnemies),
            _ => None,
        }
    }

    fn perform(&mut self, id: FighterId, action: Action) {
        let (player, now) = (*self.fighter(id), self.now());
        match action {
            Action::Move { direction } => self.step(id, direction),
            Action::Hit {} => self.attack(id, Attack::Blow, player.front(), now),
            Action::Potion {} => self.emit(Event::Healed(id, POTION.min(player.entrant.hp - player.hp))),
            Action::Charge { .. } if player.charged => {}
            Action::Charge { .. } => self.emit(Event::Charged(id)),
            // With no tick named, it is the latest that was shown: an opponent may have moved in this one.
            Action::Cast { x, y, tick } => {
                self.attack(id, Attack::Spell, Tile { x, y }, tick.unwrap_or(now - 1));
            }
            Action::Revive {} => {
                self.emit(Event::Revived(id, self.best_free_tile(|tile| tile.steps_to(player.tile))));
                if self.arena.is_scored() {
                    self.emit(Event::Penalised(id, REVIVE_PENALTY));
                }
            }
            Action::Spawn {} => {
                let latest = self.arena.fighters.last().map_or(id, |enemy| enemy.id);
                self.emit(Event::Spawned(latest, self.entry_spot()));
            }
        }
    }
}

const fn ready_tick(player: &Fighter, action: Action) -> Tick {
    match action {
        Action::Move { .. } => player.ready.step,
        Action::Hit {} => player.ready.hit,
        Action::Potion {} => player.ready.potion,
        Action::Cast { .. } => player.ready.cast,
        Action::Charge { .. } | Action::Revive {} | Action::Spawn {} => 0,
    }
}

/// Whether an action would go wrong if it overtook one that is being held.
fn depends(player: &Fighter, action: Action, held: Action) -> bool {
    match (held, action) {
        (Action::Move { direction }, Action::Hit {}) => direction != player.facing,
        (Action::Cast { .. }, Action::Charge { .. }) => true,
        _ => false,
    }
}
