//! Lingo's tiles, and a card for each word.

use itertools::Itertools;
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    macros::{horizontal, line, vertical},
    style::{Color, Style},
    text::{Line, Span},
    widgets::{Padding, Widget},
};
use recreo_openapi::{
    MatchSummary,
    games::lingo::{Hint, Lingo, Mark, Notice, View, WordResult, WordView},
};

use super::{Board, Scene, TileSize, tile::from};
use crate::{format, messages::named, t, theme, widgets::framed};

const NARROWEST_LOG: u16 = 26;

/// A letter with its mark, which shows in brackets as well as in colour.
fn marked(letter: char, mark: Mark) -> (String, Color) {
    match mark {
        Mark::Correct => (format!("[{letter}]"), theme::GREEN),
        Mark::Present => (format!("({letter})"), theme::YELLOW),
        Mark::Absent => (format!(" {letter} "), theme::SLATE),
    }
}

pub fn small_tile(letter: char, mark: Mark) -> Span<'static> {
    let (text, colour) = marked(letter, mark);
    Span::styled(text, theme::filled(colour))
}

/// The room that a word's attempts take.
pub fn measure(view: &View, size: TileSize) -> Size {
    let gaps = u16::from(view.letters.get() - 1) * (pitch(size) - size.width());
    Size::new(u16::from(view.letters.get()) * size.width() + gaps, view.max_attempts as u16 * size.height())
}

fn pitch(size: TileSize) -> u16 {
    size.width() + u16::from(size == TileSize::Large)
}

/// A word's attempts. The one in play has what is `typed` so far, and after it the letters that are known.
pub fn draw_attempts(
    view: &View,
    word: &WordView,
    typed: &str,
    size: TileSize,
    area: Rect,
    buffer: &mut Buffer,
) {
    for (row, column) in (0..view.max_attempts).cartesian_product(0..usize::from(view.letters.get())) {
        let place = from(area, column as u16 * pitch(size), row as u16 * size.height());
        let letter_of = |text: &str| text.chars().nth(column).filter(|&letter| letter != '_');
        match word.attempts.get(row) {
            Some(attempt) => {
                match attempt.guess.as_deref().and_then(letter_of).zip(attempt.marks.get(column)) {
                    Some((letter, &mark)) => {
                        let (text, colour) = marked(letter, mark);
                        size.fill(&text, colour, place, buffer);
                    }
                    None => size.outline("✗", theme::BAD, place, buffer),
                }
            }
            None if row == word.attempts.len() && word.result.is_none() => {
                let (letter, style) = match letter_of(typed) {
                    Some(letter) => (Some(letter), theme::ACCENT),
                    None => (letter_of(&word.known), theme::MUTED),
                };
                size.outline(&letter.map(String::from).unwrap_or_default(), style, place, buffer);
            }
            None if row == word.attempts.len() && word.hints.contains(&Hint::Word) => {
                let letter = word.answer.as_deref().and_then(letter_of).map(String::from);
                size.outline(&letter.unwrap_or_default(), theme::NOTABLE, place, buffer);
            }
            None => size.outline("", theme::FAINT, place, buffer),
        }
    }
}

/// The answer, if it may be seen, and what came of the word.
pub fn outcome(word: &WordView) -> Span<'static> {
    let (sign, style) = sign_of(word.result);
    Span::styled(format!("{sign} {}", word.answer.as_ref().unwrap_or(&word.known)), style)
}

pub fn sign_of(result: Option<WordResult>) -> (char, Style) {
    match result {
        Some(WordResult::Solved) => ('✓', theme::GOOD),
        Some(WordResult::Missed | WordResult::Abandoned) => ('✗', theme::BAD),
        None => ('▸', theme::ACCENT),
    }
}

/// Each player's name and score, marked if it is their turn.
pub fn scores<'a>(summary: &'a MatchSummary, view: &'a View) -> impl Iterator<Item = (String, i32)> {
    let playing = view.words.last().filter(|_| view.turn.is_some()).map(|word| word.seat);
    summary.players.iter().zip(&view.scores).enumerate().map(move |(seat, (name, &score))| {
        (format!("{} {}", if playing == Some(seat) { '▸' } else { ' ' }, format::player(name)), score)
    })
}

pub fn card_size(view: &View, size: TileSize) -> Size {
    let Size { width, height } = measure(view, size);
    Size::new(width + 2 * (1 + pitch(size) - size.width()), height + 4)
}

/// A word with its attempts, answer, hints and points.
pub fn draw_card(view: &View, word: &WordView, size: TileSize, area: Rect, buffer: &mut Buffer) {
    let points = Line::styled(format!(" {:+} ", word.points), theme::STRONG.fg(Color::Reset)).right_aligned();
    let block = theme::panel(format!("{} {}", word.number, format::player(&word.player)))
        .padding(Padding::horizontal(pitch(size) - size.width()))
        .title_bottom(points);
    let [attempts, answer, hints] = framed(block, area, buffer).layout(&vertical![*=1, ==1, ==1]);
    draw_attempts(view, word, "", size, attempts, buffer);
    Line::from(outcome(word)).centered().render(answer, buffer);
    let hinted = match word.hints[..] {
        [] => return,
        [Hint::Letter] => t!("tui.hinted.letter"),
        [Hint::Word] => t!("tui.hinted.word"),
        _ => t!("tui.hinted.both"),
    };
    Line::styled(hinted, theme::NOTABLE).centered().render(hints, buffer);
}

impl Board for Lingo {
    fn draw(scene: &Scene<Self>, back: &mut usize, area: Rect, buffer: &mut Buffer) -> Rect {
        let (view, room) = (scene.view, Size::new(area.width - NARROWEST_LOG, area.height - 1));
        let fit = |size| {
            let card = card_size(view, size);
            (
                size,
                card,
                usize::from(room.width / card.width).max(1),
                usize::from(room.height / card.height).max(1),
            )
        };
        let words =
            view.words_each.map_or(view.words.len(), |each| usize::from(each.get()) * view.scores.len());
        let large = Some(fit(TileSize::Large))
            .filter(|&(.., across, down)| across > 1 && across * down >= words.max(4));
        let (size, card, across, down) = large.unwrap_or_else(|| fit(TileSize::Small));
        let across = across.min(words.div_ceil(down).max(3));

        let [board, log] = area.layout(&horizontal![==across as u16 * card.width, *=1]);
        let hidden_rows = view.words.len().div_ceil(across).saturating_sub(down);
        *back = hidden_rows.min(*back);
        for (index, word) in
            view.words.iter().skip((hidden_rows - *back) * across).take(across * down).enumerate()
        {
            let place =
                from(board, (index % across) as u16 * card.width, 1 + (index / across) as u16 * card.height);
            draw_card(view, word, size, place.resize(card).intersection(board), buffer);
        }
        let scores = scores(scene.summary, view).flat_map(|(name, score)| {
            [Span::raw(format!("{name} ")), Span::styled(format!("{score}  "), theme::ACCENT)]
        });
        Line::from_iter(scores).render(board, buffer);
        if hidden_rows > 0 {
            Line::styled(format!("↑↓ {} ", t!("lingo.words")), theme::MUTED)
                .right_aligned()
                .render(board, buffer);
        }
        log
    }

    fn narrate(event: &Notice, _: &Scene<Self>) -> Option<Line<'static>> {
        Some(match event {
            Notice::WordDealt { player, number } => {
                let word = t!("lingo.word", number = number);
                Line::styled(format!("{word}: {}", format::player(player)), theme::STRONG)
            }
            Notice::Guessed { guess, marks, .. } => Line::from_iter(
                guess.chars().zip(marks.iter()).map(|(letter, &mark)| small_tile(letter, mark)),
            ),
            Notice::TimedOut { .. } => Line::styled(t!("lingo.attempt_lost"), theme::BAD),
            Notice::LetterRevealed { letter, cost, .. } => {
                Line::styled(format!("{} {letter} -{cost}", t!("tui.hinted.letter")), theme::NOTABLE)
            }
            Notice::WordRevealed { cost, .. } => {
                Line::styled(format!("{} -{cost}", t!("tui.hinted.word")), theme::NOTABLE)
            }
            Notice::WordClosed { answer, result, points, .. } => {
                let (sign, style) = sign_of(Some(*result));
                Line::styled(format!("{sign} {answer} {points:+}"), style)
            }
            Notice::Left { player } => line![t!("tui.event.left", name = format::player(player))],
            Notice::Ended { ending } => Line::styled(named("lingo.ending", ending), theme::STRONG),
        })
    }
}
