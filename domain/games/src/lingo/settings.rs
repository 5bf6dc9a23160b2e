//! What the administrator controls.

use itertools::Itertools;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ClockSeconds, Refusal, Word, rules};

bounded! {
    /// The length of the words.
    Letters as LingoLetters: u8 = 5..=6
}

bounded! {
    /// The number of words that each player gets in a versus match.
    WordsEach as LingoWordsEach: u8 = 1..=10
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(deny_unknown_fields)]
#[schema(as = LingoSettings)]
pub struct Options {
    #[n(0)]
    pub letters: Letters,
    #[n(1)]
    pub words: WordsEach,
    /// Whether each word's first letter is shown for free.
    #[n(2)]
    pub first_letter: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { letters: Letters(5), words: WordsEach(3), first_letter: true }
    }
}

/// The options and the word lists. The list for the chosen length is never empty.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Settings {
    #[n(0)]
    options: Options,
    #[n(1)]
    short_words: Vec<Word>,
    #[n(2)]
    long_words: Vec<Word>,
}

/// Lingo's settings in force, and its fixed numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = LingoInfo)]
pub struct Info {
    pub settings: Options,
    pub five_letter_words: usize,
    pub six_letter_words: usize,
    /// The points for a word solved at each attempt; there are as many attempts as entries.
    pub points: Vec<i32>,
    pub letter_hint_cost: i32,
    pub word_hint_cost: i32,
    pub min_clock_seconds: ClockSeconds,
    pub max_clock_seconds: ClockSeconds,
    pub default_clock_seconds: ClockSeconds,
}

impl Settings {
    /// Duplicates collapse.
    pub fn new(options: Options, words: impl IntoIterator<Item = Word>) -> Result<Self, Refusal> {
        let (short_words, long_words) = words.into_iter().unique().partition(|word| word.length() == 5);
        let settings = Self { options, short_words, long_words };
        if settings.words_in_use().is_empty() {
            return Err(Refusal::EmptyWordList { letters: options.letters.get() });
        }
        Ok(settings)
    }

    pub(super) fn shipped() -> Self {
        let list = |text: &str| text.lines().filter_map(|line| line.parse().ok()).collect();
        Self {
            options: Options::default(),
            short_words: list(include_str!("words/five.txt")),
            long_words: list(include_str!("words/six.txt")),
        }
    }

    pub fn with_options(&self, options: Options) -> Result<Self, Refusal> {
        Self::new(options, self.short_words.iter().chain(&self.long_words).copied())
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn words(&self, letters: Letters) -> &[Word] {
        if letters == Letters::MIN { &self.short_words } else { &self.long_words }
    }

    pub fn words_in_use(&self) -> &[Word] {
        self.words(self.options.letters)
    }

    pub(super) fn info(&self) -> Info {
        Info {
            settings: self.options,
            five_letter_words: self.short_words.len(),
            six_letter_words: self.long_words.len(),
            points: rules::POINTS.to_vec(),
            letter_hint_cost: rules::LETTER_HINT_COST,
            word_hint_cost: rules::WORD_HINT_COST,
            min_clock_seconds: ClockSeconds::MIN,
            max_clock_seconds: ClockSeconds::MAX,
            default_clock_seconds: ClockSeconds::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_word_is_valid_and_distinct_and_there_are_a_thousand_of_each_length() {
        let shipped = Settings::shipped();
        assert_eq!(shipped.with_options(shipped.options), Ok(shipped.clone()));
        assert_eq!(shipped.short_words.len(), include_str!("words/five.txt").lines().count());
        assert_eq!(shipped.long_words.len(), include_str!("words/six.txt").lines().count());
        assert!(shipped.short_words.len() >= 1000 && shipped.long_words.len() >= 1000);
    }
}
