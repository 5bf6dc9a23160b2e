//! Playing the race.

mod picker;
mod sprint;

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    macros::{line, vertical},
    text::{Line, Span, Text},
    widgets::{Clear, Widget},
};
use recreo_openapi::{
    MatchOf,
    games::race::{Command, Info, Race, Setup, View},
};
use recreo_tui_kit::{
    Cx, KeyCode, Keys,
    boards::race::{self as board, Lane, OBSTACLES},
    messages::{explain, named},
    net::News,
    t, theme,
    widgets::{framed, wrap},
};

use self::{picker::Picker, sprint::Sprint};
use super::{Controls, Playable, Seat, paragraphs};

#[derive(Default)]
pub struct Building {
    /// The obstacle before which the next goes.
    cursor: usize,
    /// The track's length and the match's version, as they will be once the edits on their way are made.
    length: usize,
    version: u64,
    picker: Option<Picker>,
    sprint: Option<Sprint>,
    /// A run is on its way: a second Enter must not spend a second one.
    is_waiting: bool,
}

impl Playable for Race {
    type Controls = Building;

    fn how_to_play(_: &Info) -> Vec<Line<'static>> {
        paragraphs([t!("race.help.goal"), t!("race.help.time"), t!("race.help.play")])
    }

    fn leaving(_: &View) -> [String; 2] {
        [t!("action.finish"), t!("race.finish_confirm")]
    }

    fn again(whole: &MatchOf<Self>) -> Option<Setup> {
        Some(Setup { difficulty: whole.state.difficulty })
    }
}

impl Building {
    fn edit(&mut self, seat: &Seat<Race>, keys: &mut Keys) {
        let (cursor, length) = (self.cursor, self.length);
        let mut change = |command, cursor, length| {
            if seat.send(command) {
                (self.cursor, self.length, self.version) = (cursor, length, self.version + 1);
            }
        };
        for (obstacle, digit) in OBSTACLES.into_iter().zip('1'..) {
            let initial = board::initial(obstacle).to_ascii_lowercase();
            keys.hint_in_help(
                format!("{initial} {digit}"),
                t!("race.add", obstacle = named("race", obstacle)),
            );
            if keys.pressed(initial) || keys.pressed(digit) {
                change(Command::AddObstacle { obstacle, position: Some(cursor) }, cursor + 1, length + 1);
            }
        }
        if keys.on(KeyCode::Backspace, t!("race.remove")) && cursor > 0 {
            change(Command::RemoveObstacle { position: cursor - 1 }, cursor - 1, length - 1);
        }
        if keys.also(KeyCode::Delete, t!("tui.do.remove_here")) && cursor < length {
            change(Command::RemoveObstacle { position: cursor }, cursor, length - 1);
        }
        if keys.also('c', t!("race.clear")) {
            change(Command::ClearTrack {}, 0, 0);
        }
        keys.hint("←→", t!("tui.do.cursor"));
        let moves = [
            (KeyCode::Left, cursor.saturating_sub(1)),
            (KeyCode::Right, cursor + 1),
            (KeyCode::Home, 0),
            (KeyCode::End, length),
        ];
        if let Some((_, to)) = moves.into_iter().find(|&(key, _)| keys.pressed(key)) {
            self.cursor = to.min(length);
        }
    }
}

/// How the last run went, and what to do next.
fn advice(view: &View, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if let Some(ending) = view.ending {
        lines.push(Span::styled(format!(" {} ", named("race.ending", ending)), theme::SELECTED).into());
        lines
            .extend(view.best_score.map(|best| {
                line![t!("race.best_score"), " ", Span::styled(best.to_string(), theme::ACCENT)]
            }));
        return lines;
    }
    match view.runs.last() {
        Some(run) => {
            let key = if run.time < run.rival_time { "race.too_fast" } else { "race.too_slow" };
            lines.push(Line::styled(t!(key, gap = run.time.abs_diff(run.rival_time)), theme::NOTABLE.bold()));
        }
        None => lines.extend(wrap(&t!("tui.race_goal"), width, theme::PLAIN)),
    }
    lines.push(Line::default());
    lines.extend(OBSTACLES.map(|obstacle| {
        line![board::small_tile(obstacle), " ", t!("race.add", obstacle = named("race", obstacle))]
    }));
    lines
}

impl Controls<Race> for Building {
    fn hear(&mut self, news: News<Race>, seat: &Seat<Race>, cx: &mut Cx) {
        let view = seat.view;
        self.is_waiting = false;
        if seat.whole.version >= self.version || matches!(news, News::Refused(_)) {
            (self.length, self.version) = (view.player.track.len(), seat.whole.version);
            self.cursor = self.cursor.min(self.length);
        }
        match news {
            News::Replaced(None) => {
                self.cursor = self.length;
                self.picker =
                    (view.player.pokemon.is_none() && view.ending.is_none()).then(|| Picker::new(seat));
            }
            News::Replaced(Some(before)) if before.state.runs.len() < view.runs.len() => {
                self.sprint = Sprint::new(before.state, view, cx.now);
            }
            News::Refused(error) => cx.warn(explain(&error)),
            _ => {}
        }
    }

    fn update(&mut self, _: &Seat<Race>, cx: &mut Cx) {
        self.picker.iter_mut().for_each(|picker| picker.update(cx));
        self.sprint.take_if(|sprint| !sprint.advance(cx.now));
        if self.sprint.is_some() {
            cx.animate();
        }
    }

    fn is_busy(&self) -> bool {
        self.sprint.is_some() || self.picker.is_some()
    }

    fn keys(&mut self, seat: &Seat<Race>, keys: &mut Keys, _: &mut Cx) {
        if self.sprint.is_some() {
            self.sprint.take_if(|_| keys.on(' ', t!("action.skip")) || keys.pressed(KeyCode::Enter));
        } else if self.picker.is_some() {
            self.picker.take_if(|picker| picker.keys(seat, keys));
        } else if seat.view.ending.is_none() {
            if keys.on(KeyCode::Enter, t!("race.run")) && !self.is_waiting {
                self.is_waiting = seat.send(Command::Run {});
            }
            self.edit(seat, keys);
            if seat.view.runs.is_empty() && keys.on('p', "Pokémon") {
                self.picker = Some(Picker::new(seat));
            }
        }
    }

    fn draw(&mut self, seat: &Seat<Race>, area: Rect, buffer: &mut Buffer) {
        let area =
            area.centered(Constraint::Max(130), Constraint::Max(if self.picker.is_some() { 40 } else { 26 }));
        let view = self.sprint.as_ref().map_or(seat.view, |sprint| &sprint.view);
        let mut lanes = [Lane::rival(view), Lane::player(t!("match.you"), view)];
        match &self.sprint {
            Some(sprint) => [lanes[0].progress, lanes[1].progress] = sprint.progress().map(Some),
            None => {
                lanes[1].cursor = view.ending.is_none().then_some(self.cursor.min(view.player.track.len()));
            }
        }
        let rest = board::draw(view, lanes, area, buffer);
        if self.sprint.is_none() {
            let inside = framed(
                theme::panel(""),
                Rect { height: rest.height.min(board::RUNS_HEIGHT), ..rest },
                buffer,
            );
            Text::from(advice(view, inside.width)).render(inside, buffer);
        }
        if let Some(picker) = &mut self.picker {
            let lane_height = (rest.y - area.y) / 2;
            let [_, under_the_rival] = area.layout(&vertical![==lane_height, *=1]);
            Clear.render(under_the_rival, buffer);
            picker.draw(under_the_rival, buffer);
        }
    }
}
