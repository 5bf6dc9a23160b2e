//! The score sheet: each play session's totals, and under them its duels.

use ratatui::{buffer::Buffer, layout::Rect, text::Line};
use recreo_openapi::{
    Page, PageQuery,
    games::{
        Time,
        duel::{Figures, Session, SheetLine},
    },
};
use recreo_tui_kit::{Cx, Keys, Screen, messages::named, net::Paged, t, theme, widgets::Column};

use crate::games::duel::figures::{ACCURACY, ACTIONS, KILLS, POINTS, REACTION, TIME_TO_KILL};

/// A session brings up to 200 rows.
const SESSIONS_A_PAGE: usize = 10;

#[derive(PartialEq)]
enum Row {
    Session(Time, Figures),
    Duel(SheetLine),
}

pub struct Sheet(Paged<Row>);

impl Sheet {
    pub fn new() -> Self {
        Self(Paged::new(Row::eq, async |client, query| {
            let page = client.duel_sessions(&PageQuery { limit: Some(SESSIONS_A_PAGE), ..query }).await?;
            let rows = |Session { started_at, totals, duels, .. }| {
                [Row::Session(started_at, totals)].into_iter().chain(duels.into_iter().map(Row::Duel))
            };
            Ok(Page { items: page.items.into_iter().flat_map(rows).collect(), next: page.next })
        }))
    }
}

fn cells(row: &Row, cx: &Cx) -> [Line<'static>; 7] {
    let (name, figures, style) = match row {
        Row::Session(started_at, totals) => (cx.moment(*started_at), totals, theme::ACCENT),
        Row::Duel(duel) => {
            let (sign, style) = if duel.counted { (' ', theme::PLAIN) } else { ('*', theme::MUTED) };
            (
                format!("{sign}{} {}", named("verdict", duel.verdict), named("difficulty", duel.difficulty)),
                &duel.figures,
                style,
            )
        }
    };
    let [points, kills, time, actions, accuracy, reaction] =
        [POINTS, KILLS, TIME_TO_KILL, ACTIONS, ACCURACY, REACTION].map(|figure| figure.text(figures));
    [name, points, kills, time, actions, accuracy, reaction].map(|text| Line::styled(text, style))
}

impl Screen for Sheet {
    fn title(&self) -> String {
        t!("duel.sheet")
    }

    fn update(&mut self, cx: &mut Cx) {
        self.0.update(cx);
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Cx) {
        self.0.keys(keys);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, cx: &Cx) {
        let names =
            [POINTS.name(), KILLS.name(), t!("duel.figure.actions"), ACCURACY.name(), REACTION.name()];
        let [points, kills, actions, accuracy, reaction] = names.map(|name| Column::number(name, 5));
        let columns = [
            Column::wide(t!("tui.session")),
            points,
            kills,
            Column::number(t!("duel.figure.time"), 6),
            actions,
            accuracy,
            reaction,
        ];
        let block = theme::panel(self.title())
            .title_bottom(Line::styled(format!(" {} ", t!("tui.sheet_note")), theme::MUTED));
        self.0.draw((block, &t!("duel.progress.empty")), columns, |row| cells(row, cx), area, buffer);
    }
}
