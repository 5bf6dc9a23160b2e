//! Challenges as they arrive, and the player's own matches.

use std::{cmp::Reverse, time::Duration};

use ratatui::{buffer::Buffer, layout::Rect, macros::vertical, text::Line, widgets::Widget};
use recreo_openapi::{
    Client, MatchFilter, MatchSummary, Page, PageQuery,
    games::{GameKind, Id, Status, Verdict},
};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Screen, format,
    messages::named,
    net::{Paged, Remote},
    t, theme,
    widgets::{Column, Cursor, Dialog, framed, next_filter},
    with_game,
};
use strum::VariantArray;

use super::account_key;
use crate::{
    games::{Table, is_challenge, own_verdict},
    guests::Guests,
    sharing,
};

pub struct Matches {
    guests: Guests,
    /// None for a guest. It is read in sight or not, so that a challenge is announced anywhere.
    challenges: Option<Remote<Vec<MatchSummary>>>,
    announced: Vec<Id>,
    challenge: Cursor,
    is_on_challenges: bool,
    game: Option<GameKind>,
    mine: Paged<MatchSummary>,
}

impl Matches {
    pub fn new(guests: Guests, cx: &Cx) -> Self {
        let challenges = Remote::new(async |client| {
            let filter = MatchFilter { status: Some(Status::Waiting), ..MatchFilter::default() };
            let mut waiting = client.matches(&filter, &PageQuery::first(100)).await?.items;
            waiting.retain(is_challenge);
            // Oldest first, so that a new one does not move those that the player is choosing from.
            waiting.reverse();
            Ok(waiting)
        });
        Self {
            challenges: cx.user.as_ref().map(|_| challenges.every(Duration::from_secs(2))),
            announced: Vec::new(),
            challenge: Cursor::default(),
            is_on_challenges: true,
            game: None,
            mine: mine(None, guests.clone(), cx),
            guests,
        }
    }

    fn challenges(&self) -> &[MatchSummary] {
        self.challenges.as_ref().and_then(Remote::get).map_or(&[], Vec::as_slice)
    }

    fn selected_challenge(&self) -> Option<&MatchSummary> {
        self.challenges().get(self.challenge.selected()).filter(|_| self.is_on_challenges)
    }

    fn challenge_keys(&self, challenge: &MatchSummary, keys: &mut Keys, cx: &mut Cx) {
        let (game, id) = (challenge.game, challenge.id);
        if keys.on(KeyCode::Enter, t!("action.accept")) {
            with_game!(game, G => Table::<G>::join(id, &self.guests, cx));
        }
        if challenge.your_seat.is_some() && keys.on('x', t!("action.decline")) {
            let decline =
                async move |client: Client| with_game!(game, G => client.leave::<G>(id).await.map(drop));
            cx.open(Dialog::confirm(t!("action.decline"), invitation(challenge), decline));
        }
    }

    fn match_keys(&self, summary: &MatchSummary, keys: &mut Keys, cx: &mut Cx) {
        let link = self.guests.link_to(summary.id, cx);
        if summary.status.is_open() {
            if keys.on(KeyCode::Enter, t!("action.resume")) {
                with_game!(summary.game, G => Table::<G>::resume(summary.id, &self.guests, cx));
            }
        } else if keys.on(KeyCode::Enter, t!("replay.title")) {
            sharing::replay(summary, &link, cx);
        }
        sharing::key(summary, &link, keys, cx);
    }
}

/// The account's matches, with those that this computer remembers among the first page.
fn mine(game: Option<GameKind>, guests: Guests, cx: &Cx) -> Paged<MatchSummary> {
    let player = cx.user.as_ref().map(|user| user.username.clone());
    Paged::new(
        |a, b| a.id == b.id,
        async move |client, query| {
            let mut page = match player {
                Some(_) => client.matches(&MatchFilter { game, status: None, player }, &query).await?,
                // A guest has no list on the server, but should still learn whether it is there.
                None => client.ready().await.map(|_| Page { items: Vec::new(), next: None })?,
            };
            page.items.retain(|summary| !is_challenge(summary));
            if query.cursor.is_none() {
                page.items.extend(
                    guests
                        .summaries()
                        .into_iter()
                        .filter(|summary| game.is_none_or(|game| game == summary.game)),
                );
                page.items.sort_by_key(|summary| Reverse(summary.id));
            }
            Ok(page)
        },
    )
}

fn invitation(challenge: &MatchSummary) -> String {
    let key = if challenge.your_seat.is_some() { "lobby.challenges_you" } else { "lobby.challenges_anyone" };
    format!(
        "{}: {}",
        named("game", challenge.game),
        t!(key, name = challenge.players.first().map_or("", String::as_str))
    )
}

fn cells(summary: &MatchSummary, cx: &Cx) -> [Line<'static>; 4] {
    let state = match own_verdict(summary) {
        Some(verdict @ Verdict::Won) => {
            Line::styled(format!("★ {}", named("verdict", verdict)), theme::ACCENT)
        }
        Some(verdict) => format!("■ {}", named("verdict", verdict)).into(),
        None => format::status(summary.status).into(),
    };
    let who = if summary.seats.len() > 1 {
        format::players(summary).into()
    } else {
        Line::styled(t!("match.solo"), theme::MUTED)
    };
    [named("game", summary.game).into(), state, who, cx.moment(summary.created_at).into()]
}

impl Screen for Matches {
    fn title(&self) -> String {
        match self.challenges().len() {
            0 => t!("tui.tab.matches"),
            count => format!("{} ●{count}", t!("tui.tab.matches")),
        }
    }

    fn update(&mut self, cx: &mut Cx) {
        self.update_unseen(cx);
        self.mine.update(cx);
    }

    fn update_unseen(&mut self, cx: &mut Cx) {
        let Some(challenges) = self.challenges.as_mut().and_then(|challenges| challenges.update(cx)) else {
            return;
        };
        if let Some(new) = challenges.iter().rfind(|challenge| !self.announced.contains(&challenge.id)) {
            cx.announce(invitation(new));
        }
        self.announced = challenges.iter().map(|challenge| challenge.id).collect();
        self.challenge.select(self.challenge.selected(), challenges.len());
    }

    fn resume(&mut self, _: &mut Cx) {
        self.mine.refresh();
        self.challenges.iter_mut().for_each(Remote::refresh);
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if let Some(challenge) = self.selected_challenge() {
            self.challenge_keys(challenge, keys, cx);
            self.challenge.keys(keys, self.challenges().len());
        } else {
            self.mine.selected().into_iter().for_each(|summary| self.match_keys(summary, keys, cx));
            self.mine.keys(keys);
        }
        if !self.challenges().is_empty() {
            self.is_on_challenges ^= keys.on(
                KeyCode::Tab,
                if self.is_on_challenges { t!("match.mine") } else { t!("lobby.challenges") },
            );
        }
        if keys.on('g', t!("match.game")) {
            self.game = next_filter(self.game, GameKind::VARIANTS);
            self.mine.replace(mine(self.game, self.guests.clone(), cx));
        }
        if cx.user.is_none() {
            account_key(keys, cx);
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, cx: &Cx) {
        let (challenges, is_on_challenges) =
            (self.challenges().to_vec(), self.selected_challenge().is_some());
        let [top, bottom] =
            area.layout(&vertical![==(challenges.len() as u16).min(area.height / 4) + 3, *=1]);
        let inside = framed(theme::focusable_panel(t!("lobby.challenges"), is_on_challenges), top, buffer);
        if challenges.is_empty() {
            let note = if cx.user.is_some() { t!("lobby.none") } else { t!("account.needed") };
            Line::styled(note, theme::MUTED).centered().render(inside, buffer);
        } else {
            let columns = [Column::wide(t!("match.game")), Column::text(t!("tui.when"), 16)];
            let cells = |challenge: &MatchSummary| {
                [invitation(challenge), cx.moment(challenge.created_at)].map(Line::from)
            };
            self.challenge.is_dormant = !is_on_challenges;
            self.challenge.draw_table(columns, &challenges, cells, inside, buffer);
        }

        let game = self.game.map_or_else(|| t!("match.all"), |game| named("game", game));
        let block = theme::focusable_panel(format!("{} · {game}", t!("match.mine")), !is_on_challenges);
        let columns = [
            Column::text(t!("match.game"), 7),
            Column::text(t!("tui.state"), 12),
            Column::wide(t!("tui.players")),
            Column::text(t!("tui.when"), 16),
        ];
        self.mine.cursor.is_dormant = is_on_challenges;
        self.mine.draw((block, &t!("match.none")), columns, |summary| cells(summary, cx), bottom, buffer);
    }
}
