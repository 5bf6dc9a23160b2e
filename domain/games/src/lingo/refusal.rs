use strum::{AsRefStr, EnumIter};

use crate::RefusalKind;

#[derive(Debug, PartialEq, Eq, thiserror::Error, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error("It is the other player's turn. Wait until their word is closed.")]
    NotYourTurn,
    #[error("The word has {expected} letters, and your guess has {found}. It cost no attempt.")]
    WrongLength { expected: usize, found: usize },
    #[error("Use only the letters A to Z and Ñ, with or without accents. It cost no attempt.")]
    NotLetters,
    #[error("You have had the letter hint for this word. The next word brings another.")]
    LetterHintUsed,
    #[error("A letter hint needs at least two unknown letters. Guess the word.")]
    TooFewUnknownLetters,
    #[error("You have had your one word hint in this match.")]
    WordHintUsed,
    #[error("Only a training ends with `finish`. To give up a versus match, leave it.")]
    NotATraining,
    #[error("A training has no `{field}`. Leave it out, or set `mode` to `versus`.")]
    VersusOnly { field: &'static str },
    #[error("There are no words of {letters} letters. Load a configuration file that has some first.")]
    EmptyWordList { letters: u8 },
}

impl crate::Refusal for Refusal {
    fn kind(&self) -> RefusalKind {
        if self.field().is_some() { RefusalKind::Invalid } else { RefusalKind::NotNow }
    }

    fn field(&self) -> Option<&str> {
        match self {
            Self::WrongLength { .. } | Self::NotLetters => Some("word"),
            Self::VersusOnly { field } => Some(field),
            Self::EmptyWordList { .. } => Some("letters"),
            Self::NotYourTurn
            | Self::LetterHintUsed
            | Self::TooFewUnknownLetters
            | Self::WordHintUsed
            | Self::NotATraining => None,
        }
    }
}
