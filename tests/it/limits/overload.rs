use futures_util::future::join_all;
use recreo_api::DEFAULT_RATE_LIMIT;
use recreo_games::{
    lingo::{Lingo, Setup},
    race::{self, Race},
};
use recreo_tests::{ADMIN_PASSWORD, Players, TestServer, eventually};
use tokio::io::AsyncReadExt;

use super::{Proxy, behind_a_proxy, head_of_a_post, sent, told_to_wait};

#[tokio::test]
async fn large_bodies_are_shed_once_they_fill_their_memory_and_play_goes_on() {
    let server = TestServer::start().await;
    let padded = format!(r#"{{"mode": "training"{}}}"#, " ".repeat(500 << 10));
    let http = reqwest::Client::new();
    let large = async || {
        let reply = http.post(format!("{}/v1/lingo/matches", server.url)).body(padded.clone()).send().await;
        reply.ok().map(|reply| reply.status().as_u16())
    };

    let unfinished = head_of_a_post(padded.len() + 1) + &padded;
    let mut stalled = Vec::new();
    while large().await != Some(503) {
        assert!(stalled.len() < 200, "{} unfinished bodies were taken", stalled.len());
        stalled.extend(join_all((0..10).map(|_| sent(&server.url, &unfinished))).await);
    }
    server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    drop(stalled);
    eventually("the memory is free", async || large().await == Some(201)).await;
}

#[tokio::test]
async fn replays_that_nobody_reads_are_shed_once_they_fill_their_memory() {
    let server = TestServer::start().await;
    let race = server.anonymous().create::<Race>(&serde_json::from_str("{}").unwrap()).await.unwrap();
    let guest = server.anonymous().player_of(&race);
    let track = serde_json::json!({"type": "set_track", "track": vec!["intelligence"; 10_000]});
    let swap = serde_json::json!({"type": "add_obstacle", "obstacle": "strength", "position": 0});
    let drop_one = serde_json::json!({"type": "remove_obstacle", "position": 0});
    for command in [track].into_iter().chain([drop_one, swap].into_iter().cycle().take(30)) {
        guest
            .command::<Race>(race.id, &serde_json::from_value::<race::Command>(command).unwrap())
            .await
            .unwrap();
    }

    let (id, token) = (race.id, race.guest_token.unwrap());
    let request = format!(
        "GET /v1/race/matches/{id}/replay HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {token}\r\n\r\n"
    );
    let mut unread = Vec::new();
    let mut status = *b"HTTP/1.1 200";
    while &status == b"HTTP/1.1 200" {
        assert!(unread.len() < 60, "{} unread replays were kept", unread.len());
        unread.push_mut(sent(&server.url, &request).await).read_exact(&mut status).await.unwrap();
    }
    assert_eq!(&status, b"HTTP/1.1 503");
    guest.view::<Race>(id).await.unwrap();
    drop(unread);
    eventually("the memory is free", async || guest.replay::<Race>(id, Default::default()).await.is_ok())
        .await;
}

#[tokio::test]
async fn a_flood_of_sign_ins_is_shed_and_another_address_does_not_queue_behind_it() {
    use futures_util::{FutureExt, StreamExt, stream::FuturesUnordered};
    let server = behind_a_proxy(DEFAULT_RATE_LIMIT).await;
    let proxy = Proxy::to(&server.url);
    let mut flood =
        FuturesUnordered::from_iter((0..600).map(|_| proxy.login("198.51.100.1", "admin", ADMIN_PASSWORD)));
    let shed = flood.by_ref().filter(|reply| std::future::ready(reply.status() != 200)).next().await.unwrap();
    assert_eq!(told_to_wait(shed).await, ("busy".to_owned(), 1));

    assert_eq!(proxy.login("192.0.2.1", "admin", ADMIN_PASSWORD).await.status(), 200);
    while let Some(Some(_)) = flood.next().now_or_never() {}
    assert!(flood.len() > 100, "only {} of the flood were still waiting", flood.len());
}
