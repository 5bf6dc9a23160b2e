//! One fighter, as the events have left it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Attack, Direction, Entrant, Event, FighterId, Intervals, Rules, Spot, Tick, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fighter {
    pub id: FighterId,
    pub entrant: Entrant,
    pub tile: Tile,
    pub facing: Direction,
    pub hp: u16,
    /// The first tick on which each action works again.
    pub ready: Intervals,
    pub charged: bool,
    pub wind_up: Option<WindUp>,
    pub entered: Tick,
    pub died: Tick,
    pub has_left: bool,
    /// Its latest steps, newest first: what a late cast is judged by, and all that bots remember.
    pub trail: [Footprint; 3],
    /// The tick of its last scored kill, and its actions since.
    pub last_kill: Tick,
    pub actions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Footprint {
    pub tile: Tile,
    pub left: Tick,
}

/// A bot's spell on its way. It hurts an enemy who is still on the tile at the end of tick `lands`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelWindUp)]
pub struct WindUp {
    pub x: i16,
    pub y: i16,
    pub began: u32,
    pub lands: u32,
}

impl WindUp {
    pub const fn tile(&self) -> Tile {
        Tile { x: self.x, y: self.y }
    }
}

impl Fighter {
    pub fn new(id: FighterId, entrant: Entrant, Spot { tile, facing }: Spot, now: Tick) -> Self {
        Self {
            id,
            entrant,
            tile,
            facing,
            hp: entrant.hp,
            ready: Intervals::default(),
            charged: false,
            wind_up: None,
            entered: now,
            died: 0,
            has_left: false,
            trail: [Footprint { tile, left: now }; 3],
            last_kill: 0,
            actions: 0,
        }
    }

    pub const fn is_alive(&self) -> bool {
        self.hp > 0
    }

    pub const fn is_foe_of(&self, other: &Self) -> bool {
        self.entrant.team != other.entrant.team
    }

    pub const fn front(&self) -> Tile {
        self.tile.next(self.facing)
    }

    /// Where it stood at the end of a recent tick.
    pub fn tile_at(&self, tick: Tick) -> Tile {
        self.trail.iter().take_while(|print| print.left > tick).last().map_or(self.tile, |print| print.tile)
    }

    /// The ticks since it reached its tile.
    pub const fn stillness(&self, now: Tick) -> Tick {
        now.saturating_sub(self.trail[0].left)
    }

    /// The tick on which a dead player of a series loses it.
    pub fn revive_by(&self, rules: &Rules) -> Tick {
        self.died.saturating_add(rules.revive_ticks.into())
    }

    /// Applies an event of which this fighter is the subject.
    pub fn evolve(&mut self, event: &Event, now: Tick, rules: &Rules) {
        match *event {
            Event::Stepped(_, direction) | Event::Turned(_, direction) => {
                self.facing = direction;
                self.ready.step = now.saturating_add(rules.intervals.step);
                if matches!(event, Event::Stepped(..)) {
                    self.move_to(self.front(), now);
                }
            }
            // A bot's spell was paid for when it was wound up.
            Event::Struck { .. } | Event::Missed { .. } if self.wind_up.is_some() => self.wind_up = None,
            Event::Struck { attack, .. } | Event::Missed { attack, .. } => self.spend(attack, now, rules),
            Event::WoundUp(_, Tile { x, y }, ticks) => {
                self.wind_up = Some(WindUp { x, y, began: now, lands: now.saturating_add(ticks.into()) });
                self.spend(Attack::Spell, now, rules);
            }
            Event::Healed(_, amount) => {
                self.hp = self.hp.saturating_add(amount);
                self.ready.potion = now.saturating_add(rules.intervals.potion);
                self.actions = self.actions.saturating_add(1);
            }
            Event::Charged(_) => self.charged = true,
            Event::Died(_) | Event::Left(_) => {
                (self.hp, self.charged, self.wind_up, self.died) = (0, false, None, now);
                self.has_left |= matches!(event, Event::Left(_));
            }
            Event::Scored(..) => (self.last_kill, self.actions) = (now, 0),
            Event::Revived(_, tile) => {
                self.hp = self.entrant.hp;
                self.move_to(tile, now);
            }
            _ => {}
        }
    }

    fn move_to(&mut self, tile: Tile, now: Tick) {
        self.trail = [Footprint { tile: self.tile, left: now }, self.trail[0], self.trail[1]];
        self.tile = tile;
    }

    fn spend(&mut self, attack: Attack, now: Tick, rules: &Rules) {
        self.actions = self.actions.saturating_add(1);
        match (self.entrant.bot(), attack) {
            (Some(bot), _) => {
                self.ready.hit = now.saturating_add(bot.attack_ticks.into());
                self.ready.cast = self.ready.hit;
            }
            (None, Attack::Blow) => self.ready.hit = now.saturating_add(rules.intervals.hit),
            (None, Attack::Spell) => {
                self.ready.cast = now.saturating_add(rules.intervals.cast);
                self.charged = false;
            }
        }
    }
}
