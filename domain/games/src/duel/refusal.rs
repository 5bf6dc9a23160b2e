use strum::{AsRefStr, EnumIter};

use super::{
    command::MAX_ACTIONS,
    setup::{MAX_SERIES, MAX_TEAM},
};
use crate::RefusalKind;

#[derive(Debug, PartialEq, Eq, thiserror::Error, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error(
        "`enemies` must list from 1 to {MAX_SERIES} enemies, not {found}. Leave it out for one of each kind."
    )]
    SeriesLength { found: usize },
    #[error("`opponents` must list from 1 to {MAX_TEAM} seats, not {found}.")]
    TeamSize { found: usize },
    #[error(
        "The teams must be the same size. With you on yours, `allies` must list {expected}, not {found}."
    )]
    UnevenTeams { expected: usize, found: usize },
    #[error("A team duel has no `{field}`. Leave it out, or leave out `opponents` to play a series.")]
    SeriesOnly { field: &'static str },
    #[error("`{field}` has both a `player` and a `bot`. Give one, or neither to let anyone join.")]
    PlayerAndBot { field: String },
    #[error("`actions` must list at most {MAX_ACTIONS} actions, not {found}.")]
    TooManyActions { found: usize },
    #[error("This duel is on the live clock. Send `act`, or create a duel whose `clock` is `stepped`.")]
    ClockIsLive,
    #[error("This duel is on the stepped clock. Send your actions in a `step`.")]
    ClockIsStepped,
    #[error("The duel is paused. Connect to its live socket to resume it.")]
    DuelPaused,
    #[error("You have left this duel. It goes on without you.")]
    LeftTheDuel,
}

impl crate::Refusal for Refusal {
    fn kind(&self) -> RefusalKind {
        if self.field().is_some() { RefusalKind::Invalid } else { RefusalKind::NotNow }
    }

    fn field(&self) -> Option<&str> {
        match self {
            Self::SeriesLength { .. } => Some("enemies"),
            Self::TeamSize { .. } => Some("opponents"),
            Self::UnevenTeams { .. } => Some("allies"),
            Self::SeriesOnly { field } => Some(field),
            Self::PlayerAndBot { field } => Some(field),
            Self::TooManyActions { .. } => Some("actions"),
            Self::ClockIsLive | Self::ClockIsStepped | Self::DuelPaused | Self::LeftTheDuel => None,
        }
    }
}
