//! How the player's duels have gone over time. Nobody else can see it.

use itertools::Itertools;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, vertical},
    style::Color,
    symbols::Marker,
    text::Line,
    widgets::{Axis, Chart, Dataset, GraphType, Widget},
};
use recreo_openapi::games::duel::{self, Bests, Figures};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Screen,
    format::{self, or_dash},
    messages::named,
    net::Remote,
    t, theme,
    widgets::{self, Column, facts, framed},
};

use super::sheet::Sheet;
use crate::games::duel::figures::{self, Figure};

const CHARTS: [(Figure, Color); 5] = [
    (figures::POINTS, Color::Cyan),
    (figures::TIME_TO_KILL, Color::Yellow),
    (figures::ACTIONS, Color::Magenta),
    (figures::ACCURACY, Color::Green),
    (figures::REACTION, Color::LightRed),
];

pub struct Progress {
    progress: Remote<duel::Progress>,
    /// Whether a point of a chart is a play session, rather than a duel.
    is_by_session: bool,
}

impl Progress {
    pub fn new() -> Self {
        Self { progress: Remote::new(async |client| client.duel_progress().await), is_by_session: false }
    }
}

fn draw_chart((figure, colour): &(Figure, Color), history: &[Figures], area: Rect, buffer: &mut Buffer) {
    let points = history
        .iter()
        .enumerate()
        .filter_map(|(index, figures)| Some((index as f64, (figure.value)(figures)?)))
        .collect_vec();
    let latest = Line::styled(format!(" {} ", figure.show(points.last().map(|&(_, value)| value))), *colour);
    let inside = framed(theme::panel(figure.name()).title_bottom(latest.right_aligned()), area, buffer);
    let Some((least, most)) = points.iter().map(|&(_, value)| value).minmax().into_option() else { return };
    // A flat line needs some height to be drawn in.
    let bounds = if least < most { [least, most] } else { [least.min(0.0), most.max(1.0)] };
    let line =
        Dataset::default().data(&points).graph_type(GraphType::Line).marker(Marker::Braille).style(*colour);
    let dots = Dataset::default().data(&points).marker(Marker::Dot).style(*colour);
    Chart::new([line].into_iter().chain((points.len() * 3 < inside.width.into()).then_some(dots)).collect())
        .x_axis(Axis::default().bounds([0.0, (history.len() as f64 - 1.0).max(1.0)]))
        .y_axis(
            Axis::default()
                .bounds(bounds)
                .labels(bounds.map(|bound| Line::styled(figure.show(Some(bound)), theme::MUTED)))
                .style(theme::FAINT),
        )
        .render(inside, buffer);
}

fn draw_bests(bests: &[Bests], area: Rect, buffer: &mut Buffer) {
    let [points, kill, accuracy, reaction] = [
        figures::POINTS.name(),
        t!("duel.figure.fastest_kill"),
        figures::ACCURACY.name(),
        figures::REACTION.name(),
    ]
    .map(|name| Column::number(name, 10));
    let rows = bests.iter().map(|bests| {
        [
            named("difficulty", bests.difficulty),
            bests.points.to_string(),
            or_dash(bests.fastest_kill_ms.map(format::seconds)),
            figures::ACCURACY.show(bests.accuracy_percent.map(|percent| percent as f64)),
            figures::REACTION.show(bests.reaction_ms.map(|millis| millis as f64)),
        ]
        .map(Line::from)
    });
    let columns = [Column::wide(t!("difficulty.title")), points, kill, accuracy, reaction];
    Column::table(columns, rows).block(theme::panel(t!("duel.bests"))).render(area, buffer);
}

impl Screen for Progress {
    fn title(&self) -> String {
        t!("duel.figure.duels")
    }

    fn update(&mut self, cx: &mut Cx) {
        self.progress.update(cx);
    }

    fn resume(&mut self, _: &mut Cx) {
        self.progress.refresh();
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if keys.on(KeyCode::Enter, t!("duel.sheet")) {
            cx.open(Sheet::new());
        }
        self.is_by_session ^=
            keys.on('b', if self.is_by_session { t!("tui.by_duel") } else { t!("tui.by_session") });
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let Some(progress) = self.progress.shown(area, buffer) else { return };
        if progress.duels.is_empty() {
            return widgets::notice(&t!("duel.progress.empty"), area, buffer);
        }
        let history = if self.is_by_session {
            progress.sessions.iter().map(|session| session.figures).collect_vec()
        } else {
            progress.duels.iter().map(|duel| duel.figures).collect_vec()
        };
        let [top, middle, bests] = area.layout(&vertical![*=1, *=1, ==progress.bests.len() as u16 + 3]);
        let [[totals, first, second], others] =
            [top, middle].map(|row| row.layout::<3>(&horizontal![*=1, *=1, *=1]));
        let sums = [figures::DUELS, figures::WON, figures::KILLS, figures::DEATHS, figures::POINTS];
        let inside = framed(theme::panel(t!("duel.progress")), totals, buffer);
        facts(sums.map(|figure| (figure.name(), figure.text(&progress.totals))), inside, buffer);
        for (chart, area) in CHARTS.iter().zip([first, second].into_iter().chain(others)) {
            draw_chart(chart, &history, area, buffer);
        }
        draw_bests(&progress.bests, bests, buffer);
    }
}
