//! Each limit is reached, refused with its problem, and recovered from.

mod connections;
#[cfg(target_os = "linux")]
mod flood;
mod guessing;
mod overload;
mod rate;
mod sizes;
mod timeouts;

use recreo_api::{Config, DEFAULT_RATE_LIMIT};
use recreo_games::lingo::{Lingo, Setup};
use recreo_openapi::Problem;
use recreo_tests::{Players, TestServer};
use reqwest::Response;
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

const PROBE: &str = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";

fn limited_to(rate_limit: u32) -> Config {
    Config { rate_limit, ..Config::on_any_port() }
}

/// The test stands in for the proxy, so it can speak for any address.
async fn behind_a_proxy(rate_limit: u32) -> TestServer {
    let trusted_proxy = vec!["127.0.0.0/8".parse().unwrap()];
    TestServer::start_with(0, Config { trusted_proxy, ..limited_to(rate_limit) }).await
}

/// Its clock stands still, so all that a test does counts as one instant.
async fn with_default_limits() -> TestServer {
    TestServer::start_with(0, limited_to(DEFAULT_RATE_LIMIT)).await
}

/// Requests as a proxy forwards them.
struct Proxy(reqwest::Client, String);

impl Proxy {
    fn to(url: &str) -> Self {
        Self(reqwest::Client::new(), url.to_owned())
    }

    async fn get(&self, from: &str, path: &str) -> Response {
        self.0.get(format!("{}{path}", self.1)).header("x-forwarded-for", from).send().await.unwrap()
    }

    async fn login(&self, from: &str, username: &str, password: &str) -> Response {
        let request = self.0.post(format!("{}/v1/auth/login", self.1)).header("x-forwarded-for", from);
        request.json(&json!({"username": username, "password": password})).send().await.unwrap()
    }
}

/// The code of a refusal, and the seconds that it says to wait.
async fn told_to_wait(response: Response) -> (String, u64) {
    let seconds = response.headers()["retry-after"].to_str().unwrap().parse().unwrap();
    (response.json::<Problem>().await.unwrap().code, seconds)
}

/// A connection on which this much has been sent.
async fn sent(url: &str, text: &str) -> TcpStream {
    let mut connection = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
    // The server may close it first.
    _ = connection.write_all(text.as_bytes()).await;
    connection
}

/// All that the server says before it closes the connection.
async fn last_words(mut connection: TcpStream) -> String {
    let mut reply = Vec::new();
    _ = connection.read_to_end(&mut reply).await;
    String::from_utf8_lossy(&reply).into_owned()
}

/// The body of the last reply among these.
#[track_caller]
fn problem_in(replies: &str) -> Problem {
    let (head, body) = replies.rsplit_once("\r\n\r\n").expect("there is a reply");
    assert!(
        head.contains(Problem::MEDIA_TYPE) && head.contains(&format!("content-length: {}", body.len())),
        "{head}"
    );
    serde_json::from_str(body).unwrap()
}

/// To a new training.
async fn request_for_a_socket(server: &TestServer) -> String {
    let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    let (id, token) = (training.id, training.guest_token.unwrap());
    format!(
        "GET /v1/lingo/matches/{id}/live HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {token}\r\nConnection: upgrade\r\n\
         Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: cmVjcmVvIHRpbWVvdXRzIQ==\r\n\r\n"
    )
}

fn head_of_a_post(length: usize) -> String {
    format!("POST /v1/lingo/matches HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n")
}
