//! What is said around and over the arena.

use itertools::Itertools;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line, vertical},
    style::Style,
    text::{Line, Span, Text},
    widgets::Widget,
};
use recreo_openapi::games::{
    Verdict,
    duel::{Duel, FighterView, View},
};
use recreo_tui_kit::{
    boards::Scene,
    format,
    messages::named,
    t, theme,
    widgets::{Column, bar, facts, framed, popup},
};

use super::figures::{self, Figure};
use crate::games::{Seat, acclaim, own_verdict};

/// What keeps the player from fighting, if anything does.
pub fn banner(seat: &Seat<Duel>, is_away: bool) -> Option<(String, Style)> {
    let (view, seconds) = (seat.view, |ticks: u32| seat.view.rules.millis(ticks).div_ceil(1000));
    if is_away || view.paused {
        return Some((t!("duel.paused"), theme::filled(theme::YELLOW)));
    }
    if view.countdown > 0 {
        return Some((format!("{} {}", t!("duel.ready"), seconds(view.countdown.into())), theme::SELECTED));
    }
    let me = view.me().filter(|me| me.hp == 0)?;
    let offer = me.revive_by.zip(seat.info).map(|(last, info)| {
        t!("tui.revive", seconds = seconds(last.saturating_sub(view.tick)), penalty = info.revive_penalty)
    });
    Some((offer.unwrap_or_else(|| t!("duel.down")), theme::filled(theme::RED)))
}

pub fn draw_side(scene: &Scene<Duel>, area: Rect, buffer: &mut Buffer) {
    let [actions, rest] = area.layout(&vertical![==5, *=1]);
    let rest = scene.draw_fighters(rest.height - 2, rest, buffer);
    let Some(me) = scene.view.me() else { return };
    let inside = framed(theme::panel(t!("duel.figure.actions")), actions, buffer);
    Text::from_iter(readiness(me, scene.view, inside.width)).render(inside, buffer);

    let legend = [
        (" @ ", theme::SELECTED, t!("match.you")),
        ("[ ]", theme::STRONG.fg(theme::VIOLET), t!("tui.legend.aim")),
        (" · ", theme::MUTED, t!("tui.legend.range")),
        ("!! ", theme::filled(theme::YELLOW), t!("tui.legend.wind_up")),
    ];
    if usize::from(rest.height) >= legend.len() + 2 {
        let lines = legend.map(|(sign, style, meaning)| {
            line![Span::styled(sign, style), Span::styled(format!(" {meaning}"), theme::MUTED)]
        });
        Text::from_iter(lines).render(framed(theme::panel(""), rest, buffer), buffer);
    }
}

/// Each action's key, and how much of its interval has passed.
fn readiness(me: &FighterView, view: &View, width: u16) -> [Line<'static>; 3] {
    let (every, spell) =
        (view.rules.intervals, if me.charged { "duel.action.cast" } else { "duel.action.charge" });
    [
        (t!("duel.key.space"), "duel.action.hit", me.ready.hit, every.hit, theme::GOOD),
        ("U".to_owned(), "duel.action.potion", me.ready.potion, every.potion, theme::GOOD),
        (
            format!("H {}", t!("duel.key.click")),
            spell,
            me.ready.cast,
            every.cast,
            if me.charged { theme::VIOLET.into() } else { theme::GOOD },
        ),
    ]
    .map(|(key, name, ready, interval, style)| {
        let left = ready.saturating_sub(view.tick + 1);
        let [full, rest] = bar(
            interval.saturating_sub(left),
            interval,
            width.saturating_sub(17),
            if left == 0 { style } else { theme::MUTED },
        );
        let label = if name == "duel.action.cast" { theme::filled(theme::VIOLET) } else { theme::PLAIN };
        line![
            Span::styled(format!("{key:<8}"), theme::ACCENT),
            Span::styled(format!("{:<8}", t!(name)), label),
            " ",
            full,
            rest
        ]
    })
}

pub fn draw_result(scene: &Scene<Duel>, area: Rect, buffer: &mut Buffer) {
    let (view, Some(result)) = (scene.view, scene.view.result) else { return };
    let by_team = result
        .winner
        .map(|team| if view.me().is_some_and(|me| me.team == team) { Verdict::Won } else { Verdict::Lost });
    let (verdict, style) = acclaim(own_verdict(scene.summary).or(by_team).unwrap_or(Verdict::Drawn));
    let inside = popup(&t!("game.duel"), (74, 13), area, buffer);
    let [heading, body] = inside.layout(&vertical![==3, *=1]);
    let lines = [
        Line::from(Span::styled(format!("  {verdict}  "), style)),
        named("duel.ending", result.ending).into(),
    ];
    Text::from_iter(lines).centered().render(heading, buffer);

    let Some(summary) = &view.summary else { return };
    let [left, right] = body.layout(&horizontal![==27, *=1].spacing(3));
    let shown =
        figures::OF_A_DUEL.iter().map(|figure: &Figure| (figure.name(), figure.text(&summary.figures)));
    facts(shown.chain(view.seed.map(|seed| (t!("duel.seed"), seed.to_string()))), left, buffer);
    let columns = [
        Column::wide(t!("duel.figure.kills")),
        Column::number(t!("duel.figure.time"), 7),
        Column::number(t!("duel.figure.actions"), 4),
        Column::number(t!("duel.figure.points"), 6),
    ];
    let kills = summary.kills.iter().tail(right.height.saturating_sub(1).into()).map(|kill| {
        [
            scene.name(kill.target),
            format::seconds(view.rules.millis(kill.ticks)),
            kill.actions.to_string(),
            kill.points.to_string(),
        ]
        .map(Line::from)
    });
    Column::table(columns, kills).render(right, buffer);
}
