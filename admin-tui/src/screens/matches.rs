//! Every match, by game, status and player.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line, vertical},
    text::{Line, Span},
    widgets::Widget,
};
use recreo_openapi::{
    MatchFilter, MatchSummary,
    games::{GameKind, Status},
};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Screen, format,
    messages::named,
    net::{Link, Paged},
    screens::Watch,
    theme,
    widgets::{Column, Dialog, Search, next_filter},
    with_game,
};
use strum::VariantArray;

pub struct Matches {
    filter: MatchFilter,
    player: Search,
    list: Paged<MatchSummary>,
}

impl Matches {
    /// Those of one player, or with no name everyone's.
    pub fn of(player: &str) -> Self {
        let filter = MatchFilter { player: named_player(player), ..MatchFilter::default() };
        Self { list: list(filter.clone()), filter, player: Search::of(player) }
    }
}

fn named_player(name: &str) -> Option<String> {
    Some(name.to_owned()).filter(|name| !name.is_empty())
}

pub fn list(filter: MatchFilter) -> Paged<MatchSummary> {
    Paged::new(|a, b| a.id == b.id, async move |client, page| client.matches(&filter, &page).await)
}

/// The keys for a match, in the list and on its own page.
fn actions(summary: &MatchSummary, _: &Link, keys: &mut Keys, cx: &mut Cx) {
    if summary.status.is_open() && keys.on('c', "Cancel match") {
        let (game, id) = (summary.game, summary.id);
        let consequence = format!(
            "{} match {id}, of {}, ends with no result and counts in nobody's figures.",
            named("game", game),
            format::players(summary)
        );
        let cancel = Dialog::confirm("Cancel this match?", consequence, async move |client| {
            client.cancel_match(game, id).await
        });
        cx.open(cancel.then(move |_, cx| cx.tell(format!("Cancelled match {id}."))));
    }
}

impl Screen for Matches {
    fn title(&self) -> String {
        "Matches".into()
    }

    fn update(&mut self, cx: &mut Cx) {
        self.list.update(cx);
    }

    fn resume(&mut self, _: &mut Cx) {
        self.list.refresh();
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        let mut filter = self.filter.clone();
        if let Some(summary) = self.list.selected().filter(|_| !self.player.has_focus()) {
            if keys.on(KeyCode::Enter, "Open") {
                with_game!(summary.game, G => cx.open(Watch::<G>::new(&cx.link, summary.clone(), actions)));
            }
            actions(summary, &cx.link.clone(), keys, cx);
        }
        self.player.keys(keys, "Player");
        filter.player = named_player(self.player.text());
        if keys.on('g', "Game") {
            filter.game = next_filter(filter.game, GameKind::VARIANTS);
        }
        if keys.on('s', "Status") {
            filter.status = next_filter(filter.status, Status::VARIANTS);
        }
        self.list.keys(keys);
        if filter != self.filter {
            self.list.replace(list(filter.clone()));
            self.filter = filter;
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, cx: &Cx) {
        let [filters, table] = area.layout(&vertical![==1, *=1]);
        let [player, others] = filters.layout(&horizontal![*=1, ==34]);
        self.player.draw("A player's whole name", player, buffer);
        let shown = |choice: Option<String>| {
            choice.map_or(Span::raw("All"), |name| Span::styled(name, theme::ACCENT))
        };
        let (game, status) = (self.filter.game, self.filter.status);
        line![
            Span::styled("Game: ", theme::MUTED),
            shown(game.map(|game| named("game", game))),
            Span::styled("  Status: ", theme::MUTED),
            shown(status.map(|status| named("status", status))),
            " "
        ]
        .right_aligned()
        .render(others, buffer);

        let is_wide = area.width >= 110;
        let extra = |title: &str| if is_wide { Column::text(title, 16) } else { Column::text("", 0) };
        let columns = [
            Column::text("Game", 5),
            Column::text("Status", 11),
            Column::wide("Players (★ won)"),
            Column::text("Created", 16),
            extra("Last change"),
            extra("Id"),
        ];
        let cells = |summary: &MatchSummary| {
            [
                named("game", summary.game).into(),
                format::status(summary.status).into(),
                format::players(summary).into(),
                cx.moment(summary.created_at).into(),
                cx.moment(summary.updated_at).into(),
                Line::styled(summary.id.to_string(), theme::MUTED),
            ]
        };
        self.list.draw(
            (theme::panel("Newest first"), "There are no such matches."),
            columns,
            cells,
            table,
            buffer,
        );
    }
}
