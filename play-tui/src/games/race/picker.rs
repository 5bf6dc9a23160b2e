//! The list of Pokémon, which narrows as a name is typed.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, vertical},
    text::Line,
    widgets::Widget,
};
use recreo_openapi::{
    PageQuery,
    games::{
        race::{Command, Pokemon, Race},
        text::sort_key,
    },
};
use recreo_tui_kit::{
    Cx, KeyCode, Keys,
    boards::race::{OBSTACLES, attribute},
    messages::named,
    net::Remote,
    t, theme,
    widgets::{self, Column, Cursor, TextBox, framed},
};

use crate::games::Seat;

pub struct Picker {
    roster: Remote<Vec<Pokemon>>,
    search: TextBox,
    found: Vec<Pokemon>,
    cursor: Cursor,
}

impl Picker {
    pub fn new(seat: &Seat<Race>) -> Self {
        let (client, id, rival) =
            (seat.link.client().clone(), seat.whole.id, seat.view.rival.pokemon.clone());
        let roster = Remote::new(async move |_| {
            let (mut roster, mut next) = (Vec::new(), Some(PageQuery::first(PageQuery::MAX_LIMIT)));
            while let Some(query) = next {
                let page = client.pokemon(Some(id), &query).await?;
                next = query.after(&page);
                roster.extend(page.items.into_iter().filter(|pokemon| *pokemon != rival));
            }
            Ok(roster)
        });
        Self { roster, search: TextBox::default(), found: Vec::new(), cursor: Cursor::default() }
    }

    pub fn update(&mut self, cx: &Cx) {
        if self.roster.update(cx).is_some() {
            self.narrow();
        }
    }

    /// Names that begin with what is typed come before those that only contain it.
    fn narrow(&mut self) {
        let wanted = sort_key(self.search.text());
        let roster = self.roster.get().into_iter().flatten();
        self.found = roster.filter(|pokemon| sort_key(&pokemon.name).contains(&wanted)).cloned().collect();
        self.found.sort_by_cached_key(|pokemon| !sort_key(&pokemon.name).starts_with(&wanted));
        self.cursor = Cursor::default();
    }

    /// Whether it is done with.
    pub fn keys(&mut self, seat: &Seat<Race>, keys: &mut Keys) -> bool {
        let selected =
            self.found.get(self.cursor.selected()).filter(|_| keys.on(KeyCode::Enter, t!("tui.do.choose")));
        let is_chosen = selected.is_some_and(|pokemon| seat.send(Command::choose(&pokemon.name)));
        if self.search.keys(keys) {
            self.narrow();
        }
        keys.hint("↑↓", t!("tui.do.scroll"));
        self.cursor.keys(keys, self.found.len());
        keys.on(KeyCode::Esc, t!("action.close")) || is_chosen
    }

    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let [search, list] =
            framed(theme::focused_panel(t!("race.choose")), area, buffer).layout(&vertical![==1, *=1]);
        let [label, text] = search.layout(&horizontal![==22, ==24]);
        Line::styled(format!("  {}", t!("race.search")), theme::ACCENT).render(label, buffer);
        self.search.draw(true, theme::STRONG.underlined(), text, buffer);
        if self.roster.shown(list, buffer).is_none() {
            return;
        }
        let [strength, dexterity, intelligence] =
            OBSTACLES.map(|obstacle| Column::text(named("race", obstacle), 15));
        let cells = |pokemon: &Pokemon| {
            let [strength, dexterity, intelligence] = OBSTACLES.map(|obstacle| attribute(pokemon, obstacle));
            [pokemon.name.clone().into(), strength, dexterity, intelligence]
        };
        self.cursor.draw_table(
            [Column::text("Pokémon", 18), strength, dexterity, intelligence],
            &self.found,
            cells,
            list,
            buffer,
        );
        if self.found.is_empty() {
            widgets::notice(&t!("race.no_matches"), list, buffer);
        }
    }
}
