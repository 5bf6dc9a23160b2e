//! The simulation. Both clocks, and players and bots alike, go through it.

mod bots;
mod players;

use super::{
    Attack, Direction, Ending, Event, FighterId, Inputs, Kill, Miss, Mode, Opening, Spot, State, Team, Tick,
    Tile, arena::Arena, dice::Dice, fighter::Fighter, points, rules::DAMAGE,
};

/// Purposes of the dice. Those below these are the ids of bots.
const TURN_ORDER: u8 = u8::MAX;
const ENTRY: u8 = u8::MAX - 1;

/// Decides what happens next on a copy of the arena, so that each decision sees those before it.
pub(super) struct Fight<'a> {
    opening: &'a Opening,
    arena: Arena,
    pub events: Vec<Event>,
}

impl<'a> Fight<'a> {
    pub fn new(state: &'a State) -> Self {
        Self { opening: &state.opening, arena: state.arena.clone(), events: Vec::new() }
    }

    pub const fn is_over(&self) -> bool {
        self.arena.result.is_some()
    }

    /// Players go before bots, so a step on the very tick that a spell lands escapes it.
    pub fn tick(&mut self, inputs: &mut Inputs) {
        self.emit(Event::Ticked);
        let count = self.arena.fighters.len();
        // Chance says who goes first, so that no seat wins every tie.
        let first = self.dice(TURN_ORDER).below(count as u32) as usize;
        let order = (first..count).chain(0..first);
        for index in order.clone() {
            let Fighter { id, entrant, .. } = self.arena.fighters[index];
            if let Some(queue) = entrant.seat().and_then(|seat| inputs.of(seat)) {
                self.play(id, queue);
            }
        }
        for index in order {
            let fighter = &self.arena.fighters[index];
            if let Some(bot) = fighter.entrant.bot().filter(|_| fighter.is_alive()) {
                self.run_bot(fighter.id, bot);
            }
        }
        self.referee();
    }

    /// A team duel goes on without the player, unless no other person is left in it.
    pub fn leave(&mut self, id: FighterId) {
        self.emit(Event::Left(id));
        let team = self.fighter(id).entrant.team;
        if !self.stands(team) || self.arena.players().all(|player| player.has_left) {
            self.emit(Event::Ended(Ending::Left, Some(rival(team))));
        }
    }

    fn referee(&mut self) {
        let (now, rules) = (self.now(), &self.opening.rules);
        let series = self.opening.mode == Mode::Series;
        if series && !self.stands(1) && !self.arena.waiting(self.opening).is_empty() {
            self.emit(Event::Entered(self.entry_spot()));
        }
        let (ending, winner) = match (self.stands(0), self.stands(1)) {
            (_, false) if series => (Ending::Cleared, Some(0)),
            (false, _) if series && now >= self.fighter(0).revive_by(rules) => (Ending::StayedDead, Some(1)),
            (_, false) => (Ending::WipedOut, Some(0)),
            (false, _) if !series => (Ending::WipedOut, Some(1)),
            _ if now >= rules.last_tick => (Ending::TimeUp, None),
            _ => return,
        };
        self.emit(Event::Ended(ending, winner));
    }

    fn step(&mut self, id: FighterId, direction: Direction) {
        let fighter = self.fighter(id);
        if self.is_free(fighter.tile.next(direction)) {
            self.emit(Event::Stepped(id, direction));
        } else if fighter.facing != direction {
            self.emit(Event::Turned(id, direction));
        }
    }

    /// Attacks a tile, judged by who stood on it at the end of tick `seen`.
    fn attack(&mut self, id: FighterId, attack: Attack, tile: Tile, seen: Tick) {
        let attacker = self.fighter(id);
        let is_hit = |other: &&Fighter| {
            other.is_foe_of(attacker) && other.entered <= seen && other.tile_at(seen) == tile
        };
        let target = if attacker.tile.reaches(tile, self.opening.rules.range) {
            self.arena.living().find(is_hit).copied().ok_or(Miss::NoEnemy)
        } else {
            Err(Miss::OutOfRange)
        };
        match target {
            Err(reason) => self.emit(Event::Missed { fighter: id, attack, tile, reason }),
            Ok(target) => {
                self.emit(Event::Struck { fighter: id, attack, tile, target: target.id, damage: DAMAGE });
                if target.hp <= DAMAGE {
                    self.kill(id, &target);
                }
            }
        }
    }

    fn kill(&mut self, id: FighterId, victim: &Fighter) {
        self.emit(Event::Died(victim.id));
        let &Fighter { entrant, last_kill, actions, .. } = self.fighter(id);
        if entrant.seat().is_some() && self.arena.is_scored() {
            let ticks = self.now() - last_kill;
            let points = points::for_kill(&entrant, &victim.entrant, ticks, actions);
            self.emit(Event::Scored(id, Kill { target: victim.id, ticks, actions, points }));
        }
    }

    /// Somewhere free, and just beyond the reach of the series' player.
    fn entry_spot(&self) -> Spot {
        let (player, rules) = (self.fighter(0).tile, &self.opening.rules);
        let mut dice = self.dice(ENTRY);
        let tile = self.best_free_tile(|tile| {
            let well_placed = !player.reaches(tile, rules.range) && player.reaches(tile, rules.range + 2);
            (!well_placed, dice.below(u32::MAX))
        });
        Spot { tile, facing: tile.toward(player) }
    }

    fn best_free_tile<C: Ord>(&self, mut cost: impl FnMut(Tile) -> C) -> Tile {
        let free = self.opening.rules.tiles().filter(|&tile| self.is_free(tile));
        // There are far more tiles than fighters.
        free.min_by_key(|&tile| cost(tile)).unwrap_or(Tile { x: 0, y: 0 })
    }

    fn is_free(&self, tile: Tile) -> bool {
        self.opening.rules.contains(tile) && self.arena.occupant(tile).is_none()
    }

    fn stands(&self, team: Team) -> bool {
        self.arena.living().any(|fighter| fighter.entrant.team == team)
    }

    /// Every id that the simulation handles comes from the arena.
    fn fighter(&self, id: FighterId) -> &Fighter {
        &self.arena.fighters[usize::from(id)]
    }

    const fn now(&self) -> Tick {
        self.arena.tick
    }

    fn dice(&self, purpose: u8) -> Dice {
        Dice::new(self.opening.seed, self.now(), purpose)
    }

    fn emit(&mut self, event: Event) {
        self.arena.evolve(&event, self.opening);
        self.events.push(event);
    }
}

pub(super) const fn rival(team: Team) -> Team {
    team ^ 1
}
