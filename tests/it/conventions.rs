//! What holds across routes: errors, CORS, links, and the socket as a browser opens it.

use futures_util::StreamExt;
use recreo_api::Config;
use recreo_games::lingo::{Lingo, Setup};
use recreo_openapi::Problem;
use recreo_tests::{Players, Raw, TestServer, call, request};
use tokio_tungstenite::{connect_async, tungstenite::ClientRequestBuilder};

const SCHOOL: &str = "https://school.example";

#[tokio::test]
async fn every_kind_of_bad_request_gets_a_problem_that_names_its_cause() {
    let server = TestServer::start().await;
    let admin = server.admin().await;
    let duel = call(&admin, "POST /v1/duel/matches", r#"{"clock": "stepped"}"#).await.json();
    let command = format!("POST /v1/duel/matches/{}/commands", duel["id"].as_str().unwrap());
    let (create, too_long) = ("POST /v1/duel/matches", " ".repeat((512 << 10) + 1));

    for (line, body, status, code, named) in [
        (create, "{", 400, "malformed_json", "line 1"),
        (create, "", 400, "malformed_json", "not JSON"),
        (create, "[]", 422, "invalid_value", "JSON object"),
        (create, &too_long, 413, "body_too_large", "524288 bytes"),
        (create, r#"{"helth": 50}"#, 422, "invalid_value", "unknown field `helth`"),
        (create, r#"{"hp": 49}"#, 422, "invalid_value", "`hp`: must be a whole number from 50 to 800"),
        (
            create,
            r#"{"enemies": [{}, {"hp": 801}]}"#,
            422,
            "invalid_value",
            "`enemies[1].hp`: must be a whole number from 50 to 800",
        ),
        (create, r#"{"enemies": []}"#, 422, "series_length", "`enemies` must list from 1 to 20"),
        (
            create,
            r#"{"enemies": [{"kind": "troll"}]}"#,
            422,
            "invalid_value",
            "`enemies[0].kind`: unknown variant `troll`, expected one of `melee`",
        ),
        (&command, r#"{"type": "dance"}"#, 422, "invalid_value", "`type`: unknown variant `dance`"),
        (
            &command,
            r#"{"type": "step", "actions": [], "ticks": 0}"#,
            422,
            "invalid_value",
            "`ticks`: must be a whole number from 1 to 1200",
        ),
        (&command, r#"{"type": "step", "tics": 1}"#, 422, "invalid_value", "`tics`: unknown field"),
        (&command, r#"{"type": "act"}"#, 422, "invalid_value", "not valid: missing field `actions`"),
        ("GET /v1/chess", "", 404, "route_not_found", "/docs/"),
        ("DELETE /v1/games", "", 405, "method_not_allowed", "GET"),
        ("GET /v1/duel/matches/7", "", 404, "match_not_found", "no such match"),
        ("GET /v1/matches?limit=1001", "", 422, "invalid_value", "`limit`: must be from 1 to 1000"),
        ("GET /v1/matches?status=over", "", 422, "invalid_value", "`status`"),
        ("GET /v1/matches?cursor=next", "", 400, "invalid_cursor", "`next`"),
        ("POST /v1/admin/users/import?dryrun=true", "ana", 422, "invalid_value", "dryrun"),
        ("POST /v1/admin/users", r#"{"username": "a b"}"#, 422, "invalid_username", "letters, digits"),
        (
            "POST /v1/admin/users",
            r#"{"username": "a", "password": "b"}"#,
            422,
            "invalid_password",
            "8 to 128",
        ),
    ] {
        let reply = call(&admin, line, body).await;
        let problem: Problem = serde_json::from_value(reply.json()).unwrap();
        assert_eq!((reply.status, problem.status, &*problem.code), (status, status, code), "{problem}");
        assert_eq!(reply.header("content-type"), Some(Problem::MEDIA_TYPE));
        assert!(problem.detail.contains(named), "{problem}");
    }
}

#[tokio::test]
async fn by_default_a_page_from_any_origin_may_call_and_read_the_headers_that_it_needs() {
    let server = TestServer::start().await;
    let from_school = async |line| request(&server.anonymous(), line).await.header("Origin", SCHOOL);
    let preflight = from_school("OPTIONS /v1/lingo/matches")
        .await
        .header("Access-Control-Request-Method", "POST")
        .header("Access-Control-Request-Headers", "authorization, idempotency-key, if-match");
    let preflight = Raw::of(preflight).await;
    assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, Some("*")));
    assert!(preflight.header("access-control-allow-headers").unwrap().contains("idempotency-key"));

    let refused = Raw::of(from_school("GET /v1/me").await).await;
    assert_eq!((refused.status, refused.header("access-control-allow-origin")), (401, Some("*")));
    assert_eq!(refused.header("access-control-allow-credentials"), None);
    for name in ["etag", "retry-after", "x-request-id", "idempotent-replayed"] {
        assert!(refused.header("access-control-expose-headers").unwrap().contains(name), "{name}");
    }
}

#[tokio::test]
async fn a_flag_narrows_the_origins() {
    let config = Config { allow_origin: vec![SCHOOL.to_owned()], ..Config::on_any_port() };
    let server = TestServer::start_with(0, config).await;
    for (origin, allowed) in [(SCHOOL, Some(SCHOOL)), ("https://other.example", None)] {
        let reply =
            Raw::of(request(&server.anonymous(), "GET /v1/games").await.header("Origin", origin)).await;
        assert_eq!(reply.header("access-control-allow-origin"), allowed);
    }
}

#[tokio::test]
async fn links_use_the_public_url() {
    let config = Config { public_url: Some(format!("{SCHOOL}/games")), ..Config::on_any_port() };
    let server = TestServer::start_with(0, config).await;
    let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    let guest = server.anonymous().player_of(&training);
    guest.leave::<Lingo>(training.id).await.unwrap();
    let link = guest.share::<Lingo>(training.id).await.unwrap();
    assert_eq!(link.url, format!("{SCHOOL}/games/v1/lingo/shared/{}", link.token));
    assert!(link.page.starts_with(&format!("{SCHOOL}/games/")));
}

#[tokio::test]
async fn a_browser_offers_its_token_as_a_subprotocol_and_it_is_not_sent_back() {
    let server = TestServer::start().await;
    let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    let url = format!("{}/v1/lingo/matches/{}/live", server.url.replacen("http", "ws", 1), training.id);
    let handshake = ClientRequestBuilder::new(url.parse().unwrap())
        .with_sub_protocol("recreo")
        .with_sub_protocol(format!("bearer.{}", training.guest_token.unwrap()));
    let (mut socket, reply) = connect_async(handshake).await.unwrap();
    assert_eq!(reply.headers()["sec-websocket-protocol"], "recreo");
    assert!(socket.next().await.unwrap().unwrap().to_text().unwrap().starts_with(r#"{"type":"match""#));
}
