use futures_util::future::try_join_all;
use recreo_games::lingo::{Command, Lingo, Setup};
use recreo_openapi::{Client, LiveMessage, Problem};
use recreo_tests::{Players, TestServer, eventually, refusal};

use super::{head_of_a_post, last_words, sent};

#[tokio::test]
async fn a_body_past_the_limit_is_refused_before_it_is_sent_or_as_soon_as_it_passes() {
    let server = TestServer::start().await;
    let too_long = (512 << 10) + 1;
    let chunked =
        head_of_a_post(0).replace("Content-Length: 0", "Transfer-Encoding: chunked\r\nConnection: close");
    for request in
        [head_of_a_post(too_long), format!("{chunked}{too_long:x}\r\n{}\r\n0\r\n\r\n", " ".repeat(too_long))]
    {
        let reply = last_words(sent(&server.url, &request).await).await;
        assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("body_too_large"), "{reply}");
    }
}

#[tokio::test]
async fn deep_nesting_is_refused_and_overflows_no_stack() {
    let server = TestServer::start().await;
    for game in ["lingo", "race", "duel"] {
        for level in ["[", r#"{"a":"#] {
            let body = format!(r#"{{"enemies":{}"#, level.repeat(100_000));
            let reply =
                reqwest::Client::new().post(format!("{}/v1/{game}/matches", server.url)).body(body).send();
            let problem: Problem = reply.await.unwrap().json().await.unwrap();
            assert_eq!(
                (problem.status, problem.detail.contains("recursion limit")),
                (400, true),
                "{problem}"
            );
        }
    }
}

#[tokio::test]
async fn good_json_of_the_wrong_shape_is_an_invalid_value_and_names_its_field() {
    let server = TestServer::start().await;
    let reply = reqwest::Client::new()
        .post(format!("{}/v1/race/matches", server.url))
        .body(r#"{"difficulty": 5}"#)
        .send();
    let problem: Problem = reply.await.unwrap().json().await.unwrap();
    assert_eq!((problem.status, problem.field.as_deref()), (422, Some("difficulty")));
}

#[tokio::test]
async fn a_message_past_the_limit_closes_its_socket_with_a_problem() {
    let server = TestServer::start().await;
    let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    let mut live = server.anonymous().player_of(&training).live::<Lingo>(training.id).await.unwrap();
    live.next().await.unwrap();
    live.send(&Command::guess(&"z".repeat(32 << 10))).await.unwrap();
    let Some(LiveMessage::Problem { problem }) = live.next().await.unwrap() else {
        panic!("no problem came")
    };
    assert_eq!(problem.code, "malformed_request");
    assert!(live.next().await.unwrap().is_none());
}

#[tokio::test]
async fn a_caller_has_128_sockets_and_a_closed_one_frees_its_place() {
    let server = TestServer::start().await;
    let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    let guest = server.anonymous().player_of(&training);
    let mut sockets = try_join_all((0..128).map(|_| guest.live::<Lingo>(training.id))).await.unwrap();
    assert_eq!(refusal(guest.live::<Lingo>(training.id).await).code, "too_many_sockets");
    sockets.pop();
    eventually("the place is free", async || guest.live::<Lingo>(training.id).await.is_ok()).await;
}

#[tokio::test]
async fn open_matches_and_invitations_are_limited_and_one_player_cannot_use_up_anothers() {
    let server = TestServer::start().await;
    let [ana, bea, eva] = server.players(["ana", "bea", "eva"]).await;
    let invitation = Setup::versus(Some("eva"));
    let invite =
        async |by: &Client, times| try_join_all((0..times).map(|_| by.create::<Lingo>(&invitation))).await;

    let from_ana = invite(&ana, 200).await.unwrap();
    assert_eq!(refusal(invite(&ana, 1).await).code, "too_many_open_matches");
    invite(&bea, 50).await.unwrap();
    assert_eq!(refusal(invite(&bea, 1).await).code, "too_many_invitations");

    eva.create::<Lingo>(&Setup::versus(None)).await.unwrap();
    eva.leave::<Lingo>(from_ana[0].id).await.unwrap();
    invite(&ana, 1).await.unwrap();
}
