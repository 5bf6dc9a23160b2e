//! A scripted player, who knows nothing but the views and has a person's failings.

use std::{collections::VecDeque, iter};

use strum::{Display, EnumString, VariantArray};

use crate::duel::{Action, Direction, FighterView, Tile, View, dice::Dice, rules::POTION};

/// The steps that a player on the move tries to keep from the nearest enemy.
const SAFE_DISTANCE: u32 = 5;
/// Attention wanders: each half second, a reaction takes up to this many ticks longer.
const WANDER: u32 = 2;
/// A foe whose steps are more ticks apart than this is not taken to be walking.
const LONGEST_STRIDE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Style {
    /// Reacts in 200 to 300 ms, keeps its distance, and uses every action.
    Quick,
    /// The same in 350 to 450 ms, with a less steady hand.
    Average,
    /// The same in 550 to 650 ms, with a shaky hand.
    Slow,
    /// Reacts like `Quick` but stands its ground: it casts, hits, drinks, and moves only to face a foe.
    Standing,
}

impl Style {
    /// The fewest ticks by which it sees others late, and the percentage of casts that go where it means.
    const fn skill(self) -> (usize, u32) {
        match self {
            Self::Quick | Self::Standing => (4, 90),
            Self::Average => (7, 80),
            Self::Slow => (11, 70),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Player {
    style: Style,
    dice: Dice,
    lapse: usize,
    /// The latest views, newest first.
    memory: VecDeque<View>,
}

impl Player {
    pub fn new(style: Style, seed: u32) -> Self {
        Self { style, dice: Dice::new(!u64::from(seed), 0, 0), lapse: 0, memory: VecDeque::new() }
    }

    /// The actions for the next tick. Call it with the view of every tick.
    pub fn act(&mut self, view: &View) -> Vec<Action> {
        let (reaction, steadiness) = self.style.skill();
        if view.tick.is_multiple_of(10) {
            self.lapse = self.dice.below(WANDER + 1) as usize;
        }
        self.memory.truncate(reaction + (WANDER + LONGEST_STRIDE) as usize);
        self.memory.push_front(view.clone());
        let past = self.memory.make_contiguous().get(reaction + self.lapse..).unwrap_or_default();
        let Some(sight) = Sight::of(view, past) else { return Vec::new() };

        let (me, next) = (sight.me, view.tick + 1);
        let direction =
            if self.style == Style::Standing { sight.turn() } else { sight.escape(&mut self.dice) };
        let actions = [
            (me.max_hp - me.hp >= POTION && next >= me.ready.potion).then_some(Action::Potion {}),
            (me.tile().next(me.facing) == sight.foe.tile() && next >= me.ready.hit).then_some(Action::Hit {}),
            (!me.charged).then_some(Action::CHARGE),
            (me.charged && next >= me.ready.cast).then(|| sight.cast(&mut self.dice, steadiness)).flatten(),
            direction.filter(|_| next >= me.ready.step).map(|direction| Action::Move { direction }),
        ];
        actions.into_iter().flatten().collect()
    }
}

/// A player knows their own fighter as it is, and the others as they were a reaction time ago.
struct Sight<'a> {
    me: &'a FighterView,
    foe: &'a FighterView,
    seen: &'a View,
    earlier: &'a [View],
    now: u32,
}

impl<'a> Sight<'a> {
    fn of(view: &'a View, past: &'a [View]) -> Option<Self> {
        let (seen, earlier) = past.split_first()?;
        let me = view.me().filter(|me| me.hp > 0)?;
        let foes = seen.fighters.iter().filter(|other| other.team != me.team && other.hp > 0);
        let foe = foes.min_by_key(|foe| foe.tile().steps_to(me.tile()))?;
        Some(Self { me, foe, seen, earlier, now: view.tick })
    }

    fn turn(&self) -> Option<Direction> {
        let toward = self.me.tile().toward(self.foe.tile());
        // It waits for the foe to settle, as a step at an empty tile would be a walk.
        let settled = self.foe.tile().next(self.foe.facing) == self.me.tile();
        (settled && toward != self.me.facing).then_some(toward)
    }

    /// Where a walking foe will have got to by now, if it keeps its pace and goes straight on.
    fn lead(&self) -> Option<Tile> {
        let foe = Some(self.foe).filter(|foe| foe.wind_up.is_none())?;
        let before = self.earlier.iter().filter_map(|view| view.fighters.get(usize::from(foe.id)));
        let stride = before.map(|earlier| foe.ready.step - earlier.ready.step).find(|&ticks| ticks > 0)?;
        let stepped = foe.ready.step - self.seen.rules.intervals.step;
        let walks = stride <= LONGEST_STRIDE && stepped + stride > self.seen.tick;
        let path = iter::successors(Some(foe.tile()), |tile| Some(tile.next(foe.facing)));
        let steps = if walks { (self.now - stepped) / stride } else { 0 };
        path.take(1 + steps as usize).take_while(|&tile| tile != self.me.tile()).last()
    }

    fn cast(&self, dice: &mut Dice, steadiness: u32) -> Option<Action> {
        let meant = self.lead().unwrap_or(self.foe.tile());
        let Tile { x, y } =
            if dice.chance(steadiness) { meant } else { meant.next(dice.pick(Direction::ALL)) };
        self.me.tile().reaches(meant, self.seen.rules.range).then_some(Action::Cast { x, y, tick: None })
    }

    /// Steps out of wind-ups, away from a foe that is near, and toward one that is out of range.
    fn escape(&self, dice: &mut Dice) -> Option<Direction> {
        let (here, rules) = (self.me.tile(), &self.seen.rules);
        let mut cost = |tile: Tile| {
            let distance = tile.steps_to(self.foe.tile());
            let spells = self.seen.fighters.iter().filter(|other| other.team != self.me.team);
            let doomed = spells
                .filter_map(|foe| foe.wind_up)
                .any(|spell| spell.tile() == tile && spell.lands > self.now);
            let walls =
                Direction::ALL.iter().filter(|&&way| !rules.contains(tile.next(way).next(way))).count();
            100 * u32::from(doomed)
                + 10 * SAFE_DISTANCE.saturating_sub(distance)
                + 10 * distance.saturating_sub(rules.range.into())
                + 8 * walls as u32
                + if tile == here { 0 } else { 1 + dice.below(5) }
        };
        let staying = cost(here);
        let open = Direction::ALL
            .into_iter()
            .filter(|&way| rules.contains(here.next(way)) && here.next(way) != self.foe.tile());
        let best = open.map(|way| (cost(here.next(way)), way)).min_by_key(|&(cost, _)| cost);
        best.filter(|&(cost, _)| cost < staying).map(|(_, way)| way)
    }
}
