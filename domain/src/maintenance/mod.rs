//! Work on a store as a whole. Each job goes through it in batches, and so in constant memory.

mod backup;
mod backup_file;
mod restore;

pub use backup::Backup;
pub use backup_file::{BackupError, BackupReader};
pub use restore::restore;
