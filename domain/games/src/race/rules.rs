//! What each command may do, and what follows from it.

use super::{Command, Ending, Event, Obstacle, Pace, Refusal, Roster, Run, Score, State, Track};
use crate::text::quoted;

pub fn decide(state: &State, command: &Command, roster: &Roster) -> Result<Vec<Event>, Refusal> {
    let event = match *command {
        Command::ChoosePokemon { ref name } => choose(state, name, roster)?,
        Command::SetTrack { ref track } => set(track)?,
        Command::AddObstacle { obstacle, position } => add(&state.track, obstacle, position)?,
        Command::RemoveObstacle { position } => remove(&state.track, position)?,
        Command::ClearTrack {} => Event::Cleared,
        Command::Run {} => return run(state),
        Command::Finish {} => Event::Ended(Ending::Finished),
    };
    Ok(vec![event])
}

fn choose(state: &State, name: &str, roster: &Roster) -> Result<Event, Refusal> {
    if !state.runs.is_empty() {
        return Err(Refusal::PokemonLocked);
    }
    let pokemon = roster.find(name).ok_or_else(|| Refusal::UnknownPokemon { name: quoted(name) })?;
    if *pokemon == state.opening.rival.pokemon {
        return Err(Refusal::PokemonIsRival { name: pokemon.name.clone() });
    }
    Ok(Event::Chose(pokemon.clone(), Pace::of(pokemon)))
}

fn set(track: &[Obstacle]) -> Result<Event, Refusal> {
    if track.len() > Track::LONGEST {
        return Err(Refusal::TrackTooLong { found: track.len() });
    }
    Ok(Event::TrackSet(Track(track.to_vec())))
}

fn add(track: &Track, obstacle: Obstacle, position: Option<usize>) -> Result<Event, Refusal> {
    let end = track.len();
    if end >= Track::LONGEST {
        return Err(Refusal::TrackFull);
    }
    Ok(Event::Added { position: position.unwrap_or(end).min(end), obstacle })
}

fn remove(track: &Track, position: usize) -> Result<Event, Refusal> {
    if position >= track.len() {
        return Err(Refusal::NoSuchObstacle { position, length: track.len() });
    }
    Ok(Event::Removed { position })
}

fn run(state: &State) -> Result<Vec<Event>, Refusal> {
    let pace = state.pace().ok_or(Refusal::NoPokemon)?;
    if state.track.is_empty() {
        return Err(Refusal::EmptyTrack);
    }
    let (time, rival_time) = (pace.total(&state.track), state.opening.rival.total());
    let score = Score::of(time, rival_time);
    let mut events = vec![Event::Ran(Run { number: state.runs.len() + 1, time, rival_time, score })];
    if score == Score::PERFECT {
        events.push(Event::Ended(Ending::Perfect));
    } else if state.runs_left() <= 1 {
        events.push(Event::Ended(Ending::OutOfRuns));
    }
    Ok(events)
}
