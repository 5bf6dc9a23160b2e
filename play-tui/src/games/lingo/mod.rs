//! Playing Lingo.

mod board;
mod challenge;

use std::time::{Duration, Instant};

pub use challenge::challenge;
use itertools::Itertools;
use ratatui::{buffer::Buffer, layout::Rect, text::Line};
use recreo_openapi::{
    MatchOf,
    games::{
        Status,
        lingo::{Command, Info, Lingo, Mode, Setup, View},
    },
};
use recreo_tui_kit::{Cx, KeyCode, Keys, messages::explain, net::News, t};

use super::{Controls, Playable, Seat, paragraphs};

/// How long a closed word stays before the next one takes its place, unless the player starts typing.
const LINGER: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Guessing {
    typed: String,
    /// A guess is on its way: a second Enter must not spend a second attempt.
    is_waiting: bool,
    complaint: Option<String>,
    /// The number of the word that has just closed, and until when it shows.
    closed: Option<(u32, Instant)>,
}

impl Playable for Lingo {
    type Controls = Guessing;

    fn how_to_play(info: &Info) -> Vec<Line<'static>> {
        let goal = [t!("lingo.help.goal").into(), Line::default()]
            .into_iter()
            .chain(board::legend())
            .chain([Line::default()]);
        let rest = paragraphs([
            t!("lingo.help.points", points = info.points.iter().join(", ")),
            t!(
                "lingo.help.hints",
                letter = points(info.letter_hint_cost),
                word = points(info.word_hint_cost)
            ),
            t!("lingo.help.versus"),
        ]);
        goal.chain(rest).collect()
    }

    fn leaving(view: &View) -> [String; 2] {
        match view.mode {
            Mode::Training => [t!("action.finish"), t!("tui.training_finish")],
            Mode::Versus => [t!("action.leave"), t!("match.leave_confirm")],
        }
    }

    fn again(whole: &MatchOf<Self>) -> Option<Setup> {
        let opponent = whole.players.get(1 - whole.your_seat?.min(1)).cloned();
        Some(Setup { mode: whole.state.mode, opponent, clock_seconds: whole.state.clock_seconds })
    }
}

fn points(count: i32) -> String {
    t!(if count.abs() == 1 { "lingo.points.one" } else { "lingo.points" }, count = count)
}

fn is_my_turn(seat: &Seat<Lingo>) -> bool {
    seat.whole.status == Status::Playing
        && seat.view.words.last().map(|word| word.seat) == seat.whole.your_seat
}

impl Guessing {
    fn send(&mut self, command: Command, seat: &Seat<Lingo>) -> bool {
        (self.closed, self.complaint) = (None, None);
        seat.send(command)
    }

    fn type_in(&mut self, letter: char, seat: &Seat<Lingo>) {
        if !is_my_turn(seat) {
            self.complaint = Some(t!("error.not_your_turn"));
        } else if self.typed.chars().count() < seat.view.letters.get().into() {
            self.typed.extend(if letter == ';' { 'Ñ' } else { letter }.to_uppercase().take(1));
            (self.closed, self.complaint) = (None, None);
        }
    }
}

impl Controls<Lingo> for Guessing {
    fn hear(&mut self, news: News<Lingo>, seat: &Seat<Lingo>, cx: &mut Cx) {
        self.is_waiting = false;
        let place = |view: &View| view.words.last().map(|word| (word.number, word.attempts.len()));
        match news {
            News::Refused(error) => self.complaint = Some(explain(&error)),
            News::Replaced(Some(before)) if place(&before.state) != place(seat.view) => {
                let [was, is] = [&before.state, seat.view].map(|view| place(view).map(|(number, _)| number));
                self.closed = was.filter(|_| was != is).map(|number| (number, cx.now + LINGER));
                (self.typed, self.complaint) = Default::default();
            }
            _ => {}
        }
    }

    fn update(&mut self, _: &Seat<Lingo>, cx: &mut Cx) {
        self.closed = self.closed.filter(|&(_, until)| cx.now < until);
    }

    fn keys(&mut self, seat: &Seat<Lingo>, keys: &mut Keys, _: &mut Cx) {
        if seat.whole.status != Status::Playing {
            return;
        }
        if let Some(letter) = keys.typed(|key| key.is_alphabetic() || key == ';') {
            self.type_in(letter, seat);
        }
        if keys.on(
            KeyCode::Enter,
            if self.closed.is_some() { t!("lingo.next_word") } else { t!("tui.do.guess") },
        ) && self.closed.take().is_none()
            && !self.typed.is_empty()
            && !self.is_waiting
        {
            self.is_waiting = self.send(Command::guess(&self.typed), seat);
        }
        if keys.also(KeyCode::Backspace, t!("lingo.erase")) {
            self.typed.pop();
            self.complaint = None;
        }
        keys.hint(";", "Ñ");
        if keys.also('1', t!("lingo.hint.letter")) {
            self.send(Command::LetterHint {}, seat);
        }
        if keys.also('2', t!("lingo.hint.word")) {
            self.send(Command::WordHint {}, seat);
        }
    }

    fn draw(&mut self, seat: &Seat<Lingo>, area: Rect, buffer: &mut Buffer) {
        board::draw(self, seat, area, buffer);
    }
}
