//! What may be seen of a match. The one secret is the answer of the word in play.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    ClockSeconds, Ending, Event, Letters, Marks, Mode, Refusal, State, WordResult, WordsEach, rules,
    state::Round,
};
use crate::{Perspective, Refusal as _, Status, Time, Viewer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = LingoView)]
pub struct View {
    pub mode: Mode,
    pub letters: Letters,
    /// The attempts that each word allows.
    pub max_attempts: usize,
    /// Null in a training, which goes on until `finish`.
    pub words_each: Option<WordsEach>,
    pub clock_seconds: Option<ClockSeconds>,
    /// Whose word is in play; null before the start and after the end.
    pub turn: Option<String>,
    /// When the attempt in play is lost.
    pub deadline: Option<Time>,
    /// In the order of the match's `players`.
    pub scores: Vec<i32>,
    /// Ends with the word in play. A training keeps only its latest ten; the replay has them all.
    pub words: Vec<WordView>,
    /// Null unless the caller holds a seat in a match in play.
    pub hint_offers: Option<HintOffers>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = LingoWord)]
pub struct WordView {
    /// Counted from 1 over the whole match.
    pub number: u32,
    pub seat: usize,
    pub player: String,
    /// The letters known so far, with `_` for the others.
    pub known: String,
    pub hints: Vec<Hint>,
    /// What the word has earned so far, less the cost of its hints.
    pub points: i32,
    /// Shown once the word is closed. An administrator always sees it.
    pub answer: Option<String>,
    /// Null while the word is in play.
    pub result: Option<WordResult>,
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = LingoAttempt)]
pub struct Attempt {
    /// Null, with no marks, for an attempt lost to the clock.
    pub guess: Option<String>,
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LingoHint)]
pub enum Hint {
    Letter,
    Word,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = LingoHintOffers)]
pub struct HintOffers {
    pub letter: HintOffer,
    pub word: HintOffer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = LingoHintOffer)]
pub struct HintOffer {
    pub cost: i32,
    /// The error code that asking for it now would get; null when it is allowed.
    pub refusal: Option<String>,
}

/// Something that happened in a Lingo match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = LingoEvent)]
pub enum Notice {
    WordDealt {
        player: String,
        number: u32,
    },
    Guessed {
        player: String,
        guess: String,
        marks: Marks,
    },
    TimedOut {
        player: String,
    },
    /// `position` is counted from 0.
    LetterRevealed {
        player: String,
        position: usize,
        letter: String,
        cost: i32,
    },
    WordRevealed {
        player: String,
        cost: i32,
    },
    WordClosed {
        player: String,
        answer: String,
        result: WordResult,
        points: i32,
    },
    Left {
        player: String,
    },
    Ended {
        ending: Ending,
    },
}

impl View {
    pub(super) fn of(state: &State, viewer: &Viewer) -> Self {
        let playing = viewer.status == Status::Playing;
        let options = state.opening.options;
        Self {
            mode: if state.is_training() { Mode::Training } else { Mode::Versus },
            letters: options.letters,
            max_attempts: rules::POINTS.len(),
            words_each: (!state.is_training()).then_some(options.words),
            clock_seconds: state.opening.clock,
            turn: state.in_play().filter(|_| playing).and_then(|round| viewer.name(round.seat)),
            deadline: state.deadline.filter(|_| playing),
            scores: (0..state.seats()).map(|seat| state.player(seat).score).collect(),
            words: state.words.iter().map(|round| WordView::of(round, viewer)).collect(),
            hint_offers: viewer.perspective.seat().filter(|_| playing).map(|seat| HintOffers {
                letter: HintOffer::new(rules::LETTER_HINT_COST, rules::letter_hint(state, seat).err()),
                word: HintOffer::new(rules::WORD_HINT_COST, rules::word_hint(state, seat).err()),
            }),
            ending: state.end.as_ref().map(|end| end.ending),
        }
    }
}

impl WordView {
    fn of(round: &Round, viewer: &Viewer) -> Self {
        let shows_answer = round.result.is_some() || viewer.perspective == Perspective::Administrator;
        let hints = [round.letter_hint.map(|_| Hint::Letter), round.word_hint.then_some(Hint::Word)];
        let attempts = round.attempts.iter().map(|attempt| match attempt {
            Some((guess, marks)) => Attempt { guess: Some((*guess).into()), marks: marks.clone() },
            None => Attempt::default(),
        });
        Self {
            number: round.number,
            seat: round.seat,
            player: viewer.name(round.seat).unwrap_or_default(),
            known: round
                .answer
                .chars()
                .zip(round.known)
                .map(|(c, known)| if known { c } else { '_' })
                .collect(),
            hints: hints.into_iter().flatten().collect(),
            points: round.points,
            answer: shows_answer.then(|| round.answer.into()),
            result: round.result,
            attempts: attempts.collect(),
        }
    }
}

impl HintOffer {
    fn new(cost: i32, refusal: Option<Refusal>) -> Self {
        Self { cost, refusal: refusal.map(|refusal| refusal.code().to_owned()) }
    }
}

impl Notice {
    pub(super) fn of(state: &State, event: &Event, viewer: &Viewer) -> Option<Self> {
        let round = state.words.back()?;
        let player = viewer.name(round.seat)?;
        Some(match *event {
            Event::Dealt { .. } => Self::WordDealt { player, number: round.number },
            Event::ListUsedUp | Event::ClockSet(_) => return None,
            Event::Guessed(guess, ref marks) => {
                Self::Guessed { player, guess: guess.into(), marks: marks.clone() }
            }
            Event::TimedOut => Self::TimedOut { player },
            Event::LetterRevealed { position, cost } => Self::LetterRevealed {
                player,
                position,
                letter: round.answer.chars().nth(position)?.into(),
                cost,
            },
            Event::WordRevealed { cost } => Self::WordRevealed { player, cost },
            Event::Closed { result, .. } => {
                Self::WordClosed { player, answer: round.answer.into(), result, points: round.points }
            }
            Event::Left(seat) => Self::Left { player: viewer.name(seat)? },
            Event::Ended(ending, _) => Self::Ended { ending },
        })
    }
}
