//! The memory and the cores that large requests share. When there is no room, the reply is 503.

use std::{num::NonZero, sync::Arc};

use actix_web::web;
use recreo_domain::Denial;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::problem::{Failure, Result};

pub struct Capacity {
    /// The bodies that are arriving or being acted on.
    pub bodies: Memory,
    /// The replays that are being rendered or sent.
    pub replays: Memory,
    cores: Arc<Semaphore>,
}

pub struct Memory(Arc<Semaphore>);

/// Bytes that are free again when this is dropped.
pub type Reserved = OwnedSemaphorePermit;

impl Default for Capacity {
    fn default() -> Self {
        Self {
            bodies: Memory(Arc::new(Semaphore::new(64 << 20))),
            replays: Memory(Arc::new(Semaphore::new(128 << 20))),
            cores: Arc::new(Semaphore::new(cores())),
        }
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

impl Capacity {
    /// Runs long work off the HTTP workers, one piece for each core at a time.
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let core = self.cores.clone().acquire_owned().await;
        web::block(move || (work(), core).0).await.map_err(Failure::internal)
    }
}

impl Memory {
    pub fn reserve(&self, bytes: usize) -> Result<Reserved> {
        let bytes = u32::try_from(bytes).unwrap_or(u32::MAX);
        Ok(self.0.clone().try_acquire_many_owned(bytes).map_err(|_| Denial::Busy)?)
    }
}
