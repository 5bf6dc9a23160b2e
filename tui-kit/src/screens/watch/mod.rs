//! Watching a match: as it is played, or at any step of its replay.

mod reel;

use std::time::Instant;

use crossterm::event::KeyCode;
use itertools::Itertools;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line, vertical},
    text::{Line, Span},
    widgets::Widget,
};
use recreo_openapi::MatchSummary;

use self::reel::Reel;
use crate::{
    Cx, Keys, Presence, Screen,
    boards::{Board, Scene, duel::AFTERGLOW},
    format,
    messages::named,
    net::{Following, Link, News},
    t, theme,
    widgets::{self, framed, wrap},
};

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;

/// Declares what else the program lets its user do with the match.
type Actions = fn(&MatchSummary, &Link, &mut Keys, &mut Cx);

pub struct Watch<G: Board> {
    link: Link,
    reel: Reel<G>,
    live: Option<Following<G>>,
    /// None at the latest step, whichever that comes to be.
    position: Option<u64>,
    /// While it plays: when the step in sight began.
    playing: Option<Instant>,
    speed: usize,
    scrolled_back: usize,
    actions: Actions,
}

impl<G: Board> Watch<G> {
    /// It opens on the match as it stands.
    pub fn new(link: &Link, summary: MatchSummary, actions: Actions) -> Self {
        Self {
            link: link.clone(),
            live: summary.status.is_open().then(|| Following::new(link, summary.id)),
            reel: Reel::new(link.clone(), summary),
            position: None,
            playing: None,
            speed: NORMAL_SPEED,
            scrolled_back: 0,
            actions,
        }
    }

    pub fn playing_from_the_start(self, cx: &Cx) -> Self {
        Self { position: Some(0), playing: Some(cx.now), ..self }
    }

    fn summary(&self) -> &MatchSummary {
        self.live
            .as_ref()
            .and_then(|live| live.whole.as_ref())
            .map_or(&self.reel.summary, |whole| &whole.summary)
    }

    fn step(&self) -> u64 {
        self.position.unwrap_or(self.reel.last())
    }

    fn seek(&mut self, step: u64) {
        self.position = Some(step).filter(|&step| step < self.reel.last());
        self.playing = self.playing.filter(|_| self.position.is_some());
        self.scrolled_back = 0;
    }

    fn follow(&mut self) {
        let Some(live) = &mut self.live else { return };
        while let Some(news) = live.news() {
            match (news, &live.whole) {
                (News::Replaced(_), _) => self.reel.grow(),
                (News::Ticked(events), Some(whole)) => {
                    let Some(step) = G::step_of(&whole.state) else { continue };
                    self.reel.record(step, whole.state.clone(), events);
                }
                _ => {}
            }
        }
    }

    /// It waits for frames that have not come, and skips none.
    fn play(&mut self, cx: &mut Cx) {
        let length = G::STEP.div_f64(SPEEDS[self.speed]);
        while let Some(began) = self.playing {
            cx.animate();
            if !self.reel.has(self.step()) {
                self.playing = Some(cx.now);
            }
            if !self.reel.has(self.step()) || cx.now < began + length {
                break;
            }
            self.playing = Some(began + length);
            self.seek(self.step() + 1);
        }
    }

    fn draw_events(&self, scene: &Scene<G>, area: Rect, buffer: &mut Buffer) {
        let inside = framed(theme::panel(t!("tui.events")), area, buffer);
        let margin = G::stamp(self.reel.last()).len() as u16 + 1;
        let told = self.reel.leading_to(self.step()).flat_map(|frame| {
            frame
                .events
                .iter()
                .rev()
                .filter_map(|event| Some((G::stamp(frame.step), G::narrate(event, scene)?)))
        });
        let width = inside.width.saturating_sub(margin);
        let rows = told.flat_map(|(stamp, line)| {
            let lines = if line.width() > width.into() {
                wrap(&line.to_string(), width, line.style)
            } else {
                vec![line]
            };
            [stamp]
                .into_iter()
                .pad_using(lines.len(), |_| String::new())
                .zip(lines)
                .collect_vec()
                .into_iter()
                .rev()
        });
        let rows = rows.take(inside.height.into()).collect_vec();
        for ((stamp, line), row) in rows.into_iter().rev().zip(inside.rows()) {
            let [left, right] = row.layout(&horizontal![==margin, *=1]);
            Line::styled(format!("{stamp} "), theme::MUTED).right_aligned().render(left, buffer);
            line.render(right, buffer);
        }
    }

    fn draw_timeline(&self, area: Rect, buffer: &mut Buffer) {
        let state = match (self.playing, self.position) {
            (Some(_), _) => Span::styled(format!("▶ {}", t!("replay.title")), theme::ACCENT),
            (None, Some(_)) => Span::styled(format!("‖ {}", t!("duel.paused")), theme::NOTABLE),
            (None, None) => format::status(self.summary().status),
        };
        let (step, last) = (self.step(), self.reel.last());
        let place = t!("replay.step", step = G::stamp(step), total = G::stamp(last));
        let [left, middle, right] =
            area.layout(&horizontal![==15, *=1, ==2 * G::stamp(last).len() as u16 + 13]);
        line![" ", state].render(left, buffer);
        let length = u64::from(middle.width.saturating_sub(1));
        let played = (step * length).checked_div(last).unwrap_or(length);
        let ahead = Span::styled("─".repeat((length - played) as usize), theme::FAINT);
        line![Span::styled(format!("{}●", "━".repeat(played as usize)), theme::ACCENT), ahead]
            .render(middle, buffer);
        line![place, Span::styled(format!(" ×{:<5}", SPEEDS[self.speed]), theme::MUTED)]
            .right_aligned()
            .render(right, buffer);
    }
}

impl<G: Board> Screen for Watch<G> {
    fn title(&self) -> String {
        format!("{} · {}", named("game", G::KIND), format::players(self.summary()))
    }

    fn update(&mut self, cx: &mut Cx) {
        self.follow();
        self.play(cx);
        self.reel.update(self.position, cx);
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if keys.on(' ', if self.playing.is_some() { t!("replay.pause") } else { t!("replay.play") }) {
            self.playing = self.playing.xor(Some(cx.now));
            self.seek(self.position.unwrap_or(0));
        }
        let step = self.step();
        keys.hint("←→", t!("tui.do.step"));
        for (key, to) in [(KeyCode::Left, step.saturating_sub(1)), (KeyCode::Right, step + 1)] {
            if keys.pressed(key) {
                self.playing = None;
                self.seek(to);
            }
        }
        keys.hint(", .", t!("tui.do.seek"));
        keys.hint("- +", t!("replay.speed"));
        keys.hint_in_help("0-9", t!("tui.do.seek_to"));
        keys.hint_in_help(format!("{} {}", t!("tui.key.home"), t!("tui.key.end")), t!("tui.do.replay_ends"));
        let tenths = keys.typed(|key| key.is_ascii_digit()).and_then(|digit| digit.to_digit(10));
        let seeks = [
            (KeyCode::Char(','), step.saturating_sub(G::LEAP)),
            (KeyCode::Char('.'), step + G::LEAP),
            (KeyCode::Home, 0),
            (KeyCode::End, u64::MAX),
        ];
        let sought = seeks.into_iter().find(|&(key, _)| keys.pressed(key)).map(|(_, to)| to);
        if let Some(to) = sought.or(tenths.map(|tenths| self.reel.last() * u64::from(tenths) / 10)) {
            self.seek(to);
        }
        let (faster, slower) = (keys.pressed('+') || keys.pressed('='), keys.pressed('-'));
        self.speed = (self.speed + usize::from(faster)).saturating_sub(slower.into()).min(SPEEDS.len() - 1);
        let (up, down) = (keys.pressed(KeyCode::Up), keys.pressed(KeyCode::Down));
        self.scrolled_back = (self.scrolled_back + usize::from(up)).saturating_sub(down.into());
        (self.actions)(self.summary(), &self.link, keys, cx);
    }

    fn presence(&self) -> Presence {
        Presence::Engrossing
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let [board, timeline] = area.layout(&vertical![*=1, ==1]);
        let whole =
            self.live.as_ref().and_then(|live| live.whole.as_ref()).filter(|_| self.position.is_none());
        let Some(view) =
            whole.map(|whole| &whole.state).or(self.reel.nearest(self.step()).map(|frame| &frame.state))
        else {
            return widgets::notice(&self.reel.reading.excuse(), area, buffer);
        };
        let recent = self.reel.leading_to(self.step()).take(AFTERGLOW as usize);
        let events = recent.flat_map(|frame| frame.events.clone()).collect_vec();
        let (scene, mut back) =
            (Scene { summary: self.summary(), view, events: &events }, self.scrolled_back);
        let rest = G::draw(&scene, &mut back, board, buffer);
        self.draw_events(&scene, rest, buffer);
        self.draw_timeline(timeline, buffer);
        self.scrolled_back = back;
    }
}
