//! The duel on the live clock, over real sockets. Each fight begins with its three seconds of countdown.

#[path = "../../openapi/examples/duel_bot.rs"]
#[expect(dead_code, reason = "the example's `main`")]
mod duel_bot;

use std::collections::BTreeMap;

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use recreo_domain::{accounts::Caller, matches};
use recreo_games::{
    Id, Verdict,
    duel::{
        Command, Duel, Notice, Setup, View,
        sparring::{Player, Style},
    },
};
use recreo_openapi::{Client, Live, LiveMessage, PageQuery, ReplayQuery};
use recreo_tests::{Players, TestServer, call, eventually, next_match, next_message};
use serde_json::json;

use crate::{document::examples, duel::setup};

/// A client that keeps its view current, and remembers what it was shown.
struct Screen {
    socket: Live<Duel>,
    view: View,
    by_tick: BTreeMap<u32, View>,
    events: Vec<Notice>,
    problems: Vec<String>,
}

impl Screen {
    async fn connect(client: &Client, id: Id) -> Self {
        let mut socket = client.live::<Duel>(id).await.unwrap();
        let view = next_match(&mut socket).await.state;
        Self { socket, view, by_tick: BTreeMap::new(), events: Vec::new(), problems: Vec::new() }
    }

    /// Takes in one message. False once the duel is over or the socket has closed.
    async fn update(&mut self) -> bool {
        match next_message(&mut self.socket).await {
            Some(LiveMessage::Match { whole }) => self.view = whole.state,
            Some(LiveMessage::Frame { frame }) => {
                self.view.apply(&frame);
                self.events.extend(frame.events);
            }
            Some(LiveMessage::Problem { problem }) => self.problems.push(problem.code),
            None => return false,
        }
        self.by_tick.insert(self.view.tick, self.view.clone());
        self.view.result.is_none()
    }

    async fn until_tick(&mut self, tick: u32) {
        while self.view.tick < tick {
            assert!(self.update().await);
        }
    }
}

#[tokio::test]
async fn a_two_against_two_goes_on_through_a_reconnect_and_replays_as_each_player_saw_it() {
    let server = TestServer::start().await;
    let players = server.players(["ana", "bea", "carla", "dani"]).await;
    let teams =
        setup(json!({"hp": 50, "allies": [{"player": "bea"}], "opponents": [{"player": "carla"}, {}]}));
    let id = players[0].create::<Duel>(&teams).await.unwrap().id;
    for player in &players[1..] {
        player.join::<Duel>(id).await.unwrap();
    }

    // The first team fights and the second stands still; everyone in an odd seat reconnects.
    let screens = join_all(players.iter().zip(0..).map(async |(client, seat)| {
        let mut screen = Screen::connect(client, id).await;
        if seat % 2 == 1 {
            screen.until_tick(5).await;
            screen.socket.close().await.unwrap();
            screen = Screen::connect(client, id).await;
            assert!(screen.view.tick >= 5);
        }
        let mut player = Player::new(Style::Quick, seat);
        while screen.update().await {
            let actions = player.act(&screen.view);
            if seat < 2 && !actions.is_empty() {
                screen.socket.send(&Command::Act { actions }).await.unwrap();
            }
        }
        screen
    }))
    .await;

    let results = players[0].view::<Duel>(id).await.unwrap().summary.results;
    assert_eq!(results, [Verdict::Won, Verdict::Won, Verdict::Lost, Verdict::Lost]);
    let mut kills = 0;
    for (client, screen) in players.iter().zip(screens) {
        let replay = client.replay::<Duel>(id, ReplayQuery::default()).await.unwrap();
        assert_eq!(replay.frames.last().unwrap().state, screen.view);
        for (tick, view) in screen.by_tick.range(1..) {
            assert_eq!(replay.frames[*tick as usize].state.fighters, view.fighters, "tick {tick}");
        }

        let is_anothers = |event: &Notice| matches!(*event, Notice::Scored { fighter, .. } if Some(fighter) != screen.view.you);
        assert!(
            !screen
                .events
                .iter()
                .chain(replay.frames.iter().flat_map(|frame| &frame.events))
                .any(is_anothers)
        );
        let totals = client.duel_progress().await.unwrap().totals;
        assert_eq!((totals.duels, Some(totals.points)), (1, screen.view.points));
        assert_eq!(client.duel_sessions(&PageQuery::default()).await.unwrap().items[0].totals, totals);
        kills += totals.kills;
    }
    assert_eq!(kills, 2);
}

#[tokio::test]
async fn a_duel_resumes_paused_at_most_a_second_back_after_a_kill_and_where_it_was_after_a_stop() {
    let interrupt = async |signal, most_ticks_lost, told: &[&str]| {
        let mut server = crate::program();
        server.start().await;
        let duel = server.anonymous().create::<Duel>(&setup(json!({"hp": 800}))).await.unwrap();
        let guest = server.anonymous().player_of(&duel);
        let mut screen = Screen::connect(&guest, duel.id).await;
        screen.until_tick(39).await;
        server.signal(signal);
        while screen.update().await {}
        let Screen { view, by_tick, problems, .. } = { screen };
        assert_eq!(problems, told);
        server.wait();
        server.start().await;

        let kept = guest.view::<Duel>(duel.id).await.unwrap().state;
        assert!(
            kept.paused && kept.tick + most_ticks_lost >= view.tick,
            "from {} to {}",
            view.tick,
            kept.tick
        );
        let (tick, seen) = by_tick.range(..=kept.tick).next_back().unwrap();
        let then = ReplayQuery { from: Some((*tick).into()), limit: Some(1) };
        assert_eq!(
            guest.replay::<Duel>(duel.id, then).await.unwrap().frames[0].state.fighters,
            seen.fighters
        );

        let resumed = Screen::connect(&guest, duel.id).await.view;
        assert!(!resumed.paused && resumed.countdown > 0 && resumed.fighters == kept.fighters);
    };
    tokio::join!(interrupt(Signal::SIGKILL, 20, &[]), interrupt(Signal::SIGTERM, 0, &["shutting_down"]));
}

#[tokio::test]
async fn a_solo_duel_runs_only_while_its_player_is_connected() {
    let server = TestServer::start().await;
    let (admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    let id = ana.create::<Duel>(&Setup::default()).await.unwrap().id;
    let mut watching = Screen::connect(&admin, id).await;
    assert!(watching.view.paused);

    let playing = Screen::connect(&ana, id).await;
    while watching.view.paused {
        watching.update().await;
    }
    let act = examples("POST /v1/duel/matches/{id}/commands").pop().unwrap();
    assert_eq!(call(&ana, &format!("POST /v1/duel/matches/{id}/commands"), act).await.status, 200);

    drop(playing);
    while !watching.view.paused {
        watching.update().await;
    }
    eventually("nothing ticks", async || {
        admin.stats().await.unwrap().games.iter().all(|game| game.ticking == 0)
    })
    .await;
    assert_eq!(watching.view.points, None);
}

/// Below the socket, whose buffers would take minutes to fill with frames.
#[tokio::test]
async fn a_subscriber_that_stops_reading_holds_up_no_tick_and_goes_on_from_a_whole_view() {
    let mut server = TestServer::start().await;
    let data = server.data().await;
    let duels = data.matches::<Duel>();
    let id = duels.create(&Caller::Anonymous, &Setup::default(), None).await.unwrap().described.summary.id;
    let mut subscriptions = Vec::new();
    for _ in 0..2 {
        let subscription = subscriptions.push_mut(duels.subscribe(Caller::Guest(id), id).await.unwrap());
        subscription.view().await.unwrap();
    }
    let [stopped, reading] = &mut subscriptions[..] else { unreachable!() };

    for _ in 0..25 {
        assert!(matches!(reading.next().await, matches::Signal::Frame(_)));
    }
    let mut buffered = 0;
    while let matches::Signal::Frame(_) = stopped.next().await {
        buffered += 1;
    }
    assert!(buffered < 25);
    assert!(stopped.view().await.unwrap().unwrap().state.countdown <= 60 - 25);
    assert!(matches!(stopped.next().await, matches::Signal::Frame(_)));
}

#[tokio::test]
async fn the_example_bot_wins_a_live_duel() {
    let server = TestServer::start().await;
    let easy = setup(json!({"seed": 1, "enemies": [{"difficulty": "easy", "hp": 50}]}));
    assert_eq!(duel_bot::play(&server.anonymous(), &easy).await.unwrap().results, [Verdict::Won]);
}
