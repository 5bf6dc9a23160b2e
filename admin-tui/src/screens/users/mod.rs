//! The users, and the figures and matches of the selected one.

mod dialogs;
mod import;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line, vertical},
    text::Line,
    widgets::Widget,
};
use recreo_openapi::{MatchFilter, MatchSummary, PageQuery, Profile, Role, User};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Screen, format,
    messages::named,
    net::{Paged, Remote},
    screens::tally,
    theme,
    widgets::{self, Column, Search, facts, framed},
};

use super::matches::Matches;

const LATEST_MATCHES: usize = 30;

type Details = (Profile, Vec<MatchSummary>);

pub struct Users {
    search: Search,
    list: Paged<User>,
    details: Option<(User, Remote<Details>)>,
}

impl Users {
    pub fn new() -> Self {
        Self { search: Search::default(), list: list(String::new()), details: None }
    }

    fn draw_details(&self, area: Rect, buffer: &mut Buffer, cx: &Cx) {
        let [top, bottom] = area.layout(&vertical![==8, *=1]);
        let name = self.details.as_ref().map_or("", |(user, _)| &user.username);
        let top = framed(theme::panel(name), top, buffer);
        let bottom = framed(theme::panel("Latest matches"), bottom, buffer);
        let Some((user, details)) = &self.details else { return };
        let Some((profile, matches)) = details.shown(top, buffer) else { return };

        let figures = [
            ("Added".into(), cx.moment(user.created_at)),
            ("Lingo rank".into(), format::or_dash(profile.rank)),
        ];
        facts(figures.into_iter().chain(tally(profile.lingo)), top, buffer);
        if matches.is_empty() {
            widgets::notice("None yet.", bottom, buffer);
        }
        for (summary, row) in matches.iter().zip(bottom.rows()) {
            line![format!("{:<6}{}", named("game", summary.game), format::players(summary))]
                .render(row, buffer);
            line![" ", format::status(summary.status)].right_aligned().render(row, buffer);
        }
    }
}

fn list(search: String) -> Paged<User> {
    Paged::new(|a, b| a.username == b.username, async move |client, page| client.users(&search, &page).await)
}

fn details(name: String) -> Remote<Details> {
    Remote::new(async move |client| {
        let filter = MatchFilter { player: Some(name.clone()), ..MatchFilter::default() };
        let page = PageQuery::first(LATEST_MATCHES);
        let (profile, matches) = tokio::try_join!(client.profile(&name), client.matches(&filter, &page))?;
        Ok((profile, matches.items))
    })
}

impl Screen for Users {
    fn title(&self) -> String {
        "Users".into()
    }

    fn update(&mut self, cx: &mut Cx) {
        self.list.update(cx);
        if self.list.selected() != self.details.as_ref().map(|(user, _)| user) {
            self.details = self.list.selected().map(|user| (user.clone(), details(user.username.clone())));
        }
        if let Some((_, details)) = &mut self.details {
            details.update(cx);
        }
    }

    fn resume(&mut self, _: &mut Cx) {
        self.list.refresh();
        self.details.iter_mut().for_each(|(_, details)| details.refresh());
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if self.search.keys(keys, "Search") {
            self.list.replace(list(self.search.text().to_owned()));
        }
        if keys.on('a', "Add") {
            cx.open(dialogs::add());
        }
        if keys.on('i', "Import") {
            cx.open(import::choose_file());
        }
        if let Some(user) = self.list.selected() {
            if keys.on('p', "Password") {
                cx.open(dialogs::reset_password(user));
            }
            if keys.on('s', if user.suspended { "Reinstate" } else { "Suspend" }) {
                cx.open(dialogs::toggle_suspension(user));
            }
            if keys.on('r', "Role") {
                cx.open(dialogs::toggle_role(user));
            }
            if keys.on('d', "Remove") {
                cx.open(dialogs::remove(user));
            }
            if keys.also('E', "Remove, and erase the name from all history") {
                cx.open(dialogs::erase(user));
            }
            if keys.on(KeyCode::Enter, "Matches") {
                cx.open(Matches::of(&user.username));
            }
        }
        self.list.keys(keys);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, cx: &Cx) {
        let [search, below] = area.layout(&vertical![==1, *=1]);
        let [table, details] = below.layout(&horizontal![*=4, *=3]);
        self.search.draw("Search by the start of a name", search, buffer);
        self.draw_details(details, buffer, cx);
        let columns = [Column::wide("Username"), Column::text("Role", 6), Column::text("State", 9)];
        let cells = |user: &User| {
            let role = Line::styled(
                user.role.to_string(),
                if user.role == Role::Admin { theme::ACCENT } else { theme::PLAIN },
            );
            let state = if user.suspended {
                Line::styled("suspended", theme::BAD)
            } else {
                Line::styled("active", theme::MUTED)
            };
            [user.username.clone().into(), role, state]
        };
        self.list.draw((theme::panel("Users"), "No name begins like that."), columns, cells, table, buffer);
    }
}
