use std::{cmp::Ordering, fmt, ops::Deref};

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};

use super::StoreError;

/// Up to 31 bytes, held inline and ordered as a byte string.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Key {
    /// Zero past `length`.
    bytes: [u8; Self::LONGEST],
    length: u8,
}

impl Key {
    const LONGEST: usize = 31;
    pub(super) const LAST: Self = Self { bytes: [u8::MAX; Self::LONGEST], length: Self::LONGEST as u8 };

    /// This key followed by more bytes.
    ///
    /// # Panics
    ///
    /// If they do not fit. Keys are made of parts of a fixed size, so no input can cause that.
    #[must_use]
    pub fn and(mut self, more: impl AsRef<[u8]>) -> Self {
        let (start, more) = (self.len(), more.as_ref());
        self.bytes[start..start + more.len()].copy_from_slice(more);
        self.length += more.len() as u8;
        self
    }

    /// The key as two numbers in the same order, which compare much faster than bytes do.
    fn rank(&self) -> (u128, u128) {
        let mut halves = [[0; 16]; 2];
        halves.as_flattened_mut()[..Self::LONGEST].copy_from_slice(&self.bytes);
        halves[1][15] = self.length;
        (u128::from_be_bytes(halves[0]), u128::from_be_bytes(halves[1]))
    }
}

impl Deref for Key {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl AsRef<[u8]> for Key {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl TryFrom<&[u8]> for Key {
    type Error = StoreError;

    fn try_from(bytes: &[u8]) -> Result<Self, StoreError> {
        let fits = bytes.len() <= Self::LONGEST;
        fits.then(|| Self::default().and(bytes))
            .ok_or_else(|| StoreError::Damaged("a key is too long".into()))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

impl<C> Encode<C> for Key {
    fn encode<W: encode::Write>(
        &self,
        encoder: &mut Encoder<W>,
        _: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        encoder.bytes(self)?.ok()
    }
}

impl<C> Decode<'_, C> for Key {
    fn decode(decoder: &mut Decoder<'_>, _: &mut C) -> Result<Self, decode::Error> {
        decoder.bytes()?.try_into().map_err(decode::Error::custom)
    }
}

/// The keys that begin with `prefix` and, if there is an `after`, come after it.
#[derive(Clone, Copy, Debug)]
pub struct KeyRange {
    pub prefix: Key,
    pub after: Option<Key>,
}

impl KeyRange {
    pub fn under(prefix: Key) -> Self {
        Self { prefix, after: None }
    }

    /// Where the range starts and ends; nothing if it is empty.
    pub(super) fn bounds(self) -> Option<(std::ops::Bound<Key>, std::ops::Bound<Key>)> {
        use std::ops::Bound::{Excluded, Included};
        let last = self.prefix.and(&[u8::MAX; Key::LONGEST][self.prefix.len()..]);
        match self.after.filter(|after| *after >= self.prefix) {
            Some(after) => (after < last).then_some((Excluded(after), Included(last))),
            None => Some((Included(self.prefix), Included(last))),
        }
    }
}
