//! Lingo's ranking, and two players head to head.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line, vertical},
    text::{Line, Text},
    widgets::Widget,
};
use recreo_openapi::{Client, RankingOrder, Result, Standing, games::lingo::Tally};

use crate::{
    Cx, Keys, Screen,
    net::{Paged, Remote},
    t, theme,
    widgets::{self, Column, Dialog, Field, Form, Objection, Outcome, Pager, framed},
};

/// Each of two players' names, and their figures against the other.
type Rivalry = [(String, Tally); 2];

/// Declares what the program lets its user do with the selected player.
type PlayerKeys = Box<dyn Fn(&str, &mut Keys, &mut Cx)>;

pub struct Ranking {
    player_keys: Option<PlayerKeys>,
    order: RankingOrder,
    list: Paged<Standing>,
    /// The player whom the selected one is compared with.
    marked: Option<String>,
    rivalry: Option<([String; 2], Remote<Rivalry>)>,
}

impl Ranking {
    pub fn new(marked: Option<String>) -> Self {
        Self {
            order: RankingOrder::Wins,
            list: list(RankingOrder::Wins),
            marked,
            rivalry: None,
            player_keys: None,
        }
    }

    pub fn with_keys(self, keys: impl Fn(&str, &mut Keys, &mut Cx) + 'static) -> Self {
        Self { player_keys: Some(Box::new(keys)), ..self }
    }

    fn selected(&self) -> Option<String> {
        self.list.selected().map(|standing| standing.username.clone())
    }

    fn draw_rivalry(&self, area: Rect, buffer: &mut Buffer) {
        let inside = framed(theme::panel(t!("tui.head_to_head")), area, buffer);
        match &self.rivalry {
            Some((_, rivalry)) => {
                rivalry.shown(inside, buffer).map(|both| Text::from(table(both))).render(inside, buffer);
            }
            None if self.marked.is_some() => widgets::notice(&t!("tui.head_to_head.select"), inside, buffer),
            None => widgets::notice(&t!("tui.head_to_head.mark"), inside, buffer),
        }
    }
}

fn list(order: RankingOrder) -> Paged<Standing> {
    Paged::new(|a, b| a.username == b.username, async move |client, page| client.ranking(order, &page).await)
}

fn order_name(order: RankingOrder) -> String {
    if order == RankingOrder::Wins { t!("ranking.by_wins") } else { t!("ranking.by_name") }
}

/// A player's figures, each with its name.
pub fn tally(Tally { won, drawn, lost, points }: Tally) -> [(String, String); 4] {
    [
        ("tally.won", won.into()),
        ("tally.drawn", drawn.into()),
        ("tally.lost", lost.into()),
        ("tally.points", points),
    ]
    .map(|(key, figure): (_, i64)| (t!(key), figure.to_string()))
}

async fn rivalry(client: Client, [one, other]: [String; 2]) -> Result<Rivalry> {
    let (one, other) =
        tokio::try_join!(client.head_to_head(&one, &other), client.head_to_head(&other, &one))?;
    Ok([one, other].map(|side| (side.username, side.lingo)))
}

fn table(rivalry: &Rivalry) -> Vec<Line<'static>> {
    let row = |name: &str, cells: [String; 4]| {
        format!("{name:<14.14}{}", cells.map(|cell| format!("{cell:>10}")).concat())
    };
    let heading = Line::styled(row("", tally(Tally::default()).map(|(name, _)| name)), theme::MUTED);
    let rows =
        rivalry.iter().map(|(name, figures)| line![row(name, tally(*figures).map(|(_, figure)| figure))]);
    [heading].into_iter().chain(rows).collect()
}

/// For two players who are far apart in a long list.
fn compare_by_name(one: &str) -> Dialog<Rivalry> {
    let mut form = Form::new([
        Field::text("one", t!("ranking.player"), one),
        Field::text("other", t!("lingo.opponent"), ""),
    ]);
    if !one.is_empty() {
        form.focus_on("other");
    }
    Dialog::new(t!("tui.head_to_head"), form, t!("tui.do.compare"), |form, cx| {
        let name = |field| form.given(field).ok_or_else(|| Objection::to(field, t!("tui.required")));
        let names = [name("one")?, name("other")?];
        Ok(Outcome::Sent(cx.link.read(|client| rivalry(client, names))))
    })
    .then(|rivalry, cx| cx.open(Pager::new(t!("tui.head_to_head"), table(&rivalry))))
}

impl Screen for Ranking {
    fn title(&self) -> String {
        t!("ranking.title")
    }

    fn update(&mut self, cx: &mut Cx) {
        self.list.update(cx);
        let pair =
            self.marked.clone().zip(self.selected()).map(<[_; 2]>::from).filter(|[one, other]| one != other);
        if pair.as_ref() != self.rivalry.as_ref().map(|(names, _)| names) {
            self.rivalry = pair.map(|names| (names.clone(), Remote::new(|client| rivalry(client, names))));
        }
        if let Some((_, rivalry)) = &mut self.rivalry {
            rivalry.update(cx);
        }
    }

    fn resume(&mut self, _: &mut Cx) {
        self.list.refresh();
        self.rivalry = None;
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if let Some((player_keys, player)) = self.player_keys.as_ref().zip(self.selected()) {
            player_keys(&player, keys, cx);
        }
        let other = if self.order == RankingOrder::Wins { RankingOrder::Name } else { RankingOrder::Wins };
        if keys.on('o', order_name(other)) {
            self.order = other;
            self.list.replace(list(other));
        }
        if keys.on(' ', t!("tui.do.mark")) {
            self.marked = self.selected().filter(|name| self.marked.as_ref() != Some(name));
        }
        if keys.on('v', t!("tui.do.compare_by_name")) {
            cx.open(compare_by_name(&self.marked.clone().or(self.selected()).unwrap_or_default()));
        }
        self.list.keys(keys);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let [list, rivalry] = if area.width >= 130 {
            area.layout(&horizontal![*=1, ==60])
        } else {
            area.layout(&vertical![*=1, ==5])
        };
        self.draw_rivalry(Rect { height: 5, ..rivalry }, buffer);
        let [won, drawn, lost, points] = tally(Tally::default()).map(|(name, _)| Column::number(name, 7));
        let columns = [
            Column::number(t!("ranking.rank"), 6),
            Column::wide(t!("ranking.player")),
            won,
            drawn,
            lost,
            points,
        ];
        let cells = |&Standing { rank, ref username, won, drawn, lost, points }: &Standing| {
            let name = if self.marked.as_ref() == Some(username) {
                Line::styled(format!("{username} ◆"), theme::ACCENT)
            } else {
                username.clone().into()
            };
            let [won, drawn, lost, points] =
                tally(Tally { won, drawn, lost, points }).map(|(_, figure)| figure.into());
            [rank.to_string().into(), name, won, drawn, lost, points]
        };
        let block = theme::panel(format!("{} · {}", t!("game.lingo"), order_name(self.order)));
        self.list.draw((block, &t!("ranking.empty")), columns, cells, list, buffer);
    }
}
