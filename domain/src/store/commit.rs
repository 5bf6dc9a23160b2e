use minicbor::{Decode, Encode};

use super::{Key, Lease};

/// Writes that are made together, provided that the guards hold.
#[derive(Clone, Debug, Default)]
pub struct Commit {
    pub guards: Vec<Guard>,
    pub writes: Vec<Write>,
    /// Only where there is a [`Cluster`](super::Cluster).
    pub lease: Option<Lease>,
}

/// The value that a key must have, or that it must have none. A match's summary carries its version,
/// so a guard on it is how an append names the version that it expects.
#[derive(Clone, Debug)]
pub struct Guard {
    pub key: Key,
    pub value: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Write {
    #[n(0)]
    pub key: Key,
    #[n(1)]
    pub change: Change,
}

/// Each change can be made twice with the same result, so a store may repeat one after a crash.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Change {
    #[n(0)]
    Delete,
    /// Keeps the first `kept` bytes of the value, which are either none or all, and adds `bytes`.
    #[n(1)]
    Set {
        #[n(0)]
        kept: usize,
        #[cbor(n(1), with = "minicbor::bytes")]
        bytes: Vec<u8>,
    },
}

impl Commit {
    pub fn expect(&mut self, key: Key, value: Option<Vec<u8>>) {
        self.guards.push(Guard { key, value });
    }

    pub fn put(&mut self, key: Key, bytes: Vec<u8>) {
        self.append(key, 0, bytes);
    }

    /// Adds to a value that is now `length` bytes long, at a cost that does not depend on that length.
    pub fn append(&mut self, key: Key, length: usize, bytes: Vec<u8>) {
        self.writes.push(Write { key, change: Change::Set { kept: length, bytes } });
    }

    pub fn delete(&mut self, key: Key) {
        self.writes.push(Write { key, change: Change::Delete });
    }

    pub fn extend(&mut self, other: Self) {
        self.guards.extend(other.guards);
        self.writes.extend(other.writes);
        self.lease = other.lease.or(self.lease);
    }
}
