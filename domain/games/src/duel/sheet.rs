//! What is kept, for one player alone, of their finished duels.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Clock, Counts, Difficulty, Figures, Mode, State};
use crate::{Seat, Verdict};

/// A player's record of one finished duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Sheet {
    #[n(0)]
    pub mode: Mode,
    #[n(1)]
    pub clock: Clock,
    /// That of the hardest enemy.
    #[n(2)]
    pub difficulty: Difficulty,
    #[n(3)]
    pub scored: bool,
    #[n(4)]
    pub verdict: Verdict,
    #[n(5)]
    pub counts: Counts,
    #[n(6)]
    pub fastest_kill_ms: Option<u64>,
}

impl Sheet {
    /// A duel that ended before its first tick leaves no sheet.
    pub(super) fn of(state: &State, seat: Seat) -> Option<Self> {
        let (opening, arena) = (&state.opening, &state.arena);
        let player = arena.in_seat(seat).filter(|_| arena.tick > 0)?;
        let (verdict, record) = (state.verdict(player)?, state.records.get(seat)?);
        let enemies = opening.roster.iter().filter(|entrant| entrant.team != player.entrant.team);
        let won = (verdict == Verdict::Won).into();
        Some(Self {
            mode: opening.mode,
            clock: opening.clock,
            difficulty: enemies.map(super::Entrant::difficulty).max()?,
            scored: arena.is_scored(),
            verdict,
            counts: Counts { duels: 1, won, play_ms: opening.rules.millis(arena.tick), ..record.counts },
            fastest_kill_ms: record.kills.iter().map(|kill| opening.rules.millis(kill.ticks)).min(),
        })
    }

    /// Stepped and unscored duels say nothing of a player's reflexes.
    pub fn is_progress(&self) -> bool {
        self.scored && self.clock == Clock::Live
    }
}

/// A player's totals and personal bests. It holds points, so only its owner may see it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Career {
    #[n(0)]
    pub totals: Counts,
    /// From the easiest difficulty at which the player has won to the hardest.
    #[n(1)]
    pub bests: Vec<Bests>,
}

/// A player's best figures in the duels that they won at one difficulty, each from its own duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[schema(as = DuelBests)]
pub struct Bests {
    #[n(0)]
    pub difficulty: Difficulty,
    #[n(1)]
    pub points: i64,
    #[n(2)]
    pub fastest_kill_ms: Option<u64>,
    #[n(3)]
    pub accuracy_percent: Option<u64>,
    /// The lowest average of a duel.
    #[n(4)]
    pub reaction_ms: Option<u64>,
}

impl Career {
    pub fn add(&mut self, sheet: &Sheet) {
        if !sheet.is_progress() {
            return;
        }
        self.totals = self.totals + sheet.counts;
        if sheet.verdict == Verdict::Won {
            let new = Bests::of(sheet);
            match self.bests.binary_search_by_key(&new.difficulty, |bests| bests.difficulty) {
                Ok(index) => self.bests[index].improve(new),
                Err(index) => self.bests.insert(index, new),
            }
        }
    }
}

impl Bests {
    fn of(&Sheet { difficulty, counts, fastest_kill_ms, .. }: &Sheet) -> Self {
        Self {
            difficulty,
            points: counts.points,
            fastest_kill_ms,
            accuracy_percent: counts.landed.saturating_mul(100).checked_div(counts.attacks),
            reaction_ms: Figures::from(counts).reaction_ms,
        }
    }

    fn improve(&mut self, other: Self) {
        let lower = |a: Option<u64>, b| a.into_iter().chain(b).min();
        self.points = self.points.max(other.points);
        self.fastest_kill_ms = lower(self.fastest_kill_ms, other.fastest_kill_ms);
        self.accuracy_percent = self.accuracy_percent.max(other.accuracy_percent);
        self.reaction_ms = lower(self.reaction_ms, other.reaction_ms);
    }
}
