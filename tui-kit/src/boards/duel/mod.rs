//! The duel's arena, and the fighters' health beside it.

mod arena;

use std::time::Duration;

pub use arena::Arena;
use itertools::Itertools;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{line, vertical},
    style::Style,
    text::{Line, Span, Text},
    widgets::Widget,
};
use recreo_openapi::games::duel::{Attack, Duel, FighterView, Frame, Notice, Rules, View};

use super::{Board, Scene};
use crate::{
    format,
    messages::named,
    t, theme,
    widgets::{bar, framed},
};

/// For how many ticks a blow or a spell stays in sight.
pub const AFTERGLOW: u32 = 4;

impl Scene<'_, Duel> {
    pub fn name(&self, id: u8) -> String {
        let Some(fighter) = self.view.fighters.get(usize::from(id)) else { return String::new() };
        match (fighter.kind, fighter.seat.and_then(|seat| self.summary.players.get(seat))) {
            (Some(kind), _) => format!("{} {id}", named("duel.kind", kind)),
            (None, name) => name.map(|name| format::player(name)).unwrap_or_default(),
        }
    }

    /// One who only watches is on the creator's side.
    fn is_friend(&self, fighter: &FighterView) -> bool {
        fighter.team == self.view.me().map_or(0, |me| me.team)
    }

    /// What stands for a fighter: `@` for oneself, and otherwise an initial, in capitals for a foe.
    fn token(&self, fighter: &FighterView) -> (String, Style) {
        let initial =
            self.name(fighter.id).chars().next().filter(|&initial| initial < '\u{500}').unwrap_or('P');
        if self.view.you == Some(fighter.id) {
            ("@".to_owned(), theme::SELECTED)
        } else if self.is_friend(fighter) {
            (initial.to_lowercase().take(1).collect(), theme::filled(theme::BLUE))
        } else {
            (initial.to_uppercase().take(1).collect(), theme::filled(theme::RED))
        }
    }

    /// Draws the fighters' health in at most `rows` rows, the living first, and gives the room below.
    pub fn draw_fighters(&self, rows: u16, area: Rect, buffer: &mut Buffer) -> Rect {
        let rows = rows.min(self.view.fighters.len() as u16);
        let [list, rest] = area.layout(&vertical![==rows + 2, *=1]);
        let title = match self.view.series {
            Some(series) => format!("{} {}/{}", t!("duel.figure.kills"), series.killed, series.total),
            None => t!("duel.mode.teams"),
        };
        let inside = framed(theme::panel(title), list, buffer);
        let fighters =
            self.view.fighters.iter().sorted_by_key(|fighter| (!self.is_friend(fighter), fighter.hp == 0));
        Text::from_iter(fighters.map(|fighter| self.health(fighter, inside.width))).render(inside, buffer);
        rest
    }

    fn health(&self, fighter: &FighterView, width: u16) -> Line<'static> {
        let (token, style) = self.token(fighter);
        let colour = if self.is_friend(fighter) { theme::GOOD } else { theme::BAD };
        let [full, rest] = bar(fighter.hp.into(), fighter.max_hp.into(), width.saturating_sub(19), colour);
        let name = Span::styled(
            format!(" {:<11.11}", self.name(fighter.id)),
            if fighter.hp > 0 { theme::PLAIN } else { theme::MUTED },
        );
        let token = if fighter.hp > 0 {
            Span::styled(format!(" {token} "), style)
        } else {
            Span::styled(" † ", theme::MUTED)
        };
        line![token, name, full, rest, format!("{:>4}", fighter.hp)]
    }
}

impl Board for Duel {
    const STEP: Duration = Duration::from_millis(Rules::CURRENT.tick_ms as u64);
    const LEAP: u64 = 100;

    fn draw(scene: &Scene<Self>, _: &mut usize, area: Rect, buffer: &mut Buffer) -> Rect {
        let (arena, side) = Arena::fit(&scene.view.rules, area);
        arena.draw(scene, None, buffer);
        scene.draw_fighters(side.height / 3, side, buffer)
    }

    fn narrate(event: &Notice, scene: &Scene<Self>) -> Option<Line<'static>> {
        let tell = |key: &str, fighter, style| Line::styled(t!(key, name = scene.name(fighter)), style);
        Some(match *event {
            Notice::Hit { fighter, attack, target, .. } => {
                let key = if attack == Attack::Blow { "tui.event.hit" } else { "tui.event.blasted" };
                t!(key, name = scene.name(fighter), target = scene.name(target)).into()
            }
            Notice::Missed { fighter, .. } => tell("tui.event.missed", fighter, theme::MUTED),
            Notice::Healed { fighter, .. } => tell("tui.event.healed", fighter, theme::GOOD),
            Notice::Died { fighter } => tell("tui.event.died", fighter, theme::BAD),
            Notice::Revived { fighter } => tell("tui.event.revived", fighter, theme::GOOD),
            Notice::Entered { fighter, .. } => tell("tui.event.entered", fighter, theme::NOTABLE),
            Notice::Left { fighter } => tell("tui.event.left", fighter, theme::NOTABLE),
            Notice::Scored { kill, .. } => points(kill.points),
            Notice::Penalised { points: penalty, .. } => points(-penalty),
            Notice::Paused {} => Line::styled(t!("duel.paused"), theme::MUTED),
            Notice::Ended { ending, .. } => Line::styled(named("duel.ending", ending), theme::STRONG),
            _ => return None,
        })
    }

    fn stamp(step: u64) -> String {
        let time = Self::STEP.saturating_mul(step as u32);
        format!("{}.{:02}", format::clock(time), time.subsec_millis() / 10)
    }

    fn advance(view: &mut View, frame: Frame) -> Vec<Notice> {
        view.apply(&frame);
        frame.events
    }

    fn step_of(view: &View) -> Option<u64> {
        Some(view.tick.into())
    }
}

fn points(points: i32) -> Line<'static> {
    Line::styled(t!("lingo.points", count = format!("{points:+}")), theme::ACCENT)
}
