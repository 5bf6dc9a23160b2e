//! Work on a store as a whole. Each job goes through it in batches, and so in constant memory.

mod backup;
mod backup_file;
mod mark;
mod rebuild;
mod restore;
mod verify;

pub use backup::Backup;
pub use backup_file::{BackupError, BackupReader};
pub(crate) use rebuild::finish_rebuild;
pub use rebuild::rebuild;
pub use restore::restore;
pub use verify::{Findings, verify};

/// What a long job is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Deleting entries.
    Clearing,
    /// Folding matches.
    Replaying,
    /// Comparing entries.
    Comparing,
}

/// Is told of each batch, and of how many items it had.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize) + Sync);
