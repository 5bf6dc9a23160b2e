//! The word in play over its keyboard, and the scores, hints and words beside it.

use std::time::{Duration, SystemTime};

use itertools::Itertools;
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Flex, Layout, Rect},
    macros::{horizontal, line, vertical},
    text::{Line, Span, Text},
    widgets::Widget,
};
use recreo_openapi::games::lingo::{HintOffer, Lingo, Mark, Mode, View, WordView};
use recreo_tui_kit::{
    boards::{TileSize, lingo as tiles},
    format,
    messages::{named, wire_name},
    t, theme,
    widgets::{facts, framed, wrap},
};

use super::{Guessing, is_my_turn, points};
use crate::games::{Seat, acclaim, own_verdict};

const KEYBOARD: [&str; 3] = ["QWERTYUIOP", "ASDFGHJKLÑ", "ZXCVBNM"];
const MARKS_BEST_FIRST: [Mark; 3] = [Mark::Correct, Mark::Present, Mark::Absent];
const HEIGHT: u16 = 21;

pub fn legend() -> [Line<'static>; 3] {
    MARKS_BEST_FIRST
        .map(|mark| line![tiles::small_tile('A', mark), format!(" {}", named("lingo.mark", mark))])
}

pub fn draw(guessing: &Guessing, seat: &Seat<Lingo>, area: Rect, buffer: &mut Buffer) {
    let view = seat.view;
    let lingering =
        guessing.closed.and_then(|(number, _)| view.words.iter().find(|word| word.number == number));
    let Some(word) = lingering.or(view.words.last()) else { return };

    let card = tiles::card_size(view, TileSize::Small);
    let cards = if area.height > HEIGHT + card.height { card.height + 1 } else { 0 };
    let [main, _, earlier] =
        area.centered_vertically(Constraint::Length(HEIGHT + cards)).layout(&vertical![==HEIGHT, <=1, *=1]);
    let [left, right] = main.centered_horizontally(Constraint::Max(96)).layout(&horizontal![*=1, ==36]);
    let [heading, attempts, remark, keyboard] = left.layout(&vertical![==1, ==15, ==2, ==3]);

    headline(word, seat).centered().render(heading, buffer);
    let attempts =
        attempts.centered_horizontally(Constraint::Length(tiles::measure(view, TileSize::Large).width));
    tiles::draw_attempts(view, word, &guessing.typed, TileSize::Large, attempts, buffer);
    Text::from(remarks(guessing, word, seat, remark.width)).centered().render(remark, buffer);
    Text::from_iter(KEYBOARD.map(|row| keyboard_row(row, word))).centered().render(keyboard, buffer);
    draw_side(seat, right, buffer);

    let closed =
        view.words.iter().filter(|other| other.number < word.number).tail((area.width / card.width).into());
    let places = earlier.layout_vec(&Layout::horizontal(vec![card.width; closed.len()]).flex(Flex::Center));
    for (word, place) in closed.zip(places).filter(|_| cards > 0) {
        tiles::draw_card(view, word, TileSize::Small, place, buffer);
    }
}

fn headline(word: &WordView, seat: &Seat<Lingo>) -> Line<'static> {
    let view = seat.view;
    if view.ending.is_some() {
        let total = || format!("{} · {}", t!("lingo.training_over"), points(view.scores.iter().sum()));
        let (text, style) = own_verdict(seat.whole).map_or_else(|| (total(), theme::SELECTED), acclaim);
        return Span::styled(format!("  {text}  "), style).into();
    }
    let number = match view.words_each {
        Some(each) => {
            t!("lingo.word_of", number = word.number, total = usize::from(each.get()) * view.scores.len())
        }
        None => t!("lingo.word", number = word.number),
    };
    let turn = match view.mode {
        Mode::Training => Span::raw(t!("lingo.training")),
        Mode::Versus if word.result.is_some() => Span::raw(word.player.clone()),
        Mode::Versus if is_my_turn(seat) => {
            Span::styled(format!(" {} ", t!("lingo.your_turn")), theme::SELECTED)
        }
        Mode::Versus => Span::styled(t!("lingo.their_turn", name = word.player), theme::NOTABLE),
    };
    line![turn, Span::styled(format!(" · {number}"), theme::MUTED)]
}

fn remarks(guessing: &Guessing, word: &WordView, seat: &Seat<Lingo>, width: u16) -> Vec<Line<'static>> {
    if let Some(complaint) = &guessing.complaint {
        return wrap(complaint, width, theme::BAD);
    }
    let Some(result) = word.result else {
        let prompt = is_my_turn(seat).then(|| t!("lingo.prompt", letters = seat.view.letters));
        return wrap(&prompt.unwrap_or_default(), width, theme::MUTED);
    };
    let key = format!("lingo.result.{}", wire_name(result));
    let outcome =
        format!("{} · {}", t!(key, answer = word.answer.as_deref().unwrap_or_default()), points(word.points));
    let ending = seat
        .view
        .ending
        .filter(|_| seat.view.mode == Mode::Versus)
        .map(|ending| named("lingo.ending", ending));
    [Line::styled(outcome, tiles::sign_of(word.result).1.bold())]
        .into_iter()
        .chain(ending.map(Line::from))
        .collect()
}

/// Each key has the best mark that its letter has had. One that is not in the word is dim and small.
fn keyboard_row(letters: &str, word: &WordView) -> Line<'static> {
    let marks = word
        .attempts
        .iter()
        .flat_map(|attempt| attempt.guess.iter().flat_map(|guess| guess.chars()).zip(attempt.marks.to_vec()));
    let marks = marks.chain(word.known.chars().map(|letter| (letter, Mark::Correct))).collect_vec();
    let keys = letters.chars().map(|letter| {
        match MARKS_BEST_FIRST.into_iter().find(|&mark| marks.contains(&(letter, mark))) {
            Some(Mark::Absent) => Span::styled(format!(" {} ", letter.to_lowercase()), theme::FAINT),
            Some(mark) => tiles::small_tile(letter, mark),
            None => Span::styled(format!(" {letter} "), theme::STRONG),
        }
    });
    Itertools::intersperse(keys, Span::raw(" ")).collect()
}

/// By this computer's clock, which may be wrong, and so never more than a whole attempt's time.
fn time_left(view: &View) -> Option<Duration> {
    let deadline = SystemTime::UNIX_EPOCH + Duration::from_millis(view.deadline?.unix_millis());
    let left = deadline.duration_since(SystemTime::now()).unwrap_or_default();
    Some(left.min(Duration::from_secs(view.clock_seconds?.get().into())))
}

fn draw_side(seat: &Seat<Lingo>, area: Rect, buffer: &mut Buffer) {
    let view = seat.view;
    let mut figures = match view.mode {
        Mode::Training => vec![(t!("tally.points"), view.scores.iter().join(""))],
        Mode::Versus => {
            tiles::scores(seat.whole, view).map(|(name, score)| (name, score.to_string())).collect()
        }
    };
    figures.extend(time_left(view).map(|left| (format!("  {}", t!("lingo.time_left")), format::clock(left))));
    let hints = view.hint_offers.iter().flat_map(|offers| {
        [hint('1', t!("lingo.hint.letter"), &offers.letter), hint('2', t!("lingo.hint.word"), &offers.word)]
    });
    let hints = hints.flatten().collect_vec();
    let hints_height = if hints.is_empty() { 0 } else { hints.len() as u16 + 2 };
    let [score, offers, words] = area.layout(&vertical![==figures.len() as u16 + 2, ==hints_height, *=1]);
    facts(figures, framed(theme::panel(t!("lingo.score")), score, buffer), buffer);
    Text::from(hints).render(framed(theme::panel(t!("tui.hints")), offers, buffer), buffer);

    let inside = framed(theme::panel(t!("lingo.words")), words, buffer);
    for (word, row) in view.words.iter().tail(inside.height.into()).zip(inside.rows()) {
        let player = if view.mode == Mode::Versus { word.player.as_str() } else { "" };
        line![
            Span::styled(format!("{:>2} ", word.number), theme::MUTED),
            tiles::outcome(word),
            format!(" {player}")
        ]
        .render(row, buffer);
        line![format!(" {:+}", word.points)].right_aligned().render(row, buffer);
    }
    if view.words.len() + 4 <= inside.height.into() {
        Text::from_iter(legend()).render(inside.layout::<2>(&vertical![*=1, ==3])[1], buffer);
    }
}

/// A hint with its price, and under it why it is not allowed.
fn hint(key: char, name: String, offer: &HintOffer) -> Vec<Line<'static>> {
    let styles = if offer.refusal.is_some() { [theme::MUTED; 2] } else { [theme::ACCENT, theme::PLAIN] };
    let price = format!(" {name:<18}{:>12}", points(-offer.cost));
    let reason = offer.refusal.iter().flat_map(|code| wrap(&t!(format!("error.{code}")), 30, theme::MUTED));
    let reason = reason.map(|line| Line::styled(format!("  {line}"), theme::MUTED.italic()));
    [line![Span::styled(key.to_string(), styles[0]), Span::styled(price, styles[1])]]
        .into_iter()
        .chain(reason)
        .collect()
}
