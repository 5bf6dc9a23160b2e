use strum::{AsRefStr, EnumIter};

use super::Track;
use crate::RefusalKind;

#[derive(Debug, PartialEq, Eq, thiserror::Error, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error("This game's roster has no Pokémon called {name}. Choose one from the list of Pokémon.")]
    UnknownPokemon { name: String },
    #[error("{name} is your rival. Choose another Pokémon.")]
    PokemonIsRival { name: String },
    #[error("Your Pokémon cannot change after a run. Edit the track instead, or start a new game.")]
    PokemonLocked,
    #[error(
        "A track holds at most {} obstacles, and this one has {found}. Send a shorter one.",
        Track::LONGEST
    )]
    TrackTooLong { found: usize },
    #[error("The track is full, at {} obstacles. Remove one first.", Track::LONGEST)]
    TrackFull,
    #[error("There is no obstacle at position {position}: the track has {length}. Count positions from 0.")]
    NoSuchObstacle { position: usize, length: usize },
    #[error("Choose a Pokémon before you run.")]
    NoPokemon,
    #[error("The track is empty. Add an obstacle before you run.")]
    EmptyTrack,
}

impl crate::Refusal for Refusal {
    fn kind(&self) -> RefusalKind {
        if self.field().is_some() { RefusalKind::Invalid } else { RefusalKind::NotNow }
    }

    fn field(&self) -> Option<&str> {
        match self {
            Self::UnknownPokemon { .. } | Self::PokemonIsRival { .. } => Some("name"),
            Self::TrackTooLong { .. } => Some("track"),
            Self::NoSuchObstacle { .. } => Some("position"),
            Self::PokemonLocked | Self::TrackFull | Self::NoPokemon | Self::EmptyTrack => None,
        }
    }
}
