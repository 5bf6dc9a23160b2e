//! What the store holds: a key's first byte names its table, and every value is CBOR.

use std::ops::Deref;

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use minicbor::Decode;
use recreo_games::{GameKind, Id, Time};
use strum::FromRepr;

use crate::{
    Result,
    store::{Commit, Key, KeyRange, Source, Store, StoreError},
};

/// The version of the tables' keys and values, events included.
pub const FORMAT: u32 = 1;

/// The tags are stored: never change or reuse one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Table {
    /// → the format version
    Format = 0,
    /// → the secret that signs tokens and links
    SigningKey = 1,
    /// account → name, role, password hash, sign-ins
    Account = 2,
    /// digest of a username → nothing; it keeps names unique
    Username = 3,
    /// account → the last match with others in which it took a seat; a promotion guards on it
    LastSeat = 4,
    /// game → its settings version in force
    CurrentSettings = 5,
    /// game, version → settings
    Settings = 6,
    /// newest first → what an administrator did
    Audit = 7,
    /// game, match → header and records
    Log = 8,
    /// digest of caller and idempotency key → receipt
    Receipt = 9,
    /// → the rebuild under way; present while the read models are incomplete
    Rebuilding = 10,
    /// → the restore that is filling the store; present until it has finished
    Restoring = 11,

    /// game, match → summary
    Summary = 16,
    /// status, audience, game, newest first → nothing
    Listing = 17,
    /// time, game, match → nothing
    Alarm = 18,
    /// game, account → career
    Career = 19,
    /// game, account, opponent → career against that opponent
    Rivalry = 20,
    /// game, account, latest finish first, match → sheet
    Sheet = 21,
}

impl Table {
    /// The tables that follow from the logs alone.
    pub const READ_MODELS: [Self; 6] =
        [Self::Summary, Self::Listing, Self::Alarm, Self::Career, Self::Rivalry, Self::Sheet];

    pub fn of(key: &Key) -> Option<Self> {
        Self::from_repr(*key.first()?)
    }

    pub fn key(self) -> Key {
        Key::default().and([self as u8])
    }

    pub fn with(self, part: impl KeyPart) -> Key {
        part.append_to(self.key())
    }
}

/// A value as part of a key: of a fixed size, and sorting as the value does.
pub trait KeyPart: Sized {
    fn append_to(self, key: Key) -> Key;

    /// Takes the value off the front of the bytes.
    fn take(bytes: &mut &[u8]) -> Option<Self>;

    /// Reads what follows the table's tag.
    fn parse(key: &Key) -> Result<Self> {
        let parts = key.get(1..).and_then(|mut parts| Self::take(&mut parts));
        Ok(parts.ok_or_else(|| StoreError::Damaged(format!("the key {key:?} cannot be read")))?)
    }
}

impl<const N: usize> KeyPart for [u8; N] {
    fn append_to(self, key: Key) -> Key {
        key.and(self)
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        bytes.split_off(..N)?.try_into().ok()
    }
}

/// Implements [`KeyPart`] by way of a byte array.
macro_rules! key_part {
    ($type:ty, $to_bytes:expr, $from_bytes:expr) => {
        impl $crate::tables::KeyPart for $type {
            fn append_to(self, key: $crate::store::Key) -> $crate::store::Key {
                key.and($to_bytes(self))
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                $crate::tables::KeyPart::take(bytes).and_then($from_bytes)
            }
        }
    };
}
pub(crate) use key_part;

/// Sorts the largest first, as scans only go up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Descending(pub u64);

key_part!(Descending, |Descending(n)| (!n).to_be_bytes(), |bytes| Some(Descending(!u64::from_be_bytes(
    bytes
))));
key_part!(Id, |Id(n)| n.to_be_bytes(), |bytes| Some(Id(u64::from_be_bytes(bytes))));
key_part!(Time, |time: Time| time.unix_millis().to_be_bytes(), |bytes| {
    Some(Time::from_unix_millis(u64::from_be_bytes(bytes)))
});
key_part!(GameKind, |game| [game as u8], |[tag]: [u8; 1]| GameKind::from_repr(tag));

macro_rules! tuple_key_part {
    ($($part:ident: $type:ident),+) => {
        impl<$($type: KeyPart),+> KeyPart for ($($type,)+) {
            fn append_to(self, mut key: Key) -> Key {
                let ($($part,)+) = self;
                $(key = $part.append_to(key);)+
                key
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(($($type::take(bytes)?,)+))
            }
        }
    };
}

tuple_key_part!(a: A, b: B);
tuple_key_part!(a: A, b: B, c: C);
tuple_key_part!(a: A, b: B, c: C, d: D);

pub fn decode<T: for<'b> Decode<'b, ()>>(bytes: &[u8]) -> Result<T> {
    Ok(minicbor::decode(bytes).map_err(StoreError::from)?)
}

/// A value together with its stored bytes, so that a commit can demand that it has not changed.
#[derive(Clone, Debug)]
pub struct Row<T> {
    pub key: Key,
    pub bytes: Vec<u8>,
    pub value: T,
}

impl<T: for<'b> Decode<'b, ()>> Row<T> {
    pub fn decode(key: Key, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self { key, value: decode(&bytes)?, bytes })
    }
}

impl<T> Row<T> {
    pub fn guard(&self, commit: &mut Commit) {
        commit.expect(self.key, Some(self.bytes.clone()));
    }
}

impl<T> Deref for Row<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl dyn Store {
    pub(crate) async fn read<T: for<'b> Decode<'b, ()>>(&self, key: Key) -> Result<Option<T>> {
        self.get(key).await?.map(|bytes| decode(&bytes)).transpose()
    }

    /// Reads a value, and makes the commit depend on its staying as it is.
    pub(crate) async fn read_for<T: for<'b> Decode<'b, ()>>(
        &self,
        commit: &mut Commit,
        key: Key,
    ) -> Result<Option<T>> {
        let bytes = self.get(key).await?;
        let value = bytes.as_deref().map(decode).transpose()?;
        commit.expect(key, bytes);
        Ok(value)
    }
}

/// Goes through the keys under a prefix in constant memory.
pub(crate) struct Batches<S> {
    source: S,
    range: KeyRange,
}

impl<S: Deref<Target: Source>> Batches<S> {
    pub fn new(source: S, prefix: Key) -> Self {
        Self { source, range: KeyRange::under(prefix) }
    }

    pub async fn next(&mut self) -> Result<Option<Vec<(Key, Vec<u8>)>>> {
        let batch = self.source.batch(self.range).await?;
        let Some((last, _)) = batch.last() else { return Ok(None) };
        self.range.after = Some(*last);
        Ok(Some(batch))
    }

    /// One at a time. The stream may be polled again after its end.
    pub fn entries(self) -> impl Stream<Item = Result<(Key, Vec<u8>)>> {
        let batches = stream::try_unfold(self, async |mut batches| {
            Ok::<_, crate::Error>(batches.next().await?.map(|batch| (stream::iter(batch).map(Ok), batches)))
        });
        batches.try_flatten().fuse()
    }
}
