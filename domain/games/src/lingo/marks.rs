use std::ops::Deref;

use arrayvec::ArrayVec;
use minicbor::{Decode, Decoder, Encode, Encoder, decode, encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::word::{LONGEST, Word};

/// A letter is `correct` in its place, `present` elsewhere in the word, or `absent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = LingoMark)]
#[cbor(index_only)]
pub enum Mark {
    #[n(0)]
    Absent,
    #[n(1)]
    Present,
    #[n(2)]
    Correct,
}

/// One mark for each letter of a guess.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = LingoMarks, value_type = Vec<Mark>)]
pub struct Marks(ArrayVec<Mark, LONGEST>);

impl Marks {
    /// Exact matches are marked first. The answer's other letters then make `present` marks from
    /// left to right, each used once.
    pub fn of(guess: Word, answer: Word) -> Self {
        let pairs = || guess.letters().iter().zip(answer.letters());
        let mut spare: ArrayVec<_, LONGEST> =
            pairs().filter(|(a, b)| a != b).map(|(_, hidden)| hidden).collect();
        let marks = pairs().map(|(guessed, hidden)| {
            if guessed == hidden {
                Mark::Correct
            } else if let Some(at) = spare.iter().position(|&letter| letter == guessed) {
                spare.swap_remove(at);
                Mark::Present
            } else {
                Mark::Absent
            }
        });
        Self(marks.collect())
    }
}

impl Deref for Marks {
    type Target = [Mark];

    fn deref(&self) -> &[Mark] {
        &self.0
    }
}

impl<C> Encode<C> for Marks {
    fn encode<W: encode::Write>(
        &self,
        encoder: &mut Encoder<W>,
        _: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        encoder.encode(self.0.as_slice())?.ok()
    }
}

impl<C> Decode<'_, C> for Marks {
    fn decode(decoder: &mut Decoder<'_>, _: &mut C) -> Result<Self, decode::Error> {
        decoder.array_iter()?.take(LONGEST).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn marks(answer: &str, guess: &str) -> Marks {
        Marks::of(guess.parse().unwrap(), answer.parse().unwrap())
    }

    #[test]
    fn the_worked_examples_hold() {
        for (answer, guess, expected) in [
            ("APPLE", "PANDA", "PP---"),
            ("SKILL", "LABEL", "P---C"),
            ("COCHE", "COCOS", "CCC--"),
            ("SUEÑO", "SUENO", "CCC-C"),
        ] {
            let shown: String =
                marks(answer, guess).iter().map(|&mark| ['-', 'P', 'C'][mark as usize]).collect();
            assert_eq!(shown, expected, "{guess} against {answer}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_letter_is_marked_as_often_as_both_words_have_it_and_from_the_left(
            answer in "[ABÑ]{6}",
            guess in "[ABÑ]{6}",
        ) {
            let marks = marks(&answer, &guess);
            for ((guessed, hidden), mark) in guess.chars().zip(answer.chars()).zip(marks.iter()) {
                prop_assert_eq!(guessed == hidden, *mark == Mark::Correct);
            }
            for letter in "ABÑ".chars() {
                let own = || guess.chars().zip(marks.iter()).filter(|(c, _)| *c == letter).map(|(_, mark)| *mark);
                let shared = answer.matches(letter).count().min(own().count());
                prop_assert_eq!(own().filter(|&mark| mark != Mark::Absent).count(), shared);
                prop_assert!(own().skip_while(|&mark| mark != Mark::Absent).all(|mark| mark != Mark::Present));
            }
        }
    }
}
