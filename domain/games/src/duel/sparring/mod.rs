//! Scripted players and a way to run them: how the bots' difficulty is measured.

mod player;

use std::{fmt, iter};

pub use player::{Player, Style};

use super::{
    Clock, Command, Direction, Duel, Figures, Kind, Opening, Refusal, Seed, Setup, State, StepTicks, Tile,
    View,
};
use crate::{Context, Game, Perspective, Status, Time, Viewer};

/// The first seat's duel on the stepped clock, played with no runtime.
#[derive(Clone, Debug)]
pub struct Bout {
    pub opening: Opening,
    state: State,
}

impl Bout {
    pub fn new(setup: &Setup, seed: u32) -> Result<Self, Refusal> {
        let setup = Setup { clock: Clock::Stepped, seed: Seed::new(seed.into()), ..setup.clone() };
        let mut context =
            Context { now: Time::default(), settings: &(), rng: rand::SeedableRng::seed_from_u64(0) };
        let opening = Duel::start(&setup, &mut context)?.opening;
        Ok(Self { state: Duel::open(&opening), opening })
    }

    pub fn view(&self) -> View {
        Duel::view(
            &self.state,
            &Viewer { perspective: Perspective::Seat(0), status: Status::Playing, names: &[] },
        )
    }

    /// The view after each tick that the player plays, until the duel ends or they first die.
    pub fn played_by(&mut self, mut player: Player) -> impl Iterator<Item = View> {
        let is_on = |view: &View| view.result.is_none() && view.me().is_some_and(|me| me.hp > 0);
        iter::successors(Some(self.view()), move |view| {
            let actions = is_on(view).then(|| player.act(view))?;
            let command = Command::Step { ticks: StepTicks::MIN, actions };
            let events = super::control::step(&self.state, 0, &command).ok()?;
            events.iter().for_each(|event| self.state.evolve(event));
            Some(self.view())
        })
    }
}

/// How one style of player did over several seeds. The first death counts as a loss.
#[derive(Clone, Debug)]
pub struct Trial {
    pub played: u32,
    pub wins: Vec<Figures>,
}

impl Trial {
    pub fn run(setup: &Setup, style: Style, seeds: u32) -> Result<Self, Refusal> {
        let mut wins = Vec::new();
        for seed in 0..seeds {
            let last = Bout::new(setup, seed)?.played_by(Player::new(style, seed)).last();
            let figures = last.and_then(|view| view.summary).map(|summary| summary.figures);
            wins.extend(figures.filter(|figures| figures.won > 0));
        }
        Ok(Self { played: seeds, wins })
    }

    pub fn win_percent(&self) -> u32 {
        (self.wins.len() as u32 * 100 + self.played / 2).checked_div(self.played).unwrap_or(0)
    }

    /// The mean of a figure over the duels that were won.
    pub fn mean(&self, figure: impl Fn(&Figures) -> f64) -> Option<f64> {
        (!self.wins.is_empty()).then(|| self.wins.iter().map(figure).sum::<f64>() / self.wins.len() as f64)
    }
}

/// A view as text: an arrow for a player, `F`, `M` or `H` for a melee, mage or hybrid bot, and `*`
/// where a spell will land.
pub struct Picture<'a>(pub &'a View);

impl Picture<'_> {
    fn symbol(&self, tile: Tile) -> char {
        let mut living = self.0.fighters.iter().filter(|fighter| fighter.hp > 0);
        match living
            .clone()
            .find(|fighter| fighter.tile() == tile)
            .map(|fighter| (fighter.kind, fighter.facing))
        {
            Some((Some(Kind::Melee), _)) => 'F',
            Some((Some(Kind::Mage), _)) => 'M',
            Some((Some(Kind::Hybrid), _)) => 'H',
            Some((None, Direction::Up)) => '^',
            Some((None, Direction::Down)) => 'v',
            Some((None, Direction::Left)) => '<',
            Some((None, Direction::Right)) => '>',
            None if living.any(|fighter| fighter.wind_up.is_some_and(|spell| spell.tile() == tile)) => '*',
            None => '.',
        }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.rules.tiles().try_for_each(|tile| {
            let end = if tile.x + 1 == i16::from(self.0.rules.width) { "\n" } else { "" };
            write!(formatter, "{}{end}", self.symbol(tile))
        })
    }
}
