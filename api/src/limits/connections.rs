//! How many connections the server holds: in all, and from one address.

use std::{collections::hash_map::Entry, sync::Arc};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::Address;

const MOST: usize = 50_000;
/// Six, as a browser opens, for each of several hundred computers.
const MOST_PER_ADDRESS: usize = 4096;

/// As many as leave the store the files that it needs. The usual soft limit on open files, 1,024,
/// would be only a few classrooms, so this first raises it to the hard one.
#[cfg(unix)]
pub fn most_connections() -> std::io::Result<usize> {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
    const OTHER_FILES: u64 = 256;

    let (soft, hard) = getrlimit(RLIMIT_NOFILE)?;
    let wanted = hard.min(MOST as u64 + OTHER_FILES).max(soft);
    // macOS refuses more than a limit of its own.
    let files = setrlimit(RLIMIT_NOFILE, wanted, hard).map_or(soft, |()| wanted);
    Ok((files - OTHER_FILES.min(files / 2)).min(MOST as u64) as usize)
}

#[cfg(not(unix))]
pub fn most_connections() -> std::io::Result<usize> {
    Ok(MOST)
}

#[derive(Clone, Default)]
pub struct Connections(Arc<Mutex<HashMap<Address, usize>>>);

/// A connection counts until this is dropped.
pub struct Place(Connections, Address);

impl Connections {
    pub fn place_for(&self, address: Address) -> Option<Place> {
        let mut counts = self.0.lock();
        let count = counts.entry(address).or_default();
        (*count < MOST_PER_ADDRESS).then(|| {
            *count += 1;
            Place(self.clone(), address)
        })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let Self(Connections(counts), address) = self;
        if let Entry::Occupied(count) = counts.lock().entry(*address).and_modify(|count| *count -= 1)
            && *count.get() == 0
        {
            count.remove();
        }
    }
}
