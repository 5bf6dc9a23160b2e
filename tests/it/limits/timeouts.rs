//! Each test shortens one timeout, and leaves the others longer than it waits.

use std::time::Duration;

use recreo_api::{Config, Timeouts};
use recreo_games::lingo::{Lingo, Setup};
use recreo_tests::{Players, TestServer, call, eventually};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use super::{PROBE, head_of_a_post, last_words, problem_in, request_for_a_socket, sent};

const SHORT: Duration = Duration::from_millis(500);
const HOUR: Duration = Duration::from_secs(3600);
pub const NEVER: Timeouts = Timeouts { head: HOUR, body: HOUR, idle: HOUR, unread: HOUR, socket: HOUR };

async fn with(timeouts: Timeouts) -> TestServer {
    TestServer::start_with(0, Config { timeouts, ..Config::on_any_port() }).await
}

async fn cut_off(connection: TcpStream) -> String {
    timeout(Duration::from_secs(60), last_words(connection)).await.expect("the connection stayed open")
}

/// A socket on which the client does only what the test does.
async fn bare_socket(server: &TestServer) -> TcpStream {
    let (mut socket, mut status) = (sent(&server.url, &request_for_a_socket(server).await).await, [0; 12]);
    socket.read_exact(&mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 101");
    socket
}

/// Sends the bytes again and again and reads nothing, until the server closes the connection.
async fn talk_until_cut_off(mut connection: TcpStream, bytes: &[u8]) {
    let talk = async { while connection.write_all(&bytes.repeat(100)).await.is_ok() {} };
    timeout(Duration::from_secs(60), talk).await.expect("the connection stayed open");
}

#[tokio::test]
async fn a_head_that_stalls_gets_a_problem() {
    let server = with(Timeouts { head: SHORT, ..NEVER }).await;
    for text in ["", "GET /hea", &format!("{PROBE}GET /hea")] {
        let problem = problem_in(&cut_off(sent(&server.url, text).await).await);
        assert_eq!((problem.status, problem.code.as_str()), (408, "head_too_slow"));
    }
}

#[tokio::test]
async fn a_body_that_stalls_gets_a_problem() {
    let server = with(Timeouts { body: SHORT, ..NEVER }).await;
    let problem = problem_in(&cut_off(sent(&server.url, &(head_of_a_post(100) + "{")).await).await);
    assert_eq!((problem.status, problem.code.as_str()), (408, "body_too_slow"));
}

#[tokio::test]
async fn an_idle_connection_is_closed() {
    let server = with(Timeouts { idle: SHORT, ..NEVER }).await;
    let replies = cut_off(sent(&server.url, PROBE).await).await;
    assert_eq!((replies.starts_with("HTTP/1.1 200"), replies.matches("HTTP/1.1").count()), (true, 1));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_client_that_takes_no_reply_is_cut_off() {
    let server = with(Timeouts { unread: SHORT, ..NEVER }).await;
    let request = PROBE.replace("healthz", "openapi.json");
    talk_until_cut_off(sent(&server.url, "").await, request.as_bytes()).await;
}

#[tokio::test]
async fn a_socket_that_answers_no_ping_is_closed_and_one_that_does_is_not() {
    let server = with(Timeouts { socket: 4 * SHORT, ..NEVER }).await;
    let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    let mut attentive = server.anonymous().player_of(&training).live::<Lingo>(training.id).await.unwrap();
    tokio::select! {
        () = async { while attentive.next().await.unwrap().is_some() {} } => panic!("it was closed"),
        _ = async { cut_off(bare_socket(&server).await).await } => {}
    }
    let admin = server.admin().await;
    eventually("one is left", async || call(&admin, "GET /metrics", "").await.text.contains("sockets 1\n"))
        .await;
}

#[tokio::test]
async fn a_socket_that_talks_and_takes_no_message_is_closed() {
    /// A text frame with a mask of zeros. Its `?` is answered with a problem.
    const NONSENSE: &[u8] = b"\x81\x81\0\0\0\0?";
    let server = with(Timeouts { socket: SHORT, ..NEVER }).await;
    talk_until_cut_off(bare_socket(&server).await, NONSENSE).await;
}
