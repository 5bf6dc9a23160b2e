//! A live duel runs on one node, and is played from any.

use nix::sys::signal::Signal;
use recreo_games::{
    GameKind, Id, Status, Verdict,
    duel::{Action, Command, Direction, Duel, SeatSetup, Setup, StepTicks},
};
use recreo_openapi::{Client, Live, LiveMessage, MatchOf, ReplayQuery};
use recreo_tests::{Players, Process, refusal};

use super::{at, eventually, nodes, until};

/// Ana's socket has started the duel on the first node, and Bea's is on the second.
struct Scene {
    nodes: [Process; 2],
    id: Id,
    ana: Client,
    bea: Client,
    near: Live<Duel>,
    far: Live<Duel>,
}

impl Scene {
    async fn new() -> Option<Self> {
        let nodes = nodes::<2>().await?;
        let [ana, bea] = nodes[0].players(["ana", "bea"]).await;
        let bea = at(&nodes[1], &bea).await;
        let setup = Setup { opponents: Some(vec![SeatSetup::player("bea")]), ..Setup::default() };
        let id = ana.create::<Duel>(&setup).await.unwrap().id;
        bea.join::<Duel>(id).await.unwrap();
        let mut near = ana.live::<Duel>(id).await.unwrap();
        whole(&mut near).await;
        let far = bea.live::<Duel>(id).await.unwrap();
        Some(Self { nodes, id, ana, bea, near, far })
    }
}

async fn whole(socket: &mut Live<Duel>) -> MatchOf<Duel> {
    until(socket, |message| if let LiveMessage::Match { whole } = message { Some(whole) } else { None }).await
}

/// The first tick past this one that a frame shows.
async fn tick_past(socket: &mut Live<Duel>, tick: u32) -> u32 {
    until(socket, |message| match message {
        LiveMessage::Frame { frame } => Some(frame.tick).filter(|&shown| shown > tick),
        _ => None,
    })
    .await
}

/// Returns once the step is over: another that came sooner would have no effect.
async fn until_facing(socket: &mut Live<Duel>, fighter: u8, direction: Direction) {
    let turned = until(socket, |message| {
        let LiveMessage::Frame { frame } = message else { return None };
        frame.fighters.iter().any(|seen| (seen.id, seen.facing) == (fighter, direction)).then_some(frame.tick)
    })
    .await;
    tick_past(socket, turned + 4).await;
}

/// The tick from which the duel goes on after a new countdown.
async fn resumed_from(socket: &mut Live<Duel>) -> u32 {
    until(socket, |message| match message {
        LiveMessage::Match { whole } if whole.state.countdown > 0 => Some(whole.state.tick),
        _ => None,
    })
    .await
}

pub fn step(direction: Direction) -> Command {
    Command::Act { actions: vec![Action::Move { direction }] }
}

#[tokio::test]
async fn players_on_different_nodes_fight_one_duel_by_socket_and_by_request() {
    let Some(Scene { nodes: _nodes, id, ana, bea, mut near, mut far }) = Scene::new().await else { return };
    let (_, shown) = tokio::join!(tick_past(&mut near, 0), tick_past(&mut far, 0));
    let read = bea.view::<Duel>(id).await.unwrap();
    assert!(read.state.tick >= shown && !read.state.paused && read.state.you == Some(1));

    far.send(&step(Direction::Up)).await.unwrap();
    tokio::join!(until_facing(&mut near, 1, Direction::Up), until_facing(&mut far, 1, Direction::Up));
    bea.command::<Duel>(id, &step(Direction::Down)).await.unwrap();
    until_facing(&mut near, 1, Direction::Down).await;

    let stepped = Command::Step { ticks: StepTicks::MIN, actions: Vec::new() };
    assert_eq!(
        refusal(bea.command::<Duel>(id, &stepped).await),
        refusal(ana.command::<Duel>(id, &stepped).await)
    );
    assert_eq!(refusal(bea.share::<Duel>(id).await).code, "match_not_finished");
    far.send(&Command::Act { actions: vec![Action::Hit {}; 100] }).await.unwrap();
    let problem =
        until(
            &mut far,
            |message| if let LiveMessage::Problem { problem } = message { Some(problem) } else { None },
        );
    assert_eq!(problem.await.code, "too_many_actions");

    let leaving = bea.with_idempotency_key("enough");
    let left = leaving.leave::<Duel>(id).await.unwrap();
    assert_eq!(left.results, [Verdict::Won, Verdict::Lost]);
    assert_eq!(leaving.leave::<Duel>(id).await.unwrap(), left);
    assert_eq!([whole(&mut near).await.status, whole(&mut far).await.status], [Status::Finished; 2]);
}

#[tokio::test]
async fn an_administrator_on_another_node_cancels_a_duel() {
    let Some(mut scene) = Scene::new().await else { return };
    scene.nodes[1].admin().await.cancel_match(GameKind::Duel, scene.id).await.unwrap();
    assert_eq!(whole(&mut scene.near).await.status, Status::Cancelled);
}

#[tokio::test]
async fn a_player_who_is_removed_on_another_node_forfeits() {
    let Some(scene) = Scene::new().await else { return };
    scene.nodes[1].admin().await.remove_user("ana").await.unwrap();
    assert_eq!(scene.bea.view::<Duel>(scene.id).await.unwrap().results, [Verdict::Lost, Verdict::Won]);
}

#[tokio::test]
async fn the_duel_of_a_killed_node_goes_on_elsewhere_and_loses_a_second_at_most() {
    let Some(mut scene) = Scene::new().await else { return };
    let shown = tick_past(&mut scene.far, 40).await;
    scene.nodes[0].stop(Signal::SIGKILL);

    let from = resumed_from(&mut scene.far).await;
    assert!(from + 20 >= shown, "{shown} was shown, and {from} kept");
    let mut back = at(&scene.nodes[1], &scene.ana).await.live::<Duel>(scene.id).await.unwrap();
    tick_past(&mut back, shown).await;
}

#[tokio::test]
async fn a_node_that_stops_cleanly_hands_its_duel_over_with_every_tick() {
    let Some(mut scene) = Scene::new().await else { return };
    let shown = tick_past(&mut scene.far, 3).await;
    assert!(scene.nodes[0].stop(Signal::SIGTERM).success());
    // Nothing is left to lapse.
    let check = "DO $$ BEGIN ASSERT NOT EXISTS (SELECT FROM recreo_leases JOIN recreo_nodes USING (epoch) WHERE port = PORT); END $$";
    let log = scene.nodes[0].log();
    let port = log
        .lines()
        .find(|line| line.contains("listening to other nodes"))
        .unwrap()
        .rsplit(':')
        .next()
        .unwrap();
    scene.nodes[0].database.as_ref().unwrap().run(&check.replace("PORT", port)).unwrap();

    let from = resumed_from(&mut scene.far).await;
    assert!(from >= shown);
    tick_past(&mut scene.far, from).await;
}

#[tokio::test]
async fn a_frozen_node_that_wakes_neither_writes_nor_shows_the_duel_that_it_lost() {
    let Some(mut scene) = Scene::new().await else { return };
    tick_past(&mut scene.far, 3).await;
    scene.nodes[0].signal(Signal::SIGSTOP);
    resumed_from(&mut scene.far).await;
    let ended = scene.bea.leave::<Duel>(scene.id).await.unwrap();
    let replay = scene.bea.replay::<Duel>(scene.id, ReplayQuery::default()).await.unwrap();

    scene.nodes[0].signal(Signal::SIGCONT);
    assert_eq!(at(&scene.nodes[0], &scene.bea).await.view::<Duel>(scene.id).await.unwrap(), ended);
    until(&mut scene.near, |message| {
        matches!(message, LiveMessage::Match { whole } if whole.version == ended.version).then_some(())
    })
    .await;
    assert!(scene.nodes[0].stop(Signal::SIGTERM).success());
    assert_eq!(scene.bea.replay::<Duel>(scene.id, ReplayQuery::default()).await.unwrap(), replay);
}

#[tokio::test]
async fn a_duel_pauses_when_its_last_player_is_on_a_frozen_node() {
    let Some(mut scene) = Scene::new().await else { return };
    tick_past(&mut scene.far, 0).await;
    scene.near.close().await.unwrap();
    tick_past(&mut scene.far, 30).await;
    assert!(!scene.ana.view::<Duel>(scene.id).await.unwrap().state.paused);

    scene.nodes[1].signal(Signal::SIGSTOP);
    eventually(async || scene.ana.view::<Duel>(scene.id).await.unwrap().state.paused.then_some(())).await;
}
