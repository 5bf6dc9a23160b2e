//! Lists come a page at a time. A cursor says after which item to go on, so paging neither skips nor
//! repeats items while others come and go.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use minicbor::{Decode, Encode};

use crate::{Denial, Result, store::encode};

#[derive(Clone, Debug)]
pub struct Paging {
    pub limit: usize,
    pub cursor: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next: Option<String>,
}

impl Paging {
    pub fn first(limit: usize) -> Self {
        Self { limit, cursor: None }
    }

    /// The position that the cursor holds.
    pub fn after<P: for<'b> Decode<'b, ()>>(&self) -> Result<Option<P>> {
        let read = |cursor| minicbor::decode(&BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
        Ok(self.cursor.as_ref().map(|cursor| read(cursor).ok_or(Denial::InvalidCursor)).transpose()?)
    }

    /// One more than the limit: the extra item shows whether there is a next page.
    pub fn wanted(&self) -> usize {
        self.limit + 1
    }

    /// The page at the start of `items`. `position` gives what [`after`](Self::after) will return.
    pub fn page<T, P: Encode<()>>(
        &self,
        items: impl IntoIterator<Item = T>,
        position: impl FnOnce(&T) -> P,
    ) -> Page<T> {
        let mut rest = items.into_iter();
        let items: Vec<_> = rest.by_ref().take(self.limit).collect();
        let next = rest.next().and(items.last()).map(|last| cursor(&position(last)));
        Page { items, next }
    }
}

pub(crate) fn cursor(position: &impl Encode<()>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(encode(position))
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next: self.next }
    }
}
