//! How many connections the server holds: in all, and from one address.

use std::{collections::hash_map::Entry, io, sync::Arc};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::Address;

const MOST: usize = 50_000;
/// Six, as a browser opens, for each of several hundred computers.
const MOST_PER_ADDRESS: usize = 4096;
/// So many more are held until they can be told why they are refused. That has to wait for a request.
const MOST_EXCESS: usize = 256;

/// As many as leave the store the files that it needs. The usual soft limit on open files, 1,024,
/// would be only a few classrooms, so this first raises it to the hard one.
#[cfg(unix)]
pub fn most_connections() -> io::Result<usize> {
    use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
    const OTHER_FILES: u64 = 256;

    let (soft, hard) = getrlimit(RLIMIT_NOFILE)?;
    let wanted = hard.min(MOST as u64 + OTHER_FILES).max(soft);
    // macOS refuses more than a limit of its own.
    let files = setrlimit(RLIMIT_NOFILE, wanted, hard).map_or(soft, |()| wanted);
    Ok((files - OTHER_FILES.min(files / 2)).min(MOST as u64) as usize)
}

#[cfg(not(unix))]
pub fn most_connections() -> io::Result<usize> {
    Ok(MOST)
}

#[derive(Clone, Default)]
pub struct Connections(Arc<Mutex<HashMap<Address, usize>>>);

/// A connection counts until this is dropped.
pub struct Place {
    among: Connections,
    address: Address,
    number: usize,
}

/// Marks a connection that is one too many for its address.
pub struct Excess;

impl Connections {
    pub fn place_for(&self, address: Address) -> io::Result<Place> {
        let mut counts = self.0.lock();
        let count = counts.entry(address).or_default();
        if *count == MOST_PER_ADDRESS + MOST_EXCESS {
            return Err(io::ErrorKind::ConnectionRefused.into());
        }
        *count += 1;
        Ok(Place { among: self.clone(), address, number: *count })
    }
}

impl Place {
    pub fn excess(&self) -> Option<Excess> {
        (self.number > MOST_PER_ADDRESS).then_some(Excess)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let Self { among: Connections(counts), address, .. } = self;
        if let Entry::Occupied(count) = counts.lock().entry(*address).and_modify(|count| *count -= 1)
            && *count.get() == 0
        {
            count.remove();
        }
    }
}
