//! Several nodes on one PostgreSQL. These tests run only if the environment names a server.

mod chaos;
mod database;
mod duels;
mod requests;
mod services;

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use recreo_domain::store::ScratchSchema;
use recreo_games::Game;
use recreo_openapi::{Client, Live, LiveMessageOf};
use recreo_tests::{Players, Process};

/// No promise is measured here, as the machine may be busy: this only ends a test that hangs.
const PATIENCE: Duration = Duration::from_secs(60);

/// Real processes, started together on an empty database.
async fn nodes<const N: usize>() -> Option<[Process; N]> {
    Some(nodes_on(&ScratchSchema::for_test()?.into()).await)
}

async fn nodes_on<const N: usize>(database: &Arc<ScratchSchema>) -> [Process; N] {
    let mut nodes = [(); N].map(|()| node_on(database));
    join_all(nodes.iter_mut().map(Process::start)).await;
    nodes
}

fn node_on(database: &Arc<ScratchSchema>) -> Process {
    let mut node = crate::program_on_sled();
    node.database = Some(database.clone());
    node
}

/// The same caller, at another node.
async fn at(node: &impl Players, client: &Client) -> Client {
    node.anonymous().with_token(&client.token().await.unwrap())
}

/// Skips messages until `wanted` makes something of one.
async fn until<G: Game, T>(socket: &mut Live<G>, mut wanted: impl FnMut(LiveMessageOf<G>) -> Option<T>) -> T {
    eventually(async || wanted(socket.next().await.unwrap().expect("the socket stays open"))).await
}

async fn eventually<T>(mut attempt: impl AsyncFnMut() -> Option<T>) -> T {
    let attempts = async {
        loop {
            if let Some(outcome) = attempt().await {
                return outcome;
            }
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    tokio::time::timeout(PATIENCE, attempts).await.expect("it happens in the end")
}
