//! Between nodes. A live match runs on the node that holds its lease, and the others carry their
//! callers' requests there and its frames back.

mod credentials;
mod line;

use std::{convert::Infallible, io, net::SocketAddr, time::Duration};

pub(crate) use credentials::Credentials;
pub(crate) use line::Line;
use recreo_games::GameKind;
use tokio::{net::TcpListener, task::JoinSet};

use crate::{Recreo, store::Epoch};

/// The first message on a line. The epoch tells a node from an earlier one that had its address.
pub(crate) type Greeting = (Epoch, GameKind);

/// Where this node listens to the others, if its store has any.
pub struct Relay(Option<(TcpListener, Credentials)>);

impl Recreo {
    /// Takes the port, and tells the other nodes of it.
    pub async fn open_relay(&self, address: SocketAddr) -> io::Result<Relay> {
        let Some((cluster, credentials)) = self.core.store.cluster().zip(self.core.relay.clone()) else {
            return Ok(Relay(None));
        };
        let listener = TcpListener::bind(address).await?;
        let address = listener.local_addr()?;
        cluster.announce(address).await.map_err(io::Error::other)?;
        tracing::info!(%address, "listening to other nodes");
        Ok(Relay(Some((listener, credentials))))
    }

    /// Answers other nodes for as long as it is polled. Dropping it ends every line.
    pub async fn keep_relay(&self, Relay(relay): Relay) -> Infallible {
        let Some((listener, credentials)) = relay else { return std::future::pending().await };
        let mut calls = JoinSet::new();
        loop {
            let Ok((stream, from)) = listener.accept().await else {
                // Most likely there are no file descriptors to spare.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            while calls.try_join_next().is_some() {}
            let (core, games, credentials) = (self.core.clone(), self.games.clone(), credentials.clone());
            let answer = async move {
                let mut line = Line::accept(stream, &credentials).await?;
                let (epoch, game): Greeting = line.hear().await?;
                core.catch_up().await.map_err(io::Error::other)?;
                let is_meant = core.epoch() == Some(epoch);
                line.say(&is_meant).await?;
                if is_meant { games[&game].clone().answer(line).await } else { Ok(()) }
            };
            calls.spawn(async move {
                if let Err(error) = answer.await {
                    tracing::debug!(%from, %error, "a line from another node ended");
                }
            });
        }
    }
}
