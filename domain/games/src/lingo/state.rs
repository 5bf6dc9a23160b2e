//! A match as its events leave it.

use std::collections::{BTreeSet, VecDeque};

use super::{Ending, Event, Mark, Marks, Opening, Word, WordResult, word::LONGEST};
use crate::{Seat, Time, Verdict};

/// How many words a training keeps in its state and its view. The replay has them all.
const TRAINING_WORDS_KEPT: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) opening: Opening,
    players: [Player; 2],
    /// The last one is in play, until it is closed.
    pub(super) words: VecDeque<Round>,
    /// The answers that cannot come again until the list is used up.
    pub(super) dealt: BTreeSet<Word>,
    pub(super) deadline: Option<Time>,
    pub(super) end: Option<End>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Player {
    pub score: i32,
    pub had_word_hint: bool,
    pub timeouts_in_a_row: u8,
}

/// One word, and the attempts at it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Round {
    /// Counted from 1 over the whole match.
    pub number: u32,
    pub seat: Seat,
    pub answer: Word,
    /// An attempt lost to the clock has no guess.
    pub attempts: Vec<Option<(Word, Marks)>>,
    pub known: [bool; LONGEST],
    pub letter_hint: Option<usize>,
    pub word_hint: bool,
    pub points: i32,
    pub result: Option<WordResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct End {
    pub ending: Ending,
    pub verdicts: Vec<Verdict>,
}

impl Round {
    pub fn unknown_positions(&self) -> impl Iterator<Item = usize> {
        (0..self.answer.length()).filter(|&position| !self.known[position])
    }
}

impl State {
    pub(super) fn new(opening: Opening) -> Self {
        let players = Default::default();
        Self { opening, players, words: VecDeque::new(), dealt: BTreeSet::new(), deadline: None, end: None }
    }

    pub(super) fn is_training(&self) -> bool {
        self.opening.clock.is_none()
    }

    pub(super) fn seats(&self) -> usize {
        if self.is_training() { 1 } else { 2 }
    }

    pub(super) fn player(&self, seat: Seat) -> Player {
        self.players.get(seat).copied().unwrap_or_default()
    }

    pub(super) fn in_play(&self) -> Option<&Round> {
        self.words.back().filter(|round| round.result.is_none())
    }

    pub(super) fn evolve(&mut self, event: &Event) {
        match *event {
            Event::Dealt { seat, answer } => self.deal(seat, answer),
            Event::ListUsedUp => self.dealt.clear(),
            Event::ClockSet(deadline) => self.deadline = Some(deadline),
            Event::Guessed(guess, ref marks) => self.play(0, |round, player| {
                for (known, &mark) in round.known.iter_mut().zip(marks.iter()) {
                    *known |= mark == Mark::Correct;
                }
                round.attempts.push(Some((guess, marks.clone())));
                player.timeouts_in_a_row = 0;
            }),
            Event::TimedOut => self.play(0, |round, player| {
                round.attempts.push(None);
                player.timeouts_in_a_row = player.timeouts_in_a_row.saturating_add(1);
            }),
            Event::LetterRevealed { position, cost } => self.play(cost.saturating_neg(), |round, _| {
                round.letter_hint = Some(position);
                round.known.get_mut(position).into_iter().for_each(|known| *known = true);
            }),
            Event::WordRevealed { cost } => self.play(cost.saturating_neg(), |round, player| {
                round.word_hint = true;
                round.known = [true; LONGEST];
                player.had_word_hint = true;
                player.timeouts_in_a_row = 0;
            }),
            Event::Closed { result, points } => self.play(points, |round, _| round.result = Some(result)),
            Event::Left(_) => {}
            Event::Ended(ending, ref verdicts) => {
                self.end = Some(End { ending, verdicts: verdicts.clone() });
                self.deadline = None;
                self.dealt.clear();
            }
        }
    }

    fn deal(&mut self, seat: Seat, answer: Word) {
        let number = self.words.back().map_or(1, |last| last.number + 1);
        if self.is_training() && self.words.len() == TRAINING_WORDS_KEPT {
            self.words.pop_front();
        }
        self.dealt.insert(answer);
        self.words.push_back(Round {
            number,
            seat,
            answer,
            attempts: Vec::new(),
            known: std::array::from_fn(|position| position == 0 && self.opening.options.first_letter),
            letter_hint: None,
            word_hint: false,
            points: 0,
            result: None,
        });
    }

    /// Changes the word in play and its player, and gives both `points`.
    fn play(&mut self, points: i32, change: impl FnOnce(&mut Round, &mut Player)) {
        let Some(round) = self.words.back_mut() else { return };
        let Some(player) = self.players.get_mut(round.seat) else { return };
        round.points = round.points.saturating_add(points);
        player.score = player.score.saturating_add(points);
        change(round, player);
    }
}
