//! How bots fight. They keep no plans: each tick's choice comes from the arena and the dice.

use super::Fight;
use crate::duel::{
    Attack, Bot, Direction, Event, FighterId, Kind, Tick, Tile, dice::Dice, difficulty::Temper,
    fighter::Fighter, rules::SECOND,
};

/// The steps that a caster likes to keep between itself and its foe.
const CASTING_DISTANCE: u32 = 6;
/// A hybrid with a foe nearer than this goes for a blow.
const BRAWLING_DISTANCE: u32 = 3;
/// A foe who has stood still for this long is cast at without delay.
const SITTING_DUCK: Tick = SECOND as Tick / 2;
/// A bot does not return to the tile that it came from within this time, or it would jitter.
const NO_RETURN: Tick = 12;

/// The costs by which a bot ranks its steps.
mod cost {
    /// For each step from the distance that it wants.
    pub const DISTANCE: u32 = 10;
    /// For not going sideways when it means to.
    pub const STRAIGHT_ON: u32 = 30;
    /// For each ally next to the tile: a group fans out instead of queueing.
    pub const CROWDING: u32 = 8;
    pub const WALL: u32 = 6;
    pub const TURNING: u32 = 3;
    /// For arriving next to the foe without facing them, which takes another step's time.
    pub const SIDE_ON: u32 = 6;
    /// The most that chance adds.
    pub const WHIM: u32 = 7;
}

enum Deed {
    Step(Direction),
    Strike,
    WindUp(Tile),
}

impl Fight<'_> {
    pub(super) fn run_bot(&mut self, id: FighterId, bot: Bot) {
        let (me, now) = (self.fighter(id), self.now());
        if let Some(wind_up) = me.wind_up {
            if now >= wind_up.lands {
                self.attack(id, Attack::Spell, wind_up.tile(), now);
            }
            return;
        }
        match Mind::of(self, me, bot).and_then(Mind::decide) {
            Some(Deed::Step(direction)) => self.step(id, direction),
            Some(Deed::Strike) => self.attack(id, Attack::Blow, me.front(), now),
            Some(Deed::WindUp(tile)) => self.emit(Event::WoundUp(id, tile, bot.difficulty.temper().wind_up)),
            None => {}
        }
    }
}

/// What a bot makes of one tick.
struct Mind<'a> {
    fight: &'a Fight<'a>,
    me: &'a Fighter,
    kind: Kind,
    temper: &'static Temper,
    now: Tick,
    dice: Dice,
    foe: &'a Fighter,
    /// Where it believes the foe to be, a reaction time late.
    seen: Tile,
}

impl<'a> Mind<'a> {
    fn of(fight: &'a Fight<'a>, me: &'a Fighter, bot: Bot) -> Option<Self> {
        let (temper, now) = (bot.difficulty.temper(), fight.now());
        // A newcomer takes a moment to find its feet, which gives the player one to notice it.
        let glimpsed = now.checked_sub(temper.reaction).filter(|&tick| tick > me.entered)?;
        let foes = fight.arena.fighters.iter().filter(|other| other.is_foe_of(me));
        let foe =
            foes.min_by_key(|foe| (!foe.is_alive(), foe.tile.steps_to(me.tile), foe.tile != me.front()))?;
        let (dice, seen) = (fight.dice(me.id), foe.tile_at(glimpsed));
        Some(Self { fight, me, kind: bot.kind, temper, now, dice, foe, seen })
    }

    fn decide(mut self) -> Option<Deed> {
        let may_step = self.now >= self.me.ready.step + self.temper.hesitation;
        if self.now >= self.me.ready.step && self.is_threatened(self.me.tile) && self.dodges() {
            return self.best_step(true);
        }
        if self.foe.is_alive() && self.now >= self.me.ready.hit {
            if self.kind != Kind::Mage && self.me.front() == self.seen {
                return Some(Deed::Strike);
            }
            if self.wants_to_cast() {
                return Some(Deed::WindUp(self.aim()));
            }
        }
        if may_step { self.manoeuvre() } else { None }
    }

    fn manoeuvre(&mut self) -> Option<Deed> {
        if self.wanted_distance() == 1 && self.distance() == 1 {
            let toward = self.me.tile.toward(self.seen);
            if self.me.facing != toward {
                return Some(Deed::Step(toward));
            }
            // Right after a blow it may slip from under the foe's nose, and so come round to a flank.
            let exposed = self.foe.front() == self.me.tile;
            let circles = self.has_just_attacked()
                && self.dice.chance(self.temper.evasion / if exposed { 1 } else { 2 });
            return if circles { self.best_step(true) } else { None };
        }
        let in_danger = self.seen.reaches(self.me.tile, self.fight.opening.rules.range + 2);
        let sidesteps = in_danger && self.distance() > 2 && self.dice.chance(self.temper.evasion);
        self.best_step(sidesteps)
    }

    /// True on one tick for each attack: the first after it on which the bot is free to step.
    fn has_just_attacked(&self) -> bool {
        let interval = self.me.entrant.bot().map_or(0, |bot| bot.attack_ticks);
        let attacked = self.me.ready.hit.saturating_sub(interval.into());
        self.now == (attacked + 1).max(self.me.ready.step + self.temper.hesitation)
    }

    fn best_step(&mut self, sideways: bool) -> Option<Deed> {
        let came_from = (self.me.stillness(self.now) < NO_RETURN).then_some(self.me.trail[0].tile);
        let whims = Direction::ALL.map(|direction| (direction, self.dice.below(cost::WHIM)));
        let open = whims.into_iter().filter(|&(direction, _)| {
            let tile = self.me.tile.next(direction);
            Some(tile) != came_from && self.fight.is_free(tile) && !self.is_threatened(tile)
        });
        let (direction, _) = open.min_by_key(|&(direction, whim)| self.cost(direction, sideways) + whim)?;
        Some(Deed::Step(direction))
    }

    fn cost(&self, direction: Direction, sideways: bool) -> u32 {
        let (me, tile) = (self.me, self.me.tile.next(direction));
        let distance = tile.steps_to(self.seen);
        let allies = self.fight.arena.living().filter(|other| other.id != me.id && !other.is_foe_of(me));
        let neighbours = allies.filter(|ally| ally.tile.steps_to(tile) == 1).count() as u32;
        let straight_on = sideways && !direction.is_across(me.tile.toward(self.seen));
        cost::DISTANCE * distance.abs_diff(self.wanted_distance())
            + cost::STRAIGHT_ON * u32::from(straight_on)
            + cost::CROWDING * neighbours * u32::from(distance > 1)
            + cost::WALL * u32::from(!self.fight.opening.rules.contains(tile.next(direction)))
            + cost::TURNING * u32::from(direction != me.facing)
            + cost::SIDE_ON * u32::from(distance == 1 && tile.next(direction) != self.seen)
    }

    /// Bots draw back from a dead player, who then has room to revive.
    fn wanted_distance(&self) -> u32 {
        if self.kind == Kind::Mage || !self.foe.is_alive() { CASTING_DISTANCE } else { 1 }
    }

    fn distance(&self) -> u32 {
        self.me.tile.steps_to(self.seen)
    }

    fn wants_to_cast(&mut self) -> bool {
        let eagerness = match self.kind {
            Kind::Melee => return false,
            Kind::Hybrid if self.distance() < BRAWLING_DISTANCE => return false,
            Kind::Hybrid => self.temper.eagerness / 2,
            Kind::Mage if self.foe.stillness(self.now) >= SITTING_DUCK => 100,
            Kind::Mage => self.temper.eagerness,
        };
        // It takes a step between spells, unless it is boxed in.
        let has_moved = self.me.stillness(self.now) < self.temper.wind_up.into()
            || Direction::ALL.iter().all(|&direction| !self.fight.is_free(self.me.tile.next(direction)));
        has_moved && self.can_reach(self.seen) && self.dice.chance(eagerness)
    }

    /// A good aim leads a foe on the move, and a poor one falls beside them.
    fn aim(&mut self) -> Tile {
        let tile = if !self.dice.chance(self.temper.aim) {
            self.seen.next(self.dice.pick(Direction::ALL))
        } else if self.foe.ready.step > self.now && self.dice.chance(50) {
            self.foe.front()
        } else {
            self.foe.tile
        };
        if self.can_reach(tile) { tile } else { self.seen }
    }

    fn can_reach(&self, tile: Tile) -> bool {
        let rules = &self.fight.opening.rules;
        rules.contains(tile) && self.me.tile.reaches(tile, rules.range)
    }

    /// Whether it has noticed that a foe's spell will land on the tile.
    fn is_threatened(&self, tile: Tile) -> bool {
        let foes = self.fight.arena.living().filter(|other| other.is_foe_of(self.me));
        foes.filter_map(|foe| foe.wind_up)
            .any(|spell| spell.tile() == tile && self.now >= spell.began + self.temper.reaction)
    }

    fn dodges(&mut self) -> bool {
        self.dice.chance(self.temper.evasion)
    }
}
