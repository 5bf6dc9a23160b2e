//! Waiting for what a server does by itself. The limit only keeps a failing test from hanging.

use std::time::Duration;

use recreo_games::Game;
use recreo_openapi::{Live, LiveMessage, LiveMessageOf, MatchOf};
use tokio::time::{sleep, timeout};

const PATIENCE: Duration = Duration::from_secs(60);

pub async fn eventually(what: &str, is_so: impl AsyncFn() -> bool) {
    let poll = async {
        while !is_so().await {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(PATIENCE, poll).await.unwrap_or_else(|_| panic!("this never happened: {what}"));
}

/// None once the socket has closed, cleanly or not.
pub async fn next_message<G: Game>(socket: &mut Live<G>) -> Option<LiveMessageOf<G>> {
    match timeout(PATIENCE, socket.next()).await.expect("the socket fell silent") {
        Err(recreo_openapi::Error::Unreachable(_)) => None,
        message => message.unwrap(),
    }
}

/// The next message, which must be the whole match.
pub async fn next_match<G: Game>(socket: &mut Live<G>) -> MatchOf<G> {
    match next_message(socket).await {
        Some(LiveMessage::Match { whole }) => whole,
        other => panic!("expected the match, and got {other:?}"),
    }
}

/// The code of the next message, which must be a problem.
pub async fn next_problem<G: Game>(socket: &mut Live<G>) -> String {
    match next_message(socket).await {
        Some(LiveMessage::Problem { problem }) => problem.code,
        other => panic!("expected a problem, and got {other:?}"),
    }
}
