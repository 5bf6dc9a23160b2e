//! What an operator works with: metrics, logs and completions.

use std::collections::HashMap;

use nix::sys::signal::Signal;
use recreo_api::Config;
use recreo_games::duel::{Duel, Setup};
use recreo_openapi::LiveMessage;
use recreo_tests::{Players, TestServer, refusal};
use serde_json::Value;

const METRICS_TOKEN: &str = "the-scraper's-own-token";

async fn scrape(server: &TestServer, token: &str) -> reqwest::Response {
    reqwest::Client::new().get(format!("{}/metrics", server.url)).bearer_auth(token).send().await.unwrap()
}

async fn scraped_server() -> TestServer {
    TestServer::start_with(0, Config { metrics_token: Some(METRICS_TOKEN.into()), ..Config::on_any_port() })
        .await
}

#[tokio::test]
async fn metrics_take_an_administrators_token_or_their_own_which_lasts_and_opens_nothing_else() {
    let server = scraped_server().await;
    let [ana] = server.players(["ana"]).await;
    let (player, admin) = (ana.token().await.unwrap(), server.admin().await.token().await.unwrap());
    for (token, status) in [("", 401), (&METRICS_TOKEN[1..], 401), (&player, 403), (&admin, 200)] {
        assert_eq!(scrape(&server, token).await.status(), status);
    }
    server.wait(std::time::Duration::from_secs(365 * 24 * 60 * 60));
    assert_eq!(scrape(&server, METRICS_TOKEN).await.status(), 200);
    assert_eq!(refusal(server.anonymous().with_token(METRICS_TOKEN).stats().await).status, 401);
}

#[tokio::test]
async fn metrics_count_what_has_happened() {
    let server = scraped_server().await;
    let anonymous = server.anonymous();
    refusal(anonymous.me().await);
    let duel = anonymous.create::<Duel>(&Setup::default()).await.unwrap();
    let mut live = anonymous.player_of(&duel).live::<Duel>(duel.id).await.unwrap();
    while !matches!(live.next().await.unwrap().unwrap(), LiveMessage::Frame { .. }) {}

    let text = scrape(&server, METRICS_TOKEN).await.text().await.unwrap();
    let samples =
        text.lines().filter(|line| !line.starts_with('#')).map(|line| line.rsplit_once(' ').unwrap());
    let samples: HashMap<_, f64> = samples.map(|(name, value)| (name, value.parse().unwrap())).collect();
    for name in [
        r#"recreo_requests_total{status="2xx"}"#,
        r#"recreo_requests_total{status="4xx"}"#,
        r#"recreo_matches{game="duel",status="playing"}"#,
        r#"recreo_matches_ticking{game="duel"}"#,
        "recreo_sockets",
    ] {
        assert_eq!(samples[name], 1.0, "{name}");
    }
    assert_eq!(samples["recreo_request_duration_seconds_count"], 3.0);
    assert!(samples["recreo_commit_duration_seconds_count"] >= 3.0);
    assert!((0.0..=1.0).contains(&samples["recreo_commit_queue_depth"]));
    assert!(samples["recreo_tick_lateness_seconds_count"] >= 1.0);
    assert!(samples.contains_key(r#"recreo_tick_lateness_seconds_bucket{le="0.025"}"#));
}

#[tokio::test]
async fn with_json_logs_every_line_is_an_object_and_a_request_is_found_by_its_id() {
    let mut server = crate::program();
    server.environment.push(("RECREO_LOG_FORMAT", "json".to_owned()));
    server.start().await;
    let reply = reqwest::get(format!("{}/v1/me", server.url)).await.unwrap();
    let id = reply.headers()["x-request-id"].to_str().unwrap().to_owned();
    drop(reply);
    server.stop(Signal::SIGTERM);

    let lines = Vec::from_iter(server.log().lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let line = lines.iter().find(|line| line["request_id"] == id).unwrap();
    assert!(
        line["message"] == "GET /v1/me" && line["status"] == 401 && line["code"] == "sign_in_required",
        "{line}"
    );
}

#[tokio::test]
async fn bytes_that_are_not_http_are_no_error_in_the_log() {
    use std::io::{Read, Write};
    let mut server = crate::program();
    server.start().await;
    let mut connection = std::net::TcpStream::connect(&server.url["http://".len()..]).unwrap();
    connection.write_all(b"\x16\x03\x01 hello\r\n\r\n").unwrap();
    let mut status = [0; 12];
    connection.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 400");
    drop(connection);
    server.stop(Signal::SIGTERM);
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}

#[tokio::test]
async fn the_health_check_succeeds_only_while_the_server_runs() {
    let mut server = crate::program();
    server.start().await;
    assert!(server.command().arg("ready").output().unwrap().status.success());
    server.stop(Signal::SIGTERM);
    assert!(!server.command().arg("ready").output().unwrap().status.success());
}

#[test]
fn bash_completes_a_flag_with_the_printed_script() {
    let script = crate::program().command().args(["completions", "bash"]).output().unwrap().stdout;
    let typing =
        "COMP_WORDS=(recreo serve --rate); COMP_CWORD=2; _recreo recreo --rate serve; echo $COMPREPLY";
    let script = format!("{}\n{typing}", String::from_utf8(script).unwrap());
    let completed = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&completed.stdout), "--rate-limit\n");
}
