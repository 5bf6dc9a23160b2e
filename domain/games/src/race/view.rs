//! What may be seen of a match. The secrets are the rival's hidden kinds, and the times that would
//! give them away.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Difficulty, Ending, Event, Obstacle, Pace, Pokemon, Run, Score, State, pace, rival::Leg};
use crate::{Perspective, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = RaceView)]
pub struct View {
    pub difficulty: Difficulty,
    pub rival: RivalView,
    pub player: PlayerView,
    /// Oldest first.
    pub runs: Vec<Run>,
    /// The player's side of the latest run, whatever has been edited since. Null before the first.
    pub last_run: Option<Lane>,
    /// The first run included; 0 once the game has ended.
    pub runs_left: usize,
    /// Null before the first run.
    pub best_score: Option<Score>,
    /// Null while the game is in play.
    pub ending: Option<Ending>,
}

/// The rival. All of it shows once the game has ended, and always to an administrator who watches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = RaceRival)]
pub struct RivalView {
    pub pokemon: Pokemon,
    pub track: Vec<RivalObstacle>,
    /// The time for each obstacle. Null for a hidden one, and along a streak that directly follows
    /// it. To animate a run, share what is missing from `time` evenly among the nulls.
    pub times: Vec<Option<u8>>,
    /// The total; null before the first run.
    pub time: Option<u32>,
    /// The positions that are hidden during play, counted from 0.
    pub hidden: Vec<usize>,
}

/// An obstacle of the rival's track: its kind, or `hidden`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RaceRivalObstacle)]
pub enum RivalObstacle {
    Strength,
    Dexterity,
    Intelligence,
    Hidden,
}

/// The player's Pokémon and track, as they stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = RacePlayer)]
pub struct PlayerView {
    /// Null until one is chosen.
    pub pokemon: Option<Pokemon>,
    pub track: Vec<Obstacle>,
    /// The time for each obstacle; empty until there is a Pokémon.
    pub times: Vec<u8>,
    /// The total; null until there is a Pokémon.
    pub time: Option<u32>,
}

/// A track that was run, and the time that each obstacle took.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = RaceLane)]
pub struct Lane {
    pub track: Vec<Obstacle>,
    pub times: Vec<u8>,
}

/// Something that happened in a race. Positions are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = RaceEvent)]
pub enum Notice {
    PokemonChosen { pokemon: Pokemon },
    TrackSet { length: usize },
    ObstacleAdded { obstacle: Obstacle, position: usize },
    ObstacleRemoved { position: usize },
    TrackCleared,
    Ran { run: Run },
    Ended { ending: Ending },
}

impl View {
    pub(super) fn of(state: &State, viewer: &Viewer) -> Self {
        let last_run = state.last_run.as_deref().map(|track| Lane::of(track, state.pace()));
        Self {
            difficulty: state.opening.difficulty,
            rival: RivalView::of(state, viewer),
            player: PlayerView::of(state),
            runs: state.runs.clone(),
            last_run,
            runs_left: state.runs_left(),
            best_score: state.runs.iter().map(|run| run.score).max(),
            ending: state.ending,
        }
    }
}

impl RivalView {
    fn of(state: &State, viewer: &Viewer) -> Self {
        let rival = &state.opening.rival;
        let shows_all = state.ending.is_some() || viewer.perspective == Perspective::Administrator;
        let seen = rival.legs.iter().map(|leg| (shows_all || !leg.hidden).then_some(leg)).collect_vec();
        Self {
            pokemon: rival.pokemon.clone(),
            track: seen
                .iter()
                .map(|leg| leg.map_or(RivalObstacle::Hidden, |leg| leg.obstacle.into()))
                .collect(),
            times: safe_times(&seen),
            time: (shows_all || !state.runs.is_empty()).then(|| rival.total()),
            hidden: rival.legs.iter().positions(|leg| leg.hidden).collect(),
        }
    }
}

/// A streak that directly follows a hidden obstacle may have begun there, and its times would tell.
fn safe_times(seen: &[Option<&Leg>]) -> Vec<Option<u8>> {
    let mut times = Vec::with_capacity(seen.len());
    let mut follows_hidden = false;
    for streak in seen.chunk_by(|a, b| a.map(|leg| leg.obstacle) == b.map(|leg| leg.obstacle)) {
        times.extend(streak.iter().map(|leg| leg.filter(|_| !follows_hidden).map(|leg| leg.time)));
        follows_hidden = streak.contains(&None);
    }
    times
}

impl From<Obstacle> for RivalObstacle {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Strength => Self::Strength,
            Obstacle::Dexterity => Self::Dexterity,
            Obstacle::Intelligence => Self::Intelligence,
        }
    }
}

impl PlayerView {
    fn of(state: &State) -> Self {
        let Lane { track, times } = Lane::of(&state.track, state.pace());
        let pokemon = state.chosen.as_ref().map(|(pokemon, _)| pokemon.clone());
        let time = pokemon.is_some().then(|| pace::total(times.iter().copied()));
        Self { pokemon, track, times, time }
    }
}

impl Lane {
    fn of(track: &[Obstacle], pace: Option<&Pace>) -> Self {
        Self { track: track.to_vec(), times: pace.map_or_else(Vec::new, |pace| pace.times(track).collect()) }
    }
}

impl Notice {
    /// No event holds a secret: the rival is in the opening.
    pub(super) fn of(event: &Event) -> Self {
        match *event {
            Event::Chose(ref pokemon, _) => Self::PokemonChosen { pokemon: pokemon.clone() },
            Event::TrackSet(ref track) => Self::TrackSet { length: track.len() },
            Event::Added { position, obstacle } => Self::ObstacleAdded { obstacle, position },
            Event::Removed { position } => Self::ObstacleRemoved { position },
            Event::Cleared => Self::TrackCleared,
            Event::Ran(run) => Self::Ran { run },
            Event::Ended(ending) => Self::Ended { ending },
        }
    }
}
