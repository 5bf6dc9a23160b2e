//! The backup file: a store's keys and values, in the order of the keys.
//!
//! ```text
//! file    = heading block* end
//! heading = "RECREO BACKUP\n", version: u32, time taken: u64
//! block   = length: u32, a CBOR sequence of key, value, key, value…, checksum
//! end     = a block of length 0
//! ```
//!
//! Numbers are big-endian. A checksum is the BLAKE3 hash of the heading and of every length and
//! sequence so far, so a block is trusted only in its own place in its own file.

use std::io::{self, Read};

use minicbor::{Decoder, bytes::ByteSlice};
use recreo_games::Time;

use crate::{
    Error,
    store::{Key, StoreError, encode_into},
};

const MAGIC: &[u8; 14] = b"RECREO BACKUP\n";
const VERSION: u32 = 1;
/// A block ends with the entry that takes it past this size.
const BLOCK_BYTES: usize = 256 << 10;
/// Well above a block that ends with the longest value, and all that a bad length can make us read.
const MOST_BLOCK_BYTES: u32 = 64 << 20;

type Entries = Vec<(Key, Vec<u8>)>;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("This is not a Recreo backup: `recreo backup` makes one.")]
    NotABackup,
    #[error(
        "The backup is of version {found}, and this Recreo reads version {VERSION}: restore it with the Recreo \
         that made it, or a later one."
    )]
    UnknownVersion { found: u32 },
    #[error("The backup is cut short: copy it again, or use another.")]
    CutShort,
    #[error("The backup is damaged ({0}): copy it again, or use another.")]
    Damaged(&'static str),
    #[error("The backup cannot be read ({0}).")]
    Unreadable(io::Error),
    #[error(
        "There is data here already, and a restore replaces none: restore into an empty folder or database."
    )]
    NotEmpty,
    #[error("Another process is using the same store: stop it, and restore again.")]
    Contested,
    #[error(transparent)]
    Domain(Error),
}

impl From<io::Error> for BackupError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutShort } else { Self::Unreadable(error) }
    }
}

impl From<Error> for BackupError {
    fn from(error: Error) -> Self {
        if let Error::Store(StoreError::Conflict(_)) = error { Self::Contested } else { Self::Domain(error) }
    }
}

impl From<StoreError> for BackupError {
    fn from(error: StoreError) -> Self {
        Error::from(error).into()
    }
}

/// Turns entries into the bytes of a file.
pub(crate) struct BackupWriter {
    hasher: blake3::Hasher,
    block: Vec<u8>,
    /// What is ready to be taken.
    pub bytes: Vec<u8>,
}

impl BackupWriter {
    pub fn new(taken_at: Time) -> Self {
        let bytes = heading(taken_at);
        Self { hasher: blake3::Hasher::new().update(&bytes).clone(), block: Vec::new(), bytes }
    }

    pub fn add(&mut self, key: Key, value: &[u8]) {
        encode_into(&mut self.block, &key);
        encode_into(&mut self.block, &<&ByteSlice>::from(value));
        if self.block.len() >= BLOCK_BYTES {
            self.close_block();
        }
    }

    /// The rest of the file.
    pub fn finish(mut self) -> Vec<u8> {
        if !self.block.is_empty() {
            self.close_block();
        }
        self.close_block();
        self.bytes
    }

    fn close_block(&mut self) {
        let start = self.bytes.len();
        self.bytes.extend((self.block.len() as u32).to_be_bytes());
        self.bytes.append(&mut self.block);
        let checksum = self.hasher.update(&self.bytes[start..]).finalize();
        self.bytes.extend(checksum.as_bytes());
    }
}

/// Gives out nothing that its checksum does not vouch for.
pub struct BackupReader<R> {
    pub taken_at: Time,
    file: R,
    hasher: blake3::Hasher,
    last_key: Key,
}

impl<R: Read> BackupReader<R> {
    pub fn open(mut file: R) -> Result<Self, BackupError> {
        match array(&mut file) {
            Ok(magic) if magic == *MAGIC => {}
            Ok(_) | Err(BackupError::CutShort) => return Err(BackupError::NotABackup),
            Err(error) => return Err(error),
        }
        let found = u32::from_be_bytes(array(&mut file)?);
        if found != VERSION {
            return Err(BackupError::UnknownVersion { found });
        }
        let taken_at = Time::from_unix_millis(u64::from_be_bytes(array(&mut file)?));
        let hasher = blake3::Hasher::new().update(&heading(taken_at)).clone();
        Ok(Self { taken_at, file, hasher, last_key: Key::default() })
    }

    /// Reads to the end, which shows that the file is whole.
    pub fn check(mut self) -> Result<(), BackupError> {
        while self.block()?.is_some() {}
        Ok(())
    }

    /// The entries of the next block; none at the end of the file.
    pub(crate) fn block(&mut self) -> Result<Option<Entries>, BackupError> {
        let length = u32::from_be_bytes(array(&mut self.file)?);
        if length > MOST_BLOCK_BYTES {
            return Err(BackupError::Damaged("a block is too long"));
        }
        let mut block = vec![0; length as usize];
        self.file.read_exact(&mut block)?;
        if self.hasher.update(&length.to_be_bytes()).update(&block).finalize() != array(&mut self.file)? {
            return Err(BackupError::Damaged("a checksum does not match"));
        }
        if !block.is_empty() {
            return self.entries(&block).map(Some);
        }
        match self.file.read(&mut [0])? {
            0 => Ok(None),
            _ => Err(BackupError::Damaged("there is more after its end")),
        }
    }

    fn entries(&mut self, block: &[u8]) -> Result<Entries, BackupError> {
        let (mut decoder, mut entries) = (Decoder::new(block), Vec::new());
        while decoder.position() < block.len() {
            let entry = decoder.decode().and_then(|key| Ok((key, decoder.bytes()?.to_vec())));
            let (key, value) = entry.map_err(|_| BackupError::Damaged("an entry cannot be read"))?;
            if key <= self.last_key {
                return Err(BackupError::Damaged("its keys are out of order"));
            }
            self.last_key = key;
            entries.push((key, value));
        }
        Ok(entries)
    }
}

fn heading(taken_at: Time) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_be_bytes(), &taken_at.unix_millis().to_be_bytes()].concat()
}

fn array<const N: usize>(file: &mut impl Read) -> Result<[u8; N], BackupError> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
