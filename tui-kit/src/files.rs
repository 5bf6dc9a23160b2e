//! Files that hold secrets.

use std::fs::OpenOptions;

/// Options for writing a file which, if they create it, only its owner can read.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
