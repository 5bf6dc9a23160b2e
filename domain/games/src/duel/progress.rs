//! A player's sheets, read as play sessions and as progress over time.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Bests, Career, Clock, Counts, Difficulty, Figures, Mode, Sheet};
use crate::{Id, Time, Verdict};

/// A match, when it finished, and the player's sheet for it.
pub type Entry = (Id, Time, Sheet);

/// The most entries that [`Progress::of`] reads.
pub const PROGRESS_ENTRIES: usize = 1000;
const SESSION_GAP_MS: u64 = 30 * 60 * 1000;
/// The most duels that a session or the progress lists one by one.
const LISTED: usize = 200;

/// One duel on a score sheet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelSheetLine)]
pub struct SheetLine {
    /// The match.
    pub id: Id,
    pub finished_at: Time,
    pub mode: Mode,
    pub clock: Clock,
    /// That of the hardest enemy. A person counts as `normal`.
    pub difficulty: Difficulty,
    pub verdict: Verdict,
    /// False for a stepped or unscored duel, which is in no total and no progress figure.
    pub counted: bool,
    pub figures: Figures,
}

/// The score sheet of a play session: duels less than 30 minutes apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelSession)]
pub struct Session {
    pub started_at: Time,
    pub finished_at: Time,
    /// Of all its duels that are `counted`.
    pub totals: Figures,
    /// Newest first; the latest 200 of a longer session.
    pub duels: Vec<SheetLine>,
}

/// A player's figures over time, from their live, scored duels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelProgress)]
pub struct Progress {
    /// Of all time.
    pub totals: Figures,
    /// One for each difficulty at which the player has won.
    pub bests: Vec<Bests>,
    /// The play sessions of the latest 1,000 duels, oldest first.
    pub sessions: Vec<SessionPoint>,
    /// The latest 200 duels, oldest first.
    pub duels: Vec<SheetLine>,
}

/// A play session, as one point of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = DuelSessionPoint)]
pub struct SessionPoint {
    pub started_at: Time,
    pub figures: Figures,
}

/// Groups entries into sessions, both newest first, reading one entry past each session taken.
///
/// Each session comes with its oldest entry's id and time: the next page starts after that entry.
pub fn sessions(newest_first: impl IntoIterator<Item = Entry>) -> impl Iterator<Item = (Session, Id, Time)> {
    newest_first.into_iter().peekable().batching(|entries| {
        let mut oldest = entries.next()?;
        let (finished_at, mut started_at) = (oldest.1, start_of(&oldest));
        let (mut totals, mut duels) = (Counts::default(), Vec::new());
        loop {
            let (id, time, sheet) = oldest;
            started_at = started_at.min(start_of(&oldest));
            if sheet.is_progress() {
                totals = totals + sheet.counts;
            }
            if duels.len() < LISTED {
                duels.push(SheetLine::of(&oldest));
            }
            let is_near = |&(_, end, _): &Entry| started_at.since(end).as_millis() < SESSION_GAP_MS.into();
            match entries.next_if(is_near) {
                Some(entry) => oldest = entry,
                None => {
                    return Some((
                        Session { started_at, finished_at, totals: totals.into(), duels },
                        id,
                        time,
                    ));
                }
            }
        }
    })
}

/// A live duel began its length before it finished, pauses aside. A stepped one has no length in time.
fn start_of(&(_, finished_at, sheet): &Entry) -> Time {
    let length = if sheet.clock == Clock::Live { sheet.counts.play_ms } else { 0 };
    Time::from_unix_millis(finished_at.unix_millis().saturating_sub(length))
}

impl SheetLine {
    fn of(&(id, finished_at, sheet): &Entry) -> Self {
        let Sheet { mode, clock, difficulty, verdict, counts, .. } = sheet;
        Self {
            id,
            finished_at,
            mode,
            clock,
            difficulty,
            verdict,
            counted: sheet.is_progress(),
            figures: counts.into(),
        }
    }
}

impl Progress {
    pub fn of(career: &Career, newest_first: impl IntoIterator<Item = Entry>) -> Self {
        let entries = newest_first.into_iter().take(PROGRESS_ENTRIES).collect_vec();
        let counted = entries.iter().filter(|(.., sheet)| sheet.is_progress());
        let mut duels = counted.take(LISTED).map(SheetLine::of).collect_vec();
        let mut sessions = sessions(entries)
            .map(|(session, ..)| SessionPoint { started_at: session.started_at, figures: session.totals })
            .filter(|point| point.figures.duels > 0)
            .collect_vec();
        duels.reverse();
        sessions.reverse();
        Self { totals: career.totals.into(), bests: career.bests.clone(), sessions, duels }
    }
}
