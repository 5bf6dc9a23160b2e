//! The server at a glance.

use std::{collections::VecDeque, time::Duration};

use bytesize::ByteSize;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, vertical},
    style::Color,
    text::Line,
    widgets::{RenderDirection, Sparkline, Widget},
};
use recreo_openapi::Stats;
use recreo_tui_kit::{
    Cx, Keys, Screen, format,
    messages::named,
    net::Remote,
    theme,
    widgets::{Column, facts, framed},
};

/// As many readings as the widest terminal has columns.
const HISTORY: usize = 500;

/// It reads the server's figures every second, in sight or not, and so notices when the server goes.
pub struct Overview {
    stats: Remote<Stats>,
    /// Newest first.
    history: VecDeque<Rates>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Rates {
    commands_a_second: f64,
    latency_ms: f64,
}

impl Rates {
    /// None across a restart, when the totals begin again.
    fn between(before: &Stats, after: &Stats) -> Option<Self> {
        let rise = |total: fn(&Stats) -> u64| Some(total(after).checked_sub(total(before))? as f64);
        Some(Self {
            commands_a_second: rise(|stats| stats.commands_total)? * 1e3
                / rise(|stats| stats.uptime_ms)?.max(1.0),
            latency_ms: rise(|stats| stats.request_micros_total)?
                / 1e3
                / rise(|stats| stats.requests_total)?.max(1.0),
        })
    }
}

impl Overview {
    pub fn new() -> Self {
        let stats = Remote::new(async |client| client.stats().await).every(Duration::from_secs(1));
        Self { stats, history: VecDeque::new() }
    }

    fn draw_chart(
        &self,
        (title, decimals, colour): (&str, usize, Color),
        figure: fn(&Rates) -> f64,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let shown = Vec::from_iter(self.history.iter().map(figure).take(area.width.saturating_sub(4).into()));
        let (now, peak) = (shown.first().copied().unwrap_or(0.0), shown.iter().copied().fold(0.0, f64::max));
        let figures =
            Line::styled(format!(" now {now:.decimals$} · peak {peak:.decimals$} "), colour).right_aligned();
        Sparkline::default()
            .block(theme::panel(title).title(figures))
            .data(shown.iter().map(|figure| (figure * 1e3) as u64))
            .direction(RenderDirection::RightToLeft)
            .style(colour)
            .render(area, buffer);
    }
}

impl Screen for Overview {
    fn title(&self) -> String {
        "Overview".into()
    }

    fn update(&mut self, cx: &mut Cx) {
        let before = self.stats.get().cloned();
        if let Some(rates) = self.stats.update(cx).and_then(|after| Rates::between(&before?, after)) {
            self.history.push_front(rates);
            self.history.truncate(HISTORY);
        }
    }

    fn update_unseen(&mut self, cx: &mut Cx) {
        self.update(cx);
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if keys.on('s', "Sign out") {
            cx.sign_out();
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let Some(stats) = self.stats.shown(area, buffer) else { return };
        let [top, commands, latency] = area.layout(&vertical![==7, *=1, *=1]);
        let [server, matches] = top.layout(&horizontal![*=1, *=1]);
        let figures = [
            ("Players", stats.players.to_string()),
            ("Administrators", stats.admins.to_string()),
            ("Storage", ByteSize(stats.storage_bytes).to_string()),
            ("Up for", format::clock(Duration::from_millis(stats.uptime_ms))),
            ("Version", stats.version.clone()),
        ];
        facts(
            figures.map(|(name, value)| (name.to_owned(), value)),
            framed(theme::panel("Server"), server, buffer),
            buffer,
        );

        let columns = [Column::wide("Game"), Column::number("In play", 8), Column::number("Waiting", 8)];
        let rows = stats.games.iter().map(|game| {
            [named("game", game.game), game.playing.to_string(), game.waiting.to_string()].map(Line::from)
        });
        Column::table(columns, rows).block(theme::panel("Matches")).render(matches, buffer);

        self.draw_chart(
            ("Commands a second", 0, Color::Cyan),
            |rates| rates.commands_a_second,
            commands,
            buffer,
        );
        self.draw_chart(("Mean latency, ms", 2, Color::Magenta), |rates| rates.latency_ms, latency, buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(uptime_ms: u64, commands_total: u64, requests_total: u64, request_micros_total: u64) -> Stats {
        let (version, games) = Default::default();
        Stats {
            version,
            uptime_ms,
            players: 0,
            admins: 0,
            games,
            storage_bytes: 0,
            commands_total,
            requests_total,
            request_micros_total,
        }
    }

    #[test]
    fn rates_come_from_two_readings_and_none_spans_a_restart() {
        let (first, second) = (reading(1000, 10, 20, 5000), reading(3000, 110, 70, 30_000));
        assert_eq!(Rates::between(&first, &second), Some(Rates { commands_a_second: 50.0, latency_ms: 0.5 }));
        assert_eq!(Rates::between(&second, &first), None);
    }
}
