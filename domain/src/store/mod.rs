//! Ordered keys, byte values and guarded atomic commits. The store knows nothing of games or accounts.

mod cluster;
mod commit;
#[cfg(test)]
mod contract;
mod key;
mod layer;
#[cfg(test)]
pub(crate) mod memory;
mod postgres;
mod sled;
mod source;

use std::{path::PathBuf, sync::Arc};

use async_trait::async_trait;
pub use cluster::{Cluster, Epoch, Lease, Peer};
pub use commit::{Change, Commit, Guard, Write};
pub use key::{Key, KeyRange};
pub use source::Source;

#[cfg(any(test, feature = "scratch"))]
pub use self::postgres::scratch::ScratchSchema;
pub use self::{postgres::PostgresStore, sled::SledStore};

pub type Result<T> = std::result::Result<T, StoreError>;

/// Reads see every commit that has been acknowledged, and nothing that is not yet durable. In a
/// [`Cluster`], other nodes' commits are sure to be seen only after catching up.
#[async_trait]
pub trait Store: Source + 'static {
    async fn get(&self, key: Key) -> Result<Option<Vec<u8>>>;

    /// The first `limit` entries of the range, in the order of their keys.
    async fn scan(&self, range: KeyRange, limit: usize) -> Result<Vec<(Key, Vec<u8>)>>;

    /// Makes all the writes if every guard holds, and none otherwise. Returns once they would
    /// survive a power cut. A commit whose future is dropped may still be made.
    async fn commit(&self, commit: Commit) -> Result<()>;

    /// The store as it is now. Commits go on while the snapshot lives, and it sees none of them.
    async fn snapshot(&self) -> Result<Box<dyn Source>>;

    /// Loads the watcher, and then tells it of each later commit, in order, once it is durable and
    /// before this process acknowledges it. This process must not commit meanwhile. A store has one
    /// watcher, the latest.
    async fn watch(&self, watcher: Arc<dyn Watcher>) -> Result<()>;

    /// Waits until the store can no longer write, and says why.
    async fn failure(&self) -> StoreError;

    /// The bytes that the store takes on disk.
    async fn size(&self) -> Result<u64>;

    /// None for a store that one process has to itself.
    fn cluster(&self) -> Option<&dyn Cluster> {
        None
    }
}

#[async_trait]
pub trait Watcher: Send + Sync {
    /// Starts from this state: at first, and again if the watcher has missed commits.
    async fn load(&self, state: &dyn Source) -> Result<()>;

    fn committed(&self, writes: &[Write]);
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("the value of {0:?} is not the one expected")]
    Conflict(Key),
    #[error("too many commits are waiting for the disk")]
    Overloaded,
    #[error("the node at {} holds the lease", .0.address)]
    Leased(Peer),
    #[error(
        "The database cannot be used ({0}): check that PostgreSQL is running, and the address in --database-url."
    )]
    Unavailable(String),
    #[error(
        "Another Recreo process is using the database, and a rebuild needs it to itself: stop every node \
         first, and start none until the rebuild is over."
    )]
    NotAlone,
    #[error(
        "The data folder {0} is in use by another Recreo process: stop that one first, or choose another \
         folder with --data."
    )]
    Locked(PathBuf),
    #[error("The data folder {folder} cannot be used ({cause}): choose another with --data.")]
    Unusable { folder: PathBuf, cause: String },
    #[error(
        "The data is in format {found}, and this version of Recreo reads format {known}: run the version \
         that wrote it, or a later one."
    )]
    UnknownFormat { found: u32, known: u32 },
    #[error("There is no Recreo data here: name its place with --data or --database-url.")]
    Empty,
    #[error(
        "A restore into this store has not finished, so it holds only part of the data: run `recreo restore` again."
    )]
    UnfinishedRestore,
    #[error("The stored data is damaged ({0}): restore a backup.")]
    Damaged(String),
    #[error(
        "The storage failed ({0}). Nothing acknowledged is lost: check the disk and its free space, and start again."
    )]
    Failed(String),
}

impl From<minicbor::decode::Error> for StoreError {
    fn from(error: minicbor::decode::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// Appends a value's CBOR to a buffer.
pub(crate) fn encode_into(buffer: &mut Vec<u8>, value: &impl minicbor::Encode<()>) {
    minicbor::encode(value, buffer)
        .expect("no stored type refuses to be encoded, and a vector takes any write");
}

pub(crate) fn encode(value: &impl minicbor::Encode<()>) -> Vec<u8> {
    let mut buffer = Vec::with_capacity(96);
    encode_into(&mut buffer, value);
    buffer
}
