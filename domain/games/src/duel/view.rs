//! What may be seen of a duel. Points are for their owner alone, and a drawn seed for nobody until the end.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Clock, Difficulty, Direction, Figures, Intervals, Kill, Kind, Mode, Outcome, Rules, Sheet, State, Tile,
    WindUp, fighter::Fighter,
};
use crate::{Seat, Viewer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelView)]
pub struct View {
    /// The ticks played. An action sent now applies on the next.
    pub tick: u32,
    pub mode: Mode,
    pub clock: Clock,
    pub rules: Rules,
    /// The id of the caller's fighter; null for one who holds no seat.
    pub you: Option<u8>,
    /// All who have entered, the dead too. A fighter's `id` is its index.
    pub fighters: Vec<FighterView>,
    /// A live duel is paused while none of its players is connected.
    pub paused: bool,
    /// The frames left before the fight goes on. `tick` stands still meanwhile.
    pub countdown: u16,
    /// Null in a team duel.
    pub series: Option<Series>,
    /// False once an enemy has been spawned.
    pub scored: bool,
    /// The caller's own points. Nobody else sees them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<i64>,
    /// The caller's own figures, once the duel is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<Box<Summary>>,
    /// A seed that the server drew is null until the duel is over.
    pub seed: Option<u64>,
    pub result: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelFighter)]
pub struct FighterView {
    pub id: u8,
    /// The creator's team is 0, and the other is 1.
    pub team: u8,
    /// A player's index in the match's `players`. A bot has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// Bots only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// Bots only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    pub x: i16,
    /// Grows downward.
    pub y: i16,
    pub facing: Direction,
    /// At 0 the fighter is dead, and takes up no tile.
    pub hp: u16,
    pub max_hp: u16,
    /// The first tick on which each action works again.
    pub ready: Intervals,
    pub charged: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wind_up: Option<WindUp>,
    /// For the dead player of a series: the tick on which it is lost, unless they revive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revive_by: Option<u32>,
}

/// How far a series has got. Spawned enemies count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelSeries)]
pub struct Series {
    pub killed: usize,
    pub total: usize,
}

/// How the caller did in a finished duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelSummary)]
pub struct Summary {
    pub figures: Figures,
    pub kills: Vec<Kill>,
}

impl View {
    pub(super) fn of(state: &State, viewer: &Viewer) -> Self {
        let fighters = state.arena.fighters.iter().map(|fighter| FighterView::of(fighter, state));
        Self { fighters: fighters.collect(), ..Self::without_fighters(state, viewer) }
    }

    pub(super) fn without_fighters(state: &State, viewer: &Viewer) -> Self {
        let (opening, arena) = (&state.opening, &state.arena);
        let seat = viewer.perspective.seat();
        Self {
            tick: arena.tick,
            mode: opening.mode,
            clock: opening.clock,
            rules: opening.rules,
            you: seat.and_then(|seat| arena.in_seat(seat)).map(|fighter| fighter.id),
            fighters: Vec::new(),
            paused: state.paused,
            countdown: state.countdown,
            series: (opening.mode == Mode::Series).then(|| Series::of(state)),
            scored: arena.is_scored(),
            points: seat.and_then(|seat| state.records.get(seat)).map(|record| record.counts.points),
            summary: seat.and_then(|seat| Summary::of(state, seat)).map(Box::new),
            seed: (!opening.seed_is_secret || arena.result.is_some()).then_some(opening.seed),
            result: arena.result,
        }
    }

    /// The caller's own fighter.
    pub fn me(&self) -> Option<&FighterView> {
        self.fighters.get(usize::from(self.you?))
    }
}

impl FighterView {
    pub(super) fn of(fighter: &Fighter, state: &State) -> Self {
        let &Fighter { id, entrant, tile, facing, hp, ready, charged, wind_up, .. } = fighter;
        let may_revive = state.opening.mode == Mode::Series && entrant.seat().is_some() && !fighter.has_left;
        Self {
            id,
            team: entrant.team,
            seat: entrant.seat(),
            kind: entrant.bot().map(|bot| bot.kind),
            difficulty: entrant.bot().map(|bot| bot.difficulty),
            x: tile.x,
            y: tile.y,
            facing,
            hp,
            max_hp: entrant.hp,
            ready,
            charged,
            wind_up,
            revive_by: (may_revive && hp == 0).then(|| fighter.revive_by(&state.opening.rules)),
        }
    }

    pub const fn tile(&self) -> Tile {
        Tile { x: self.x, y: self.y }
    }
}

impl Series {
    fn of(state: &State) -> Self {
        let enemies = state.arena.fighters.get(1..).unwrap_or_default();
        Self {
            killed: enemies.iter().filter(|enemy| !enemy.is_alive()).count(),
            total: enemies.len() + state.arena.waiting(&state.opening).len(),
        }
    }
}

impl Summary {
    fn of(state: &State, seat: Seat) -> Option<Self> {
        let figures = Sheet::of(state, seat)?.counts.into();
        Some(Self { figures, kills: state.records.get(seat)?.kills.clone() })
    }
}
