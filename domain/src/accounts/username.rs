use std::{fmt, str::FromStr};

use minicbor::{Decode, Encode};
use recreo_games::text;
use unicode_normalization::UnicodeNormalization;

use crate::{Denial, signing::digest, store::Key, tables::Table};

const LONGEST: usize = 32;

/// A name that is safe in a path, a terminal and a spreadsheet. It keeps its case and accents.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct Username(#[n(0)] String);

impl Username {
    /// Stands in for a name that was erased. Nobody can take it, as no username has brackets.
    pub(super) fn erased() -> Self {
        Self("(erased)".to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for the spellings of one name, and sorting as lists of names do.
    pub(crate) fn order(&self) -> String {
        order_of(&self.0)
    }

    /// Whoever has this key has the name.
    pub(super) fn key(&self) -> Key {
        Table::Username.with(digest(text::identity(&self.0).as_bytes()))
    }
}

pub(super) fn order_of(name: &str) -> String {
    format!("{}\0{}", text::sort_key(name), text::identity(name))
}

impl FromStr for Username {
    type Err = Denial;

    fn from_str(text: &str) -> Result<Self, Denial> {
        let name: String = text.trim().nfkc().take(LONGEST + 1).collect();
        let valid = name.chars().count() <= LONGEST
            && name.starts_with(char::is_alphanumeric)
            && name.chars().all(|character| character.is_alphanumeric() || "._-".contains(character));
        if valid { Ok(Self(name)) } else { Err(Denial::InvalidUsername) }
    }
}

impl fmt::Display for Username {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_username_keeps_its_accents_and_is_the_same_in_any_case() {
        let [typed, pasted] =
            ["Íñigo", " i\u{301}n\u{303}IGO "].map(|name| name.parse::<Username>().unwrap());
        assert_eq!(typed.as_str(), "Íñigo");
        assert_eq!((typed.key(), typed.order()), (pasted.key(), pasted.order()));
    }

    #[test]
    fn nothing_that_a_path_a_terminal_or_a_spreadsheet_would_act_on_is_a_username() {
        for name in ["", "..", "a/b", "a b", "=1", "-1", "a\u{1b}", "a\u{202e}b", "(guest)", &"a".repeat(33)]
        {
            assert_eq!(name.parse::<Username>(), Err(Denial::InvalidUsername), "{name:?}");
        }
    }
}
