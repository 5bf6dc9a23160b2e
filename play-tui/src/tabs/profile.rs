//! The player's figures in Lingo, their records in the race, and their password.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    macros::vertical,
    text::Line,
    widgets::Widget,
};
use recreo_openapi::games::race::{Difficulty, Records};
use recreo_tui_kit::{
    Cx, Keys, Screen,
    format::or_dash,
    messages::named,
    net::Remote,
    screens::tally,
    t, theme,
    widgets::{Column, Dialog, Field, Form, Objection, Outcome, facts, framed},
};
use strum::VariantArray;

use super::account_key;

pub struct Profile(Remote<(recreo_openapi::Profile, Records)>);

impl Profile {
    pub fn of(name: String) -> Self {
        Self(Remote::new(async move |client| tokio::try_join!(client.profile(&name), client.race_records())))
    }
}

fn change_password() -> Dialog<()> {
    let form = Form::new([
        Field::secret("current_password", t!("account.current_password")),
        Field::secret("new_password", t!("account.new_password")),
        Field::secret("again", t!("account.repeat_password")),
    ]);
    Dialog::new(t!("account.change_password"), form, t!("tui.do.change"), |form, cx| {
        let [current, new, again] =
            ["current_password", "new_password", "again"].map(|name| form.text(name).to_owned());
        if new != again {
            return Err(Objection::to("again", t!("account.passwords_differ")));
        }
        Ok(Outcome::Sent(
            cx.link.send(async move |client| client.change_password(&current, &new).await.map(drop)),
        ))
    })
    .then(|(), cx| cx.tell(t!("account.password_changed")))
}

impl Screen for Profile {
    fn title(&self) -> String {
        t!("profile.title")
    }

    fn update(&mut self, cx: &mut Cx) {
        self.0.update(cx);
    }

    fn resume(&mut self, _: &mut Cx) {
        self.0.refresh();
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if keys.on('p', t!("account.change_password")) {
            cx.open(change_password());
        }
        account_key(keys, cx);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let Some((profile, records)) = self.0.shown(area, buffer) else { return };
        let area = area.centered(Constraint::Max(76), Constraint::Max(17));
        let [name, lingo, race] = area.layout(&vertical![==2, ==7, ==7]);
        Line::styled(&profile.username, theme::ACCENT).centered().render(name, buffer);
        let figures = [(t!("ranking.rank"), or_dash(profile.rank))].into_iter().chain(tally(profile.lingo));
        facts(figures, framed(theme::panel(t!("game.lingo")), lingo, buffer), buffer);

        let columns = [
            Column::wide(t!("difficulty.title")),
            Column::number(t!("race.best_score"), 8),
            Column::number(t!("race.runs"), 8),
            Column::number(t!("race.best_first_run"), 8),
        ];
        let rows = Difficulty::VARIANTS
            .iter()
            .zip([records.easy, records.normal, records.hard, records.impossible])
            .map(|(difficulty, record)| {
                [
                    named("difficulty", difficulty),
                    or_dash(record.map(|record| record.best_score)),
                    or_dash(record.map(|record| record.runs)),
                    or_dash(record.map(|record| record.best_first_run_score)),
                ]
                .map(Line::from)
            });
        Column::table(columns, rows)
            .block(theme::panel(format!("{} · {}", t!("game.race"), t!("race.records"))))
            .render(race, buffer);
    }
}
