//! One match, from its lobby to its end and the rematch.

use ratatui::{buffer::Buffer, layout::Rect};
use recreo_openapi::{
    Client, MatchFilter, MatchOf, MatchSummary, PageQuery, Result,
    games::{Id, Status},
};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Presence, Screen, format,
    messages::named,
    net::{Following, Link, Remote, Request},
    t,
    widgets::{self, Dialog},
};

use super::{Controls, Playable, Seat, is_challenge, lobby, show_how_to_play};
use crate::{errand::Errand, guests::Guests, sharing};

pub struct Table<G: Playable> {
    server: Server<G>,
    controls: G::Controls,
    guests: Guests,
    /// What the match was created with, if it was created here.
    setup: Option<G::Setup>,
    rematch: Request<MatchOf<G>>,
}

/// The server's side of the table.
struct Server<G: Playable> {
    id: Id,
    link: Link,
    following: Following<G>,
    info: Remote<G::Info>,
}

impl<G: Playable> Server<G> {
    fn seat(&self) -> Option<Seat<'_, G>> {
        let whole = self.following.whole.as_ref()?;
        Some(Seat {
            whole,
            view: &whole.state,
            info: self.info.get(),
            link: &self.link,
            following: &self.following,
        })
    }
}

impl<G: Playable> Table<G> {
    pub fn start(setup: G::Setup, guests: &Guests, cx: &mut Cx) {
        let (asked, guests) = (setup.clone(), guests.clone());
        let request = cx.link.send(async move |client| client.create::<G>(&asked).await);
        Errand::run(request, cx, move |created, cx| {
            let table = Self::of_new(&created, Some(setup), guests, cx);
            cx.open(table);
        });
    }

    pub fn join(id: Id, guests: &Guests, cx: &mut Cx) {
        let (request, guests) =
            (cx.link.send(async move |client| client.join::<G>(id).await), guests.clone());
        Errand::run(request, cx, move |_, cx| Self::resume(id, &guests, cx));
    }

    pub fn resume(id: Id, guests: &Guests, cx: &mut Cx) {
        cx.open(Self::new(id, guests.link_to(id, cx), None, guests.clone()));
    }

    fn of_new(created: &MatchOf<G>, setup: Option<G::Setup>, guests: Guests, cx: &mut Cx) -> Self {
        let Some(token) = &created.guest_token else {
            return Self::new(created.id, cx.link.clone(), setup, guests);
        };
        guests.remember(token, created, cx);
        Self::new(created.id, Guests::link_with(token, cx), setup, guests)
    }

    fn new(id: Id, link: Link, setup: Option<G::Setup>, guests: Guests) -> Self {
        let info = Remote::new(async |client| client.game::<G>().await);
        let server = Server { id, following: Following::new(&link, id), link, info };
        Self { server, controls: G::Controls::default(), guests, setup, rematch: Request::default() }
    }

    fn offer_to_leave(&self, [action, cost]: [String; 2], keys: &mut Keys, cx: &mut Cx) {
        if keys.on('0', &action) {
            let (id, client) = (self.server.id, self.server.link.client().clone());
            cx.open(Dialog::confirm(action, cost, async move |_| client.leave::<G>(id).await));
        }
    }

    fn offer_what_follows(&mut self, keys: &mut Keys, cx: &mut Cx) {
        let Some(whole) = &self.server.following.whole else { return };
        let label = if whole.seats.len() > 1 { t!("action.rematch") } else { t!("action.play_again") };
        if let Some(setup) = G::again(whole).or(self.setup.clone())
            && keys.on('n', label)
            && !self.rematch.is_pending()
        {
            let last = whole.summary.clone();
            self.rematch = cx.link.send(|client| rematch::<G>(client, last, setup));
        }
        if whole.status == Status::Finished && keys.on('v', t!("replay.title")) {
            sharing::replay(whole, &self.server.link, cx);
        }
        sharing::key(whole, &self.server.link, keys, cx);
    }
}

/// If one of the same players has asked first, this accepts, so that they do not wait for each other.
async fn rematch<G: Playable>(client: Client, last: MatchSummary, setup: G::Setup) -> Result<MatchOf<G>> {
    if last.seats.len() > 1 {
        let filter = MatchFilter { game: Some(G::KIND), status: Some(Status::Waiting), player: None };
        let waiting = client.matches(&filter, &PageQuery::default()).await?.items;
        let is_rematch = |offer: &&MatchSummary| {
            is_challenge(offer)
                && offer.your_seat.is_some()
                && offer.players.iter().all(|name| last.players.contains(name))
        };
        if let Some(offer) = waiting.iter().find(is_rematch) {
            return client.join::<G>(offer.id).await;
        }
    }
    client.create::<G>(&setup).await
}

impl<G: Playable> Screen for Table<G> {
    fn title(&self) -> String {
        let players = self
            .server
            .seat()
            .filter(|seat| seat.whole.seats.len() > 1)
            .map(|seat| format::players(seat.whole));
        named("game", G::KIND) + &players.map(|players| format!(" · {players}")).unwrap_or_default()
    }

    fn presence(&self) -> Presence {
        let seat = self.server.seat().filter(|seat| seat.whole.status == Status::Playing);
        seat.map_or(Presence::Engrossing, |seat| self.controls.presence(seat.view))
    }

    fn update(&mut self, cx: &mut Cx) {
        if let Some(next) = self.rematch.take().and_then(|outcome| cx.report(outcome)) {
            *self = Self::of_new(&next, self.setup.take(), self.guests.clone(), cx);
        }
        self.server.info.update(cx);
        while let Some(news) = self.server.following.news() {
            let Some(seat) = self.server.seat() else { continue };
            self.controls.hear(news, &seat, cx);
        }
        let Some(seat) = self.server.seat() else {
            if self
                .server
                .following
                .failure
                .as_ref()
                .is_some_and(|error| error.code() == Some("match_not_found"))
            {
                self.guests.forget(self.server.id);
            }
            return;
        };
        self.controls.update(&seat, cx);
        let (is_over, Server { id, link, following, .. }) = (!seat.whole.status.is_open(), &mut self.server);
        match (following.is_on(), !is_over && !self.controls.is_away()) {
            (false, true) => following.reconnect(link, *id),
            (true, false) => {
                following.hang_up();
                following.whole.iter().for_each(|whole| self.guests.note(whole));
            }
            _ => {}
        }
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        let Some(seat) = self.server.seat() else { return };
        let (status, was_busy) = (seat.whole.status, self.controls.is_busy());
        if matches!(status, Status::Playing | Status::Finished) {
            self.controls.keys(&seat, keys, cx);
        }
        if was_busy {
            return;
        }
        match status {
            Status::Waiting => self.offer_to_leave([t!("action.leave"), t!("tui.lobby_leave")], keys, cx),
            Status::Playing => self.offer_to_leave(G::leaving(seat.view), keys, cx),
            Status::Finished | Status::Cancelled => self.offer_what_follows(keys, cx),
        }
        if keys.on(KeyCode::Esc, t!("action.back")) {
            cx.close();
        }
        if keys.on(KeyCode::F(3), t!("action.help")) {
            show_how_to_play::<G>(cx);
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let Some(seat) = self.server.seat() else {
            return widgets::notice(&self.server.following.excuse(), area, buffer);
        };
        match seat.whole.status {
            Status::Waiting => lobby::draw(seat.whole, area, buffer),
            Status::Cancelled => widgets::notice(&t!("match.cancelled"), area, buffer),
            Status::Playing | Status::Finished => self.controls.draw(&seat, area, buffer),
        }
    }
}
