use std::iter::repeat;

use recreo_api::{Config, DEFAULT_RATE_LIMIT};
use recreo_tests::{Players, TestServer, call, eventually};
use tokio::net::TcpSocket;

use super::{PROBE, last_words, limited_to, problem_in, request_for_a_socket, sent, timeouts::NEVER};

#[tokio::test]
async fn a_head_that_is_too_large_or_not_http_gets_a_problem() {
    let server = TestServer::start().await;
    let with = |headers: String| format!("GET /healthz HTTP/1.1\r\nHost: test\r\n{headers}");
    for (request, expected) in [
        (with("a: b\r\n".repeat(96) + "\r\n"), (431, "head_too_large")),
        (with("a: ".into()).chars().chain(repeat('a')).take(128 << 10).collect(), (431, "head_too_large")),
        ("hello\r\n\r\n".into(), (400, "malformed_request")),
        ("GET /healthz HTTP/1.1\r\n\r\n".into(), (400, "malformed_request")),
    ] {
        let problem = problem_in(&last_words(sent(&server.url, &request).await).await);
        assert_eq!((problem.status, problem.code.as_str()), expected);
    }
}

#[tokio::test]
async fn a_handshake_that_cannot_lead_to_a_socket_is_refused() {
    let server = TestServer::start().await;
    let request = request_for_a_socket(&server).await.replace("\r\n\r\n", "\r\nContent-Length: 1\r\n\r\n");
    assert_eq!(problem_in(&last_words(sent(&server.url, &request).await).await).code, "websocket_required");
}

#[tokio::test]
async fn a_route_that_is_no_socket_answers_a_request_for_one_as_usual() {
    let server = TestServer::start().await;
    let request = "GET /v1/games HTTP/1.1\r\nHost: test\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n";
    let reply = last_words(sent(&server.url, request).await).await;
    let games = call(&server.anonymous(), "GET /v1/games", "").await.text;
    assert!(reply.starts_with("HTTP/1.1 200") && reply.ends_with(&games), "{reply}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn one_address_holds_only_so_many_connections_and_others_still_get_in() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    let server =
        TestServer::start_with(0, Config { timeouts: NEVER, ..limited_to(DEFAULT_RATE_LIMIT) }).await;
    let connect = async || {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.2:0".parse().unwrap()).unwrap();
        socket.connect(server.url["http://".len()..].parse().unwrap()).await.unwrap()
    };
    let probe = async || {
        let (mut connection, mut status) = (connect().await, [0; 12]);
        _ = connection.write_all(PROBE.as_bytes()).await;
        _ = connection.read_exact(&mut status).await;
        (status, connection)
    };
    let mut held = Vec::new();
    for _ in 0..4096 {
        assert_eq!(&held.push_mut(probe().await).0, b"HTTP/1.1 200");
    }
    let (status, refused) = probe().await;
    assert_eq!(&status, b"HTTP/1.1 429");
    assert_eq!(problem_in(&last_words(refused).await).code, "too_many_connections");

    let mut silent = Vec::new();
    for _ in 0..300 {
        silent.push(connect().await);
    }
    eventually("further ones are closed unanswered", async || probe().await.0 == [0; 12]).await;
    server.anonymous().ready().await.unwrap();
    drop((silent, held.pop()));
    eventually("the place is free", async || &probe().await.0 == b"HTTP/1.1 200").await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_server_raises_its_limit_on_open_files_and_keeps_some_for_the_store() {
    let script = tempfile::NamedTempFile::new().unwrap();
    let program = env!("CARGO_BIN_EXE_recreo-under-test");
    std::fs::write(&script, format!("ulimit -Sn 100; ulimit -Hn 600; exec '{program}'")).unwrap();
    let mut server = recreo_tests::Process::new("bash");
    server.environment.push(("BASH_ENV", script.path().display().to_string()));
    server.start().await;
    let admin = server.admin().await;

    let mut crowd = Vec::new();
    for _ in 0..700 {
        crowd.push(sent(&server.url, PROBE).await);
    }
    let open_files = || std::fs::read_dir(format!("/proc/{}/fd", server.id())).unwrap().count();
    eventually("the crowd is let in", async || open_files() > 340).await;
    admin.stats().await.unwrap();
    assert!(open_files() < 600, "{} files are open", open_files());
}
