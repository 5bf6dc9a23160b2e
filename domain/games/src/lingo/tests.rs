use std::{collections::BTreeSet, time::Duration};

use super::*;
use crate::{
    Perspective, Seating,
    Verdict::{Drawn, Lost, Won},
    scenario::Scenario,
};

const LETTER_HINT: Command = Command::LetterHint {};
const WORD_HINT: Command = Command::WordHint {};
const FINISH: Command = Command::Finish {};
const ANA: Seat = 0;
const BEA: Seat = 1;

fn word(text: &str) -> Word {
    text.parse().unwrap()
}

fn settings(words_each: u8, list: &[&str]) -> Settings {
    let options = Options { words: WordsEach::new(words_each).unwrap(), ..Options::default() };
    Settings::new(options, list.iter().map(|text| word(text))).unwrap()
}

/// Ana's word is `answer`, and every later word is KOALA.
fn given(words_each: u8, clock: Option<ClockSeconds>, answer: &str) -> Scenario<Lingo> {
    let settings = settings(words_each, &["koala"]);
    let opening = Opening { options: settings.options(), clock };
    let dealt = Event::Dealt { seat: ANA, answer: word(answer) };
    Scenario::given(settings, &opening, [dealt].into_iter().chain(clock.map(|_| clock_set(10))))
}

fn given_training(answer: &str) -> Scenario<Lingo> {
    given(1, None, answer)
}

fn given_versus(words_each: u8, answer: &str) -> Scenario<Lingo> {
    given(words_each, Some(ClockSeconds::MIN), answer)
}

fn clock_set(seconds: u64) -> Event {
    Event::ClockSet(Time::from_unix_millis(seconds * 1000))
}

fn closed(result: WordResult, points: i32) -> Event {
    Event::Closed { result, points }
}

fn refused(code: &str) -> Result<Vec<Event>, String> {
    Err(code.to_owned())
}

impl Scenario<Lingo> {
    fn guess(&mut self, seat: Seat, text: &str) -> Vec<Event> {
        self.when(seat, &Command::guess(text)).unwrap()
    }

    fn miss(&mut self, seat: Seat, times: usize) {
        (0..times).for_each(|_| drop(self.guess(seat, "zzzzz")));
    }

    fn seen(&self) -> View {
        self.view(Perspective::Seat(ANA))
    }
}

#[test]
fn a_word_solved_at_attempts_one_to_five_earns_five_to_one_points() {
    for (misses, points) in [(0, 5), (1, 4), (2, 3), (3, 2), (4, 1)] {
        let mut game = given_training("coche");
        game.miss(ANA, misses);
        assert_eq!(game.guess(ANA, " Cóche ")[1], closed(WordResult::Solved, points));
        assert_eq!(game.seen().scores, [points]);
    }
}

#[test]
fn the_fifth_wrong_guess_closes_the_word_shows_it_and_passes_the_turn() {
    let mut game = given_versus(1, "coche");
    game.miss(ANA, 4);
    let events = game.guess(ANA, "calle");
    assert_eq!(events[1], closed(WordResult::Missed, 0));
    assert!(events.contains(&Event::Dealt { seat: BEA, answer: word("koala") }));
    assert_eq!(game.seen().words[0].answer.as_deref(), Some("COCHE"));
    assert_eq!(game.seen().turn.as_deref(), Some("bea"));
}

#[test]
fn a_refused_guess_costs_no_attempt() {
    let mut game = given_versus(1, "coche");
    assert_eq!(game.when(ANA, &Command::guess("casa")), refused("wrong_length"));
    assert_eq!(game.when(ANA, &Command::guess("coches")), refused("wrong_length"));
    assert_eq!(game.when(ANA, &Command::guess("c0che")), refused("not_letters"));
    assert_eq!(game.when(BEA, &Command::guess("coche")), refused("not_your_turn"));
    assert!(game.seen().words[0].attempts.is_empty());
}

#[test]
fn a_letter_hint_reveals_the_leftmost_unknown_letter_once_a_word() {
    let mut game = given_training("coche");
    game.guess(ANA, "zozze");
    assert_eq!(game.when(ANA, &LETTER_HINT), Ok(vec![Event::LetterRevealed { position: 2, cost: 1 }]));
    assert_eq!(game.when(ANA, &LETTER_HINT), refused("letter_hint_used"));

    let view = game.seen();
    assert_eq!((view.words[0].known.as_str(), view.words[0].points, view.scores), ("COC_E", -1, vec![-1]));
    assert_eq!(view.hint_offers.unwrap().letter.refusal.as_deref(), Some("letter_hint_used"));
    assert_eq!(game.guess(ANA, "coche")[1], closed(WordResult::Solved, 4));
    assert!(game.when(ANA, &LETTER_HINT).is_ok());
}

#[test]
fn a_letter_hint_is_refused_with_one_unknown_letter_or_none() {
    let mut game = given_training("coche");
    game.guess(ANA, "zochz");
    assert_eq!(game.when(ANA, &LETTER_HINT), refused("too_few_unknown_letters"));
    game.guess(ANA, "zzzze");
    assert_eq!(game.when(ANA, &LETTER_HINT), refused("too_few_unknown_letters"));
}

#[test]
fn a_word_hint_solves_the_word_at_the_attempt_about_to_be_made() {
    for (misses, points) in [(0, 2), (4, -2)] {
        let mut game = given_training("coche");
        game.miss(ANA, misses);
        game.when(ANA, &WORD_HINT).unwrap();
        assert_eq!(game.seen().words[0].points, points);
        assert_eq!(game.when(ANA, &WORD_HINT), refused("word_hint_used"));
    }
}

#[test]
fn each_player_has_a_word_hint_and_its_cost_counts_on_the_last_word() {
    let mut game = given_versus(1, "coche");
    game.when(ANA, &WORD_HINT).unwrap();
    assert_eq!(game.when(BEA, &WORD_HINT).unwrap()[2], Event::Ended(Ending::Completed, vec![Drawn, Drawn]));
}

#[test]
fn the_higher_total_wins_after_each_player_has_had_their_words() {
    let mut game = given_versus(2, "coche");
    game.miss(ANA, 5);
    game.guess(BEA, "koala");
    game.guess(ANA, "koala");
    game.miss(BEA, 4);
    assert_eq!(game.guess(BEA, "koala")[2], Event::Ended(Ending::Completed, vec![Lost, Won]));

    let mut tally = Tally::default();
    Lingo::credit(&mut tally, &game.state, BEA);
    assert_eq!(tally, Tally { won: 1, drawn: 0, lost: 0, points: 6 });
}

#[test]
fn leaving_loses_whatever_the_score() {
    let mut game = given_versus(2, "coche");
    game.guess(ANA, "coche");
    assert_eq!(game.when(ANA, &FINISH), refused("not_a_training"));
    assert_eq!(
        game.when_resigns(ANA),
        [Event::Left(ANA), closed(WordResult::Abandoned, 0), Event::Ended(Ending::Resigned, vec![Lost, Won])]
    );
}

#[test]
fn each_attempt_gets_a_full_clock_and_a_letter_hint_does_not_restart_it() {
    let mut game = given_versus(1, "coche");
    game.wait(Duration::from_secs(4));
    assert_eq!(game.guess(ANA, "zzzzz")[1], clock_set(14));
    assert_eq!(game.when(ANA, &LETTER_HINT).unwrap().len(), 1);
    assert_eq!(game.when_time_runs_out(), [Event::TimedOut, clock_set(24)]);
    assert_eq!(game.seen().words[0].attempts[1], Attempt::default());
}

#[test]
fn three_timeouts_in_a_row_lose_the_match_even_across_words() {
    let mut game = given_versus(2, "coche");
    game.when_time_runs_out();
    game.when_time_runs_out();
    game.miss(ANA, 1);
    game.when_time_runs_out();
    assert_eq!(game.when_time_runs_out()[1], closed(WordResult::Missed, 0));
    game.guess(BEA, "koala");
    assert_eq!(game.when_time_runs_out()[2], Event::Ended(Ending::TimedOut, vec![Lost, Won]));
    assert_eq!(Lingo::deadline(&game.state), None);
}

#[test]
fn a_training_is_anonymous_goes_on_until_finish_and_keeps_its_latest_words() {
    let start = rules::start(&Setup::training(), Options::default()).unwrap();
    assert_eq!(start.seating, Seating::Anonymous);

    let mut game = given_training("koala");
    (0..30).for_each(|_| drop(game.guess(ANA, "koala")));
    game.when(ANA, &FINISH).unwrap();
    let view = game.seen();
    assert_eq!((view.scores, view.words.len(), view.words[9].number), (vec![150], 10, 31));
    assert_eq!(Lingo::outcome(&game.state), Some(vec![]));
}

#[test]
fn words_do_not_repeat_until_the_list_is_used_up_and_never_twice_in_a_row() {
    let list = ["arbol", "coche", "koala", "sueño"];
    let mut game = Scenario::<Lingo>::begun(settings(1, &list), &Setup::training(), 7);
    let answers: Vec<_> = (0..200)
        .map(|_| {
            let answer = game.view(Perspective::Administrator).words.pop().unwrap().answer.unwrap();
            game.guess(ANA, &answer);
            answer
        })
        .collect();
    assert!(answers.chunks(4).all(|round| BTreeSet::from_iter(round).len() == 4));
    assert!(answers.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn matches_that_differ_only_in_the_answer_look_the_same_to_all_but_an_administrator() {
    let [one, other] = ["coche", "cofre"].map(|answer| {
        let mut game = given_versus(1, answer);
        game.guess(ANA, "calle");
        game.when(ANA, &LETTER_HINT).unwrap();
        game
    });
    for perspective in [Perspective::Seat(ANA), Perspective::Seat(BEA), Perspective::Spectator] {
        assert_eq!(one.view(perspective), other.view(perspective));
    }
    assert_ne!(one.view(Perspective::Administrator), other.view(Perspective::Administrator));
}
