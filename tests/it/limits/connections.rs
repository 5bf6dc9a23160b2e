use recreo_tests::{Players, TestServer, eventually};
use tokio::net::TcpSocket;

use super::{head_of_a_post, last_words, sent, with_default_limits};

const PROBE: &str = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";

/// These timers are the network's, which a simulated clock does not move.
#[tokio::test]
async fn a_request_that_stalls_anywhere_is_cut_off() {
    let server = TestServer::start().await;
    let cut_off = async |text: &str| last_words(sent(&server.url, text).await).await;
    let (half_a_body, half_a_second) = (head_of_a_post(100) + "{", format!("{PROBE}GET /hea"));
    let replies = async {
        tokio::join!(cut_off(""), cut_off("GET /hea"), cut_off(&half_a_second), cut_off(&half_a_body))
    };
    let replies = tokio::time::timeout(std::time::Duration::from_secs(60), replies).await.unwrap();
    for reply in [&replies.0, &replies.1, &replies.2, &replies.3] {
        assert!(reply.contains("HTTP/1.1 408"), "{reply}");
    }
    assert!(replies.3.contains("body_too_slow"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn one_address_holds_only_so_many_connections_and_others_still_get_in() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    let server = with_default_limits().await;
    let connect = async || {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.2:0".parse().unwrap()).unwrap();
        let mut connection = socket.connect(server.url["http://".len()..].parse().unwrap()).await.ok()?;
        connection.write_all(PROBE.as_bytes()).await.ok()?;
        connection.read_u8().await.ok().map(|_| connection)
    };
    let mut held = Vec::new();
    for _ in 0..4096 {
        held.push(connect().await.unwrap());
    }
    assert!(connect().await.is_none());
    server.anonymous().ready().await.unwrap();
    held.pop();
    eventually("the place is free", async || connect().await.is_some()).await;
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
