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
    /// For closing the shorter gap first, which lets a runner get away.
    pub const DETOUR: u32 = 5;
    /// For turning its back on a foe who is too far already. In line with them, a side-step loses as
    /// much ground, and a blocked bot would walk straight on to the wall.
    pub const RETREAT: u32 = 20;
    /// For each ally next to the tile: a group fans out instead of queueing.
    pub const CROWDING: u32 = 8;
    pub const WALL: u32 = 6;
    pub const TURNING: u32 = 3;
    /// For arriving next to the foe without facing them, which takes another step's time.
    pub const SIDE_ON: u32 = 6;
    /// For coming up beside a runner rather than in their tracks, from where it could strike.
    pub const ALONGSIDE: u32 = 14;
    /// For going back to the tile that it came from.
    pub const RETURN: u32 = 15;
    /// The most that chance adds.
    pub const WHIM: u32 = 7;
}

enum Deed {
    Step(Direction),
    Strike,
    WindUp(Tile, u8),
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
            Some(Deed::WindUp(tile, ticks)) => self.emit(Event::WoundUp(id, tile, ticks)),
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
    /// Where it believes the foe to be, half a reaction time late: following is quicker than noticing.
    seen: Tile,
}

impl<'a> Mind<'a> {
    fn of(fight: &'a Fight<'a>, me: &'a Fighter, bot: Bot) -> Option<Self> {
        let (temper, now) = (bot.difficulty.temper(), fight.now());
        // A newcomer takes a moment to find its feet, which gives the player one to notice it.
        if now <= me.entered + temper.reaction {
            return None;
        }
        let foes = fight.arena.fighters.iter().filter(|other| other.is_foe_of(me));
        let foe =
            foes.min_by_key(|foe| (!foe.is_alive(), foe.tile.steps_to(me.tile), foe.tile != me.front()))?;
        let (dice, seen) = (fight.dice(me.id), foe.tile_at(now - temper.reaction / 2));
        Some(Self { fight, me, kind: bot.kind, temper, now, dice, foe, seen })
    }

    fn decide(mut self) -> Option<Deed> {
        let may_step = self.now >= self.me.ready.step + self.temper.hesitation;
        if self.now >= self.me.ready.step
            && self.is_threatened(self.me.tile)
            && self.dice.chance(self.temper.evasion)
        {
            return self.best_step(false);
        }
        if self.foe.is_alive() && self.now >= self.me.ready.hit {
            if self.kind != Kind::Mage && self.me.front() == self.seen {
                return Some(Deed::Strike);
            }
            if self.wants_to_cast() {
                // The length varies a little, so that the player reacts and does not just keep time.
                let ticks = self.temper.wind_up + u8::from(self.dice.chance(50));
                return Some(Deed::WindUp(self.aim(self.now + Tick::from(ticks)), ticks));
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
            // After a blow at a foe who stands their ground, it may slip round to a flank,
            // most of all from under their nose: trading blows must not pay.
            let exposed = self.foe.front() == self.me.tile;
            let evasion = self.temper.evasion * if exposed { 3 } else { 1 };
            let circles = !self.foe_runs() && self.has_just_attacked() && self.dice.chance(evasion);
            return if circles { self.best_step(true) } else { None };
        }
        // It weaves most when the foe is about to cast, and not at all once it can pounce.
        let targeted = self.foe.charged && self.foe.ready.cast <= self.now + self.temper.reaction;
        let evasion = self.temper.evasion / if targeted && self.can_reach(self.seen) { 1 } else { 4 };
        let sidesteps = self.distance() > BRAWLING_DISTANCE && self.dice.chance(evasion);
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
            (!sideways || self.is_sideways(direction))
                && Some(tile) != came_from
                && self.fight.is_free(tile)
                && !self.is_threatened(tile)
        });
        let (direction, _) = open.min_by_key(|&(direction, whim)| self.cost(direction) + whim)?;
        Some(Deed::Step(direction))
    }

    fn cost(&self, direction: Direction) -> u32 {
        let (me, tile) = (self.me, self.me.tile.next(direction));
        let distance = tile.steps_to(self.seen);
        let allies = self.fight.arena.living().filter(|other| other.id != me.id && !other.is_foe_of(me));
        let neighbours = allies.filter(|ally| ally.tile.steps_to(tile) == 1).count() as u32;
        let retreats = distance > self.distance().max(self.wanted_distance()) && !self.is_sideways(direction);
        cost::DISTANCE * distance.abs_diff(self.wanted_distance())
            + cost::RETREAT * u32::from(retreats)
            + cost::DETOUR * u32::from(self.is_sideways(direction))
            + cost::CROWDING * neighbours * u32::from(distance > 1)
            + cost::WALL * u32::from(!self.fight.opening.rules.contains(tile.next(direction)))
            + cost::TURNING * u32::from(direction != me.facing)
            + cost::RETURN * u32::from(tile == me.trail[0].tile)
            + cost::ALONGSIDE
                * u32::from(
                    distance == 1 && self.foe_runs() && tile.toward(self.seen).is_across(self.foe.facing),
                )
            + cost::SIDE_ON * u32::from(distance == 1 && tile.next(direction) != self.seen)
    }

    /// Bots draw back from a dead player, who then has room to revive.
    fn wanted_distance(&self) -> u32 {
        if self.kind == Kind::Mage || !self.foe.is_alive() { CASTING_DISTANCE } else { 1 }
    }

    fn is_sideways(&self, direction: Direction) -> bool {
        direction.is_across(self.me.tile.toward(self.seen))
    }

    fn foe_runs(&self) -> bool {
        self.now <= self.foe.ready.step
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
    fn aim(&mut self, lands: Tick) -> Tile {
        let tile = if !self.dice.chance(self.temper.aim) {
            self.seen.next(self.dice.pick(Direction::ALL))
        } else if self.foe_runs() && self.dice.chance(70) {
            let steps =
                (self.foe.ready.step..=lands).step_by(self.fight.opening.rules.intervals.step as usize);
            steps.fold(self.foe.tile, |tile, _| tile.next(self.foe.facing))
        } else {
            self.foe.tile
        };
        if self.can_reach(tile) && tile != self.me.tile { tile } else { self.seen }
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
}
