//! Three nodes behind nginx, and all three games in play while everything fails in turn.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use recreo_domain::store::ScratchSchema;
use recreo_games::{
    Game, Id, Status,
    duel::{self, Direction, Duel, SeatSetup},
    lingo::{self, Lingo},
    race::{self, Obstacle, Race},
};
use recreo_openapi::{Client, LiveMessage, MatchFilter, MatchOf, PageQuery, ReplayQuery};
use recreo_tests::Players;
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::{
    database::run,
    duels::step,
    eventually, nodes_on,
    services::{Nginx, Postgres},
};

/// A request that has reached a frozen node is given up, and sent again.
const ATTEMPT_LIMIT: Duration = Duration::from_secs(2);
const BETWEEN_MOVES: Duration = Duration::from_millis(30);

/// One kind of play, and all that it has been told was done.
#[derive(Default)]
struct Table {
    progress: Cell<usize>,
    acknowledged: RefCell<Vec<Acknowledged>>,
}

struct Acknowledged {
    id: Id,
    /// Sends the request again with its key, and checks that the reply is the same.
    repeat: Box<dyn FnOnce() -> futures_util::future::LocalBoxFuture<'static, ()>>,
}

impl Table {
    /// Sends a request until it is answered, as a careful client does.
    async fn insist<G: Game>(
        &self,
        client: &Client,
        request: impl AsyncFn(&Client) -> recreo_openapi::Result<MatchOf<G>> + 'static,
    ) -> MatchOf<G> {
        let client = client.with_idempotency_key(&Uuid::new_v4().to_string());
        let reply = patiently(async || request(&client).await).await;
        let first = reply.clone();
        let repeat = move || -> futures_util::future::LocalBoxFuture<'static, ()> {
            Box::pin(async move { assert_eq!(patiently(async || request(&client).await).await, first) })
        };
        self.acknowledged.borrow_mut().push(Acknowledged { id: reply.id, repeat: Box::new(repeat) });
        self.progress.update(|progress| progress + 1);
        sleep(BETWEEN_MOVES).await;
        reply
    }

    async fn play_lingo(&self, players: [&Client; 2]) {
        let setup = async |client: &Client| client.create::<Lingo>(&lingo::Setup::versus(Some("bea"))).await;
        let id = self.insist::<Lingo>(players[0], setup).await.id;
        self.insist::<Lingo>(players[1], async move |client| client.join::<Lingo>(id).await).await;
        // Three words each, and five attempts at every one.
        for guess in 0..30 {
            let wrong = async move |client: &Client| {
                client.command::<Lingo>(id, &lingo::Command::guess("zzzzz")).await
            };
            self.insist::<Lingo>(players[guess / 5 % 2], wrong).await;
        }
    }

    async fn play_race(&self, player: &Client) {
        let id = self
            .insist::<Race>(player, async |client| client.create::<Race>(&race::Setup::default()).await)
            .await
            .id;
        let add = race::Command::AddObstacle { obstacle: Obstacle::Strength, position: None };
        for command in vec![add; 20].into_iter().chain([race::Command::Finish {}]) {
            self.insist::<Race>(player, async move |client| client.command::<Race>(id, &command).await).await;
        }
    }

    /// Paces up and down, and comes back whenever the socket closes or falls silent.
    async fn fight(&self, player: &Client, id: Id) -> ! {
        loop {
            let mut socket = patiently(async || player.live::<Duel>(id).await).await;
            while let Ok(Ok(Some(message))) = timeout(4 * ATTEMPT_LIMIT, socket.next()).await {
                if let LiveMessage::Frame { frame } = message
                    && frame.countdown.is_none()
                {
                    self.progress.update(|progress| progress + 1);
                    _ = socket
                        .send(&step([Direction::Up, Direction::Down][frame.tick as usize / 8 % 2]))
                        .await;
                }
            }
        }
    }
}

async fn patiently<T>(request: impl AsyncFn() -> recreo_openapi::Result<T>) -> T {
    eventually(async || match timeout(ATTEMPT_LIMIT, request()).await.ok()? {
        Ok(reply) => Some(reply),
        Err(error) => {
            assert!(error.problem().is_none_or(|problem| problem.status == 503), "{error}");
            sleep(BETWEEN_MOVES).await;
            None
        }
    })
    .await
}

#[tokio::test]
async fn nothing_acknowledged_is_lost_or_done_twice_while_nodes_and_the_database_fail() {
    let Some(postgres) = Postgres::new().await else { return };
    let mut nodes = nodes_on::<3>(&ScratchSchema::on(&postgres.url()).into()).await;
    let nginx = Nginx::before(&nodes).await;
    let (admin, [ana, bea]) = (nginx.admin().await, nginx.players(["ana", "bea"]).await);
    let setup = duel::Setup { opponents: Some(vec![SeatSetup::player("bea")]), ..duel::Setup::default() };
    let duel = ana.create::<Duel>(&setup).await.unwrap().id;
    bea.join::<Duel>(duel).await.unwrap();

    let (tables, is_over) = (<[Table; 4]>::default(), Cell::new(false));
    let [lingo, race, anas_duel, beas_duel] = &tables;
    let all_move_on = async || {
        let before = tables.each_ref().map(|table| table.progress.get());
        let has_moved = |(table, before): (&Table, usize)| table.progress.get() >= before + 5;
        eventually(async || tables.iter().zip(before).all(has_moved).then_some(())).await;
    };
    let faults = async {
        all_move_on().await;
        // Whichever node has the duel, it meets the fault.
        for signal in [Signal::SIGKILL, Signal::SIGTERM] {
            for node in &mut nodes {
                node.stop(signal);
                all_move_on().await;
                node.start().await;
            }
        }
        for node in &nodes[..2] {
            node.signal(Signal::SIGSTOP);
            all_move_on().await;
            node.signal(Signal::SIGCONT);
        }
        postgres.stop("immediate").await;
        postgres.start().await;
        all_move_on().await;
        is_over.set(true);
    };
    let turn_based = async {
        tokio::join!(
            async {
                while !is_over.get() {
                    lingo.play_lingo([&ana, &bea]).await;
                }
            },
            async {
                while !is_over.get() {
                    race.play_race(&ana).await;
                }
            },
            faults,
        )
    };
    tokio::select! {
        _ = turn_based => {}
        _ = anas_duel.fight(&ana, duel) => {}
        _ = beas_duel.fight(&bea, duel) => {}
    }

    let ended = bea.leave::<Duel>(duel).await.unwrap();
    let last = ReplayQuery { from: Some(ended.state.tick.into()), limit: None };
    assert_eq!(bea.replay::<Duel>(duel, last).await.unwrap().frames[0].state, ended.state);

    // A match's version counts its changes: one more would have been done twice, and one less lost.
    let acknowledged =
        [lingo, race].map(|table| table.acknowledged.take()).into_iter().flatten().collect::<Vec<_>>();
    let listed = admin.matches(&MatchFilter::default(), &PageQuery::first(200)).await.unwrap().items;
    let turn_based = Vec::from_iter(listed.iter().filter(|summary| summary.id != duel));
    for summary in &turn_based {
        let changes = acknowledged.iter().filter(|request| request.id == summary.id).count();
        assert_eq!((summary.version, summary.status), (changes as u64, Status::Finished));
    }
    assert_eq!(turn_based.iter().map(|summary| summary.version).sum::<u64>(), acknowledged.len() as u64);
    let mut repeats = acknowledged.into_iter().map(|request| (request.repeat)()).peekable();
    while repeats.peek().is_some() {
        join_all(repeats.by_ref().take(8)).await;
    }

    let (agrees, said) = run(&nodes[0], &["verify"]);
    assert!(agrees, "{said}");
}
