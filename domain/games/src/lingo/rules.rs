//! Every decision: what is allowed, what it earns and what comes next.

use std::{cmp::Ordering, time::Duration};

use rand::seq::IndexedRandom;

use super::{
    Command, Ending, Event, Lingo, Marks, Mode, Opening, Options, Refusal, Setup, State, Word, WordResult,
    state::Round, word::NotAWord,
};
use crate::{Invitation, Seat, Seating, Start, Verdict};

type Context<'a> = crate::Context<'a, Lingo>;

/// The points for a word solved at each of its attempts.
pub const POINTS: [i32; 5] = [5, 4, 3, 2, 1];
pub const LETTER_HINT_COST: i32 = 1;
pub const WORD_HINT_COST: i32 = 3;
const TIMEOUTS_THAT_LOSE: u8 = 3;

const ABANDONED: Event = Event::Closed { result: WordResult::Abandoned, points: 0 };

pub fn start(setup: &Setup, options: Options) -> Result<Start<Lingo>, Refusal> {
    let (seating, clock) = match setup {
        Setup { mode: Mode::Versus, opponent, clock_seconds } => {
            let invitation = opponent.clone().map_or(Invitation::Anyone, Invitation::Player);
            (Seating::Together(vec![invitation]), Some(clock_seconds.unwrap_or_default()))
        }
        Setup { opponent: Some(_), .. } => return Err(Refusal::VersusOnly { field: "opponent" }),
        Setup { clock_seconds: Some(_), .. } => return Err(Refusal::VersusOnly { field: "clock_seconds" }),
        Setup { .. } => (Seating::Anonymous, None),
    };
    Ok(Start { seating, opening: Opening { options, clock } })
}

pub fn decide(
    state: &State,
    seat: Seat,
    command: &Command,
    context: &mut Context,
) -> Result<Vec<Event>, Refusal> {
    match command {
        Command::Guess { word } => guess(state, own_word(state, seat)?, word, context),
        Command::LetterHint {} => {
            Ok(vec![Event::LetterRevealed { position: letter_hint(state, seat)?, cost: LETTER_HINT_COST }])
        }
        Command::WordHint {} => {
            let round = word_hint(state, seat)?;
            let revealed = Event::WordRevealed { cost: WORD_HINT_COST };
            Ok(close(state, round, revealed, WordResult::Solved, context))
        }
        Command::Finish {} if state.is_training() => Ok(leave(state, seat)),
        Command::Finish {} => Err(Refusal::NotATraining),
    }
}

fn own_word(state: &State, seat: Seat) -> Result<&Round, Refusal> {
    state.in_play().filter(|round| round.seat == seat).ok_or(Refusal::NotYourTurn)
}

/// The position that a letter hint would reveal: the leftmost unknown one, unless it is the last.
pub fn letter_hint(state: &State, seat: Seat) -> Result<usize, Refusal> {
    let round = own_word(state, seat)?;
    if round.letter_hint.is_some() {
        return Err(Refusal::LetterHintUsed);
    }
    let mut unknown = round.unknown_positions();
    unknown.next().filter(|_| unknown.next().is_some()).ok_or(Refusal::TooFewUnknownLetters)
}

/// The word that a word hint would reveal.
pub fn word_hint(state: &State, seat: Seat) -> Result<&Round, Refusal> {
    let round = own_word(state, seat)?;
    if state.player(seat).had_word_hint { Err(Refusal::WordHintUsed) } else { Ok(round) }
}

fn guess(state: &State, round: &Round, text: &str, context: &mut Context) -> Result<Vec<Event>, Refusal> {
    let expected = round.answer.length();
    let guess = match text.parse::<Word>() {
        Ok(word) if word.length() == expected => word,
        Ok(word) => return Err(Refusal::WrongLength { expected, found: word.length() }),
        Err(NotAWord::Length(found)) => return Err(Refusal::WrongLength { expected, found }),
        Err(NotAWord::Character(_)) => return Err(Refusal::NotLetters),
    };
    let guessed = Event::Guessed(guess, Marks::of(guess, round.answer));
    Ok(if guess == round.answer {
        close(state, round, guessed, WordResult::Solved, context)
    } else {
        fail_attempt(state, round, guessed, context)
    })
}

pub fn time_out(state: &State, context: &mut Context) -> Vec<Event> {
    match state.in_play() {
        Some(round) if state.player(round.seat).timeouts_in_a_row + 1 >= TIMEOUTS_THAT_LOSE => {
            vec![Event::TimedOut, ABANDONED, lost_by(round.seat, Ending::TimedOut)]
        }
        Some(round) => fail_attempt(state, round, Event::TimedOut, context),
        None => Vec::new(),
    }
}

/// Leaving ends a training, and loses a versus match whatever the score.
pub fn leave(state: &State, seat: Seat) -> Vec<Event> {
    let ended = if state.is_training() {
        Event::Ended(Ending::Completed, Vec::new())
    } else {
        lost_by(seat, Ending::Resigned)
    };
    vec![Event::Left(seat), ABANDONED, ended]
}

fn lost_by(loser: Seat, ending: Ending) -> Event {
    Event::Ended(ending, verdicts(if loser == 0 { Ordering::Less } else { Ordering::Greater }))
}

fn verdicts(first_against_second: Ordering) -> Vec<Verdict> {
    match first_against_second {
        Ordering::Greater => vec![Verdict::Won, Verdict::Lost],
        Ordering::Equal => vec![Verdict::Drawn, Verdict::Drawn],
        Ordering::Less => vec![Verdict::Lost, Verdict::Won],
    }
}

fn fail_attempt(state: &State, round: &Round, attempt: Event, context: &mut Context) -> Vec<Event> {
    if round.attempts.len() + 1 < POINTS.len() {
        [attempt].into_iter().chain(restart_clock(state, context)).collect()
    } else {
        close(state, round, attempt, WordResult::Missed, context)
    }
}

/// Closes the word at the attempt being made. Then the turn passes, or the match is complete.
fn close(
    state: &State,
    round: &Round,
    cause: Event,
    result: WordResult,
    context: &mut Context,
) -> Vec<Event> {
    let earned = POINTS.get(round.attempts.len()).filter(|_| result == WordResult::Solved);
    let mut events = vec![cause, Event::Closed { result, points: earned.copied().unwrap_or(0) }];
    if state.is_training() || round.number < 2 * u32::from(state.opening.options.words.get()) {
        events.extend(deal(state, (round.seat + 1) % state.seats(), context));
    } else {
        let mut closed = state.clone();
        events.iter().for_each(|event| closed.evolve(event));
        events.push(Event::Ended(
            Ending::Completed,
            verdicts(closed.player(0).score.cmp(&closed.player(1).score)),
        ));
    }
    events
}

/// No word comes twice until the list is used up, and even then not twice in a row.
pub fn deal(state: &State, seat: Seat, context: &mut Context) -> Vec<Event> {
    let list = context.settings.words_in_use();
    let used_up = state.dealt.len() >= list.len();
    let previous = state.words.back().map(|round| round.answer).filter(|_| list.len() > 1);
    let is_fresh = |word: &Word| if used_up { Some(*word) != previous } else { !state.dealt.contains(word) };
    let answer = std::iter::from_fn(|| list.choose(&mut context.rng).copied()).find(is_fresh);

    let dealt = answer.map(|answer| Event::Dealt { seat, answer });
    [used_up.then_some(Event::ListUsedUp), dealt, restart_clock(state, context)]
        .into_iter()
        .flatten()
        .collect()
}

fn restart_clock(state: &State, context: &Context) -> Option<Event> {
    let seconds = state.opening.clock?.get();
    Some(Event::ClockSet(context.now + Duration::from_secs(seconds.into())))
}
