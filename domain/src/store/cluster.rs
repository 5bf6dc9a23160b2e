//! What a store adds when several processes, its *nodes*, use it at once.

use std::net::SocketAddr;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{Key, Result};

#[async_trait]
pub trait Cluster: Send + Sync {
    /// Waits until reads and the watcher have every commit that any node had acknowledged by now.
    async fn catch_up(&self) -> Result<()>;

    /// This node's term. If it has lapsed, the next catch-up begins another.
    fn epoch(&self) -> Epoch;

    /// The other node that holds the lease on a key, if one does.
    async fn holder(&self, key: Key) -> Result<Option<Peer>>;

    /// Tells the other nodes where this one listens. An unspecified IP address stands for the one
    /// from which it reaches the store.
    async fn announce(&self, address: SocketAddr) -> Result<()>;

    /// Keeps every other node out, which fails if one is running; or lets them in again.
    async fn set_alone(&self, is_alone: bool) -> Result<()>;
}

/// One unbroken term of one node. It lapses, with all its leases, when the node is silent for a few
/// seconds, and it never comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Epoch(pub i64);

/// Makes a commit conflict if `epoch` has lapsed, or if another that has not holds the key.
#[derive(Clone, Copy, Debug)]
pub struct Lease {
    pub key: Key,
    pub epoch: Epoch,
    /// Whether the epoch holds the key after the commit. If not, nobody does.
    pub keep: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    pub epoch: Epoch,
    pub address: SocketAddr,
}
