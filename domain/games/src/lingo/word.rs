use std::{fmt, str::FromStr};

use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};
use unicode_normalization::UnicodeNormalization;

use super::Letters;

pub(super) const LONGEST: usize = Letters::MAX.get() as usize;

/// A word of 5 or 6 letters of the Spanish alphabet, in capitals and without accents.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word {
    /// Latin-1, in which `Ñ` is one byte like the others; zero after the last letter.
    letters: [u8; LONGEST],
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAWord {
    #[error("has {}, which is not a letter from A to Z or Ñ", crate::text::quoted(&.0.to_string()))]
    Character(char),
    #[error("has {0} letters")]
    Length(usize),
}

impl Word {
    pub(super) fn letters(&self) -> &[u8] {
        &self.letters[..self.length()]
    }

    pub fn length(&self) -> usize {
        self.letters.iter().position(|&letter| letter == 0).unwrap_or(LONGEST)
    }

    pub fn chars(&self) -> impl Iterator<Item = char> {
        self.letters().iter().copied().map(char::from)
    }

    fn from_letters(letters: &[u8]) -> Result<Self, NotAWord> {
        let length = u8::try_from(letters.len()).ok().and_then(Letters::new);
        length.ok_or(NotAWord::Length(letters.len()))?;
        Ok(Self { letters: std::array::from_fn(|at| letters.get(at).copied().unwrap_or(0)) })
    }
}

/// The capital that a character stands for. Stress accents and the diaeresis do not count.
fn letter(character: char) -> Option<u8> {
    let mut parts = character.nfd();
    match (parts.next()?.to_ascii_uppercase(), parts.next(), parts.next()) {
        ('N', Some('\u{303}'), None) => u8::try_from('Ñ').ok(),
        (base @ 'A'..='Z', None | Some('\u{300}'..='\u{302}' | '\u{308}'), None) => Some(base as u8),
        _ => None,
    }
}

impl FromStr for Word {
    type Err = NotAWord;

    fn from_str(text: &str) -> Result<Self, NotAWord> {
        let letters =
            text.trim().nfc().map(|character| letter(character).ok_or(NotAWord::Character(character)));
        Self::from_letters(&letters.collect::<Result<Vec<_>, _>>()?)
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        word.chars().collect()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from(*self))
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl<C> Encode<C> for Word {
    fn encode<W: encode::Write>(
        &self,
        encoder: &mut Encoder<W>,
        _: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        encoder.bytes(self.letters())?.ok()
    }
}

impl<C> Decode<'_, C> for Word {
    fn decode(decoder: &mut Decoder<'_>, _: &mut C) -> Result<Self, decode::Error> {
        Self::from_letters(decoder.bytes()?).map_err(decode::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Result<String, NotAWord> {
        text.parse::<Word>().map(String::from)
    }

    #[test]
    fn case_spaces_and_accents_do_not_count() {
        for text in ["árbol", " ARBOL\t", "a\u{301}rbol", "Àrbol"] {
            assert_eq!(shown(text).unwrap(), "ARBOL");
        }
        assert_eq!(shown("agüero").unwrap(), "AGUERO");
    }

    #[test]
    fn enye_is_a_letter_of_its_own_in_either_spelling() {
        assert_eq!(shown("sueño").unwrap(), "SUEÑO");
        assert_eq!(shown("suen\u{303}o").unwrap(), "SUEÑO");
    }

    #[test]
    fn anything_else_is_not_a_word() {
        assert_eq!(shown("ar bol"), Err(NotAWord::Character(' ')));
        assert_eq!(shown("c0che"), Err(NotAWord::Character('0')));
        assert_eq!(shown("plaça"), Err(NotAWord::Character('ç')));
        assert_eq!(shown("casa"), Err(NotAWord::Length(4)));
        assert_eq!(shown(&"a".repeat(261)), Err(NotAWord::Length(261)));
    }
}
