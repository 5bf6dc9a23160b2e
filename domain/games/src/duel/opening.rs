//! The terms of a duel, with every default filled in, and how a set-up becomes them.

use minicbor::{Decode, Encode};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use utoipa::ToSchema;

use super::{
    Arrival, AttackInterval, BotSetup, Clock, Difficulty, Direction, Duel, Health, Kind, Refusal, Rules,
    SeatSetup, Seed, Setup, Spot, Tile,
    setup::{MAX_SERIES, MAX_TEAM},
};
use crate::{Invitation, Seat, Seating, Start};

/// The creator's team is 0, and the other is 1.
pub type Team = u8;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Opening {
    #[n(0)]
    pub rules: Rules,
    #[n(1)]
    pub mode: Mode,
    #[n(2)]
    pub clock: Clock,
    #[n(3)]
    pub seed: u64,
    /// A seed that the server drew is a secret until the end, as it foretells what the bots will do.
    #[n(4)]
    pub seed_is_secret: bool,
    /// All who are to fight, in order of entry. The creator is the first.
    #[n(5)]
    pub roster: Vec<Entrant>,
    /// Where the first of the roster stand at the start. The others enter later.
    #[n(6)]
    pub spots: Vec<Spot>,
}

/// A `series` is one player against bots; `teams` is 1v1, 2v2 or 3v3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelMode)]
#[cbor(index_only)]
pub enum Mode {
    #[n(0)]
    Series,
    #[n(1)]
    Teams,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Entrant {
    #[n(0)]
    pub team: Team,
    #[n(1)]
    pub hp: u16,
    #[n(2)]
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Role {
    #[n(0)]
    Player(#[n(0)] Seat),
    #[n(1)]
    Bot(#[n(0)] Bot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Bot {
    #[n(0)]
    pub kind: Kind,
    #[n(1)]
    pub difficulty: Difficulty,
    /// One interval covers its blows and its spells.
    #[n(2)]
    pub attack_ticks: u16,
}

impl Entrant {
    pub const fn seat(&self) -> Option<Seat> {
        match self.role {
            Role::Player(seat) => Some(seat),
            Role::Bot(_) => None,
        }
    }

    pub const fn bot(&self) -> Option<Bot> {
        match self.role {
            Role::Player(_) => None,
            Role::Bot(bot) => Some(bot),
        }
    }

    /// For points and records, a person counts as `normal`.
    pub fn difficulty(&self) -> Difficulty {
        self.bot().map_or(Difficulty::Normal, |bot| bot.difficulty)
    }
}

pub(super) fn start(setup: &Setup, rng: &mut impl RngExt) -> Result<Start<Duel>, Refusal> {
    let rules = Rules::CURRENT;
    let mut lineup = Lineup { setup, rules, roster: Vec::new(), invitations: Vec::new() };
    lineup.add_player(0);
    let (mode, present) = match &setup.opponents {
        None if setup.allies.is_empty() => (Mode::Series, lineup.add_series()?),
        opponents => (Mode::Teams, lineup.add_teams(opponents.as_deref().unwrap_or_default())?),
    };
    let opening = Opening {
        rules,
        mode,
        clock: setup.clock,
        seed: setup.seed.map_or_else(|| rng.random_range(0..=Seed::MAX.get()), Seed::get),
        seed_is_secret: setup.seed.is_none(),
        spots: (0..).zip(present).flat_map(|(team, size)| formation(&rules, team, size)).collect(),
        roster: lineup.roster,
    };
    let invitations = lineup.invitations;
    let seating = if invitations.is_empty() { Seating::Solo } else { Seating::Together(invitations) };
    Ok(Start { seating, opening })
}

struct Lineup<'a> {
    setup: &'a Setup,
    rules: Rules,
    roster: Vec<Entrant>,
    invitations: Vec<Invitation>,
}

/// How many of each team are in the arena from the start.
type Present = [usize; 2];

impl Lineup<'_> {
    fn add_series(&mut self) -> Result<Present, Refusal> {
        let one_of_each = || Kind::VARIANTS.iter().copied().map(BotSetup::of).collect();
        let enemies = self.setup.enemies.clone().unwrap_or_else(one_of_each);
        if !(1..=MAX_SERIES).contains(&enemies.len()) {
            return Err(Refusal::SeriesLength { found: enemies.len() });
        }
        enemies.iter().for_each(|&enemy| self.add_bot(1, enemy));
        Ok([1, if self.setup.arrival == Some(Arrival::AllAtOnce) { enemies.len() } else { 1 }])
    }

    fn add_teams(&mut self, opponents: &[SeatSetup]) -> Result<Present, Refusal> {
        let Setup { allies, enemies, arrival, .. } = self.setup;
        let size = opponents.len();
        if !(1..=MAX_TEAM).contains(&size) {
            return Err(Refusal::TeamSize { found: size });
        }
        if allies.len() != size - 1 {
            return Err(Refusal::UnevenTeams { expected: size - 1, found: allies.len() });
        }
        if enemies.is_some() || arrival.is_some() {
            return Err(Refusal::SeriesOnly { field: if enemies.is_some() { "enemies" } else { "arrival" } });
        }
        self.add_seats(0, "allies", allies)?;
        self.add_seats(1, "opponents", opponents)?;
        Ok([size, size])
    }

    fn add_seats(&mut self, team: Team, field: &str, seats: &[SeatSetup]) -> Result<(), Refusal> {
        for (index, seat) in seats.iter().enumerate() {
            match (&seat.player, seat.bot) {
                (Some(_), Some(_)) => {
                    return Err(Refusal::PlayerAndBot { field: format!("{field}[{index}]") });
                }
                (None, Some(bot)) => self.add_bot(team, bot),
                (name, None) => {
                    self.invitations.push(name.clone().map_or(Invitation::Anyone, Invitation::Player));
                    self.add_player(team);
                }
            }
        }
        Ok(())
    }

    /// The player takes the seat of the latest invitation, or the creator's if there is none yet.
    fn add_player(&mut self, team: Team) {
        let role = Role::Player(self.invitations.len());
        self.roster.push(Entrant { team, hp: self.setup.hp.get(), role });
    }

    fn add_bot(&mut self, team: Team, setup: BotSetup) {
        let difficulty = setup.difficulty.unwrap_or(self.setup.difficulty);
        let temper = difficulty.temper();
        let interval = setup.attack_interval_ms.map_or(temper.attack_interval_ms, AttackInterval::get);
        let bot = Bot { kind: setup.kind, difficulty, attack_ticks: interval.div_ceil(self.rules.tick_ms) };
        self.roster.push(Entrant { team, hp: setup.hp.map_or(temper.hp, Health::get), role: Role::Bot(bot) });
    }
}

/// A team starts at its own end, in ranks that fill from the middle outward.
fn formation(rules: &Rules, team: Team, size: usize) -> impl Iterator<Item = Spot> + use<> {
    const RANK: [i16; 5] = [0, -3, 3, -6, 6];
    let (width, middle) = (i16::from(rules.width), i16::from(rules.height) / 2);
    itertools::iproduct!(0..width / 4, RANK).take(size).map(move |(rank, offset)| {
        let (depth, y) = (2 + 2 * rank, middle + offset);
        match team {
            0 => Spot { tile: Tile { x: depth, y }, facing: Direction::Right },
            _ => Spot { tile: Tile { x: width - 1 - depth, y }, facing: Direction::Left },
        }
    })
}
