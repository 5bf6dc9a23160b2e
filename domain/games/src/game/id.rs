use std::{fmt, str::FromStr};

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

/// An identifier: 16 hexadecimal digits. Later ones sort after earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, ToSchema, Encode, Decode)]
#[serde(try_from = "String")]
#[schema(value_type = String, pattern = "^[0-9a-f]{16}$")]
#[cbor(transparent)]
pub struct Id(#[n(0)] pub u64);

#[derive(Debug, thiserror::Error)]
#[error("an id is 16 hexadecimal digits")]
pub struct NotAnId;

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl FromStr for Id {
    type Err = NotAnId;

    fn from_str(text: &str) -> Result<Self, NotAnId> {
        u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16).map(Self).ok_or(NotAnId)
    }
}

impl TryFrom<String> for Id {
    type Error = NotAnId;

    fn try_from(text: String) -> Result<Self, NotAnId> {
        text.parse()
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
