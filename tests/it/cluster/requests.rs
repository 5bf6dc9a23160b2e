//! Any node serves any request.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use recreo_api::Config;
use recreo_domain::store::ScratchSchema;
use recreo_games::{
    Status,
    lingo::{ClockSeconds, Command, Lingo, Setup},
};
use recreo_openapi::{LiveMessage, NewUser, PageQuery, RankingOrder, ReplayQuery, UserChange};
use recreo_tests::{PASSWORD, Players, Process, TestServer, refusal};

use super::{at, node_on, nodes, until};

#[tokio::test]
async fn nodes_that_start_together_make_one_administrator_and_one_signing_key() {
    let Some(database) = ScratchSchema::for_test().map(Arc::new) else { return };
    let mut nodes = [(); 4].map(|()| node_on(&database));
    nodes.iter_mut().for_each(|node| node.environment.retain(|(name, _)| *name != "RECREO_ADMIN_PASSWORD"));
    let greetings = join_all(nodes.iter_mut().map(Process::start)).await.concat();

    let passwords =
        Vec::from_iter(greetings.lines().filter_map(|line| Some(line.split_once("with the password ")?.1)));
    assert_eq!(passwords.len(), 1, "{greetings}");
    let admin = nodes[0].anonymous().sign_in("admin", passwords[0]).await.unwrap();
    for node in &nodes {
        assert_eq!(at(node, &admin).await.users("", &PageQuery::default()).await.unwrap().items.len(), 1);
    }
}

#[tokio::test]
async fn what_one_node_acknowledges_the_next_request_sees_on_another() {
    let Some(nodes) = nodes::<2>().await else { return };
    let (admin, [ana, bea]) = (nodes[0].admin().await, nodes[0].players(["ana", "bea"]).await);
    let [ana, bea] = [
        [at(&nodes[0], &ana).await, at(&nodes[1], &ana).await],
        [at(&nodes[0], &bea).await, at(&nodes[1], &bea).await],
    ];

    for round in 0..20 {
        let (here, there) = (round % 2, 1 - round % 2);
        let id = ana[here].create::<Lingo>(&Setup::versus(Some("bea"))).await.unwrap().id;
        bea[there].join::<Lingo>(id).await.unwrap();
        let guessed = ana[here].command::<Lingo>(id, &Command::guess("zzzzz")).await.unwrap();
        assert_eq!(ana[there].view::<Lingo>(id).await.unwrap(), guessed);
        bea[here].leave::<Lingo>(id).await.unwrap();
        let ranking = ana[there].ranking(RankingOrder::Wins, &PageQuery::default()).await.unwrap();
        assert_eq!(ranking.items[0].won as usize, round + 1);
    }

    let user = NewUser { username: "cris".to_owned(), password: Some(PASSWORD.to_owned()), role: None };
    admin.add_user(&user).await.unwrap();
    nodes[1].anonymous().sign_in("cris", PASSWORD).await.unwrap();
}

#[tokio::test]
async fn a_request_that_is_sent_to_every_node_at_once_applies_once() {
    let Some(nodes) = nodes::<3>().await else { return };
    let training = nodes[0].anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    for attempt in 1..=4 {
        let send = async |node: &Process| {
            let guest =
                node.anonymous().player_of(&training).with_idempotency_key(&format!("guess {attempt}"));
            guest.command::<Lingo>(training.id, &Command::guess("zzzzz")).await.unwrap()
        };
        let replies = join_all(nodes.iter().chain(&nodes).map(send)).await;
        assert!(replies.iter().all(|reply| *reply == replies[0]));
        assert_eq!(replies[0].version, training.version + attempt);
    }
}

#[tokio::test]
async fn a_clock_fires_once_although_every_node_hears_it() {
    let Some(database) = ScratchSchema::for_test().map(Arc::new) else { return };
    let nodes = join_all(
        (0..3).map(|seed| TestServer::start_on(Some(database.clone()), seed, Config::on_any_port())),
    )
    .await;
    let [ana, bea] = nodes[0].players(["ana", "bea"]).await;
    let setup = Setup { clock_seconds: Some(ClockSeconds::MIN), ..Setup::versus(Some("bea")) };
    let id = ana.create::<Lingo>(&setup).await.unwrap().id;
    let before = bea.join::<Lingo>(id).await.unwrap();
    let steps = ana.replay::<Lingo>(id, ReplayQuery::default()).await.unwrap().total;

    nodes.iter().for_each(|node| node.wait(Duration::from_secs(11)));
    let seen =
        join_all(nodes.iter().map(async |node| at(node, &ana).await.view::<Lingo>(id).await.unwrap())).await;
    assert!(seen.iter().all(|seen| seen.version == before.version + 1));
    assert_eq!(ana.replay::<Lingo>(id, ReplayQuery::default()).await.unwrap().total, steps + 1);
}

#[tokio::test]
async fn a_socket_hears_of_moves_and_of_its_players_suspension_or_removal_on_another_node() {
    let Some([first, second]) = nodes().await else { return };
    let (admin, [ana, bea]) = (first.admin().await, first.players(["ana", "bea"]).await);
    let id = ana.create::<Lingo>(&Setup::versus(Some("bea"))).await.unwrap().id;
    bea.join::<Lingo>(id).await.unwrap();
    let (far_ana, far_bea) = (at(&second, &ana).await, at(&second, &bea).await);
    let mut sockets = [far_ana.live::<Lingo>(id).await.unwrap(), far_bea.live::<Lingo>(id).await.unwrap()];

    let version = ana.command::<Lingo>(id, &Command::guess("zzzzz")).await.unwrap().version;
    for socket in &mut sockets {
        until(socket, |message| {
            matches!(message, LiveMessage::Match { whole } if whole.version == version).then_some(())
        })
        .await;
    }

    // The sockets come first, so that no request of the test's makes their node look.
    admin.change_user("ana", &UserChange { suspended: Some(true), ..UserChange::default() }).await.unwrap();
    admin.remove_user("bea").await.unwrap();
    for mut socket in sockets {
        until(&mut socket, |message| {
            matches!(message, LiveMessage::Problem { problem } if problem.status == 401).then_some(())
        })
        .await;
        assert!(socket.next().await.unwrap().is_none());
    }
    assert_eq!([refusal(far_ana.me().await).status, refusal(far_bea.me().await).status], [401, 401]);
    assert_eq!(at(&second, &admin).await.view::<Lingo>(id).await.unwrap().status, Status::Finished);
}
