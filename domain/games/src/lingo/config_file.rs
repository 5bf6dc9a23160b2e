//! The configuration file: a line of settings, the 5-letter words, a line with `6`, the 6-letter words.

use itertools::Itertools;

use super::{Letters, Lingo, Options, Settings, Word, word::NotAWord};
use crate::{
    files::{BadLines, Loaded, SettingsFile, numbered_lines},
    text::{quoted, sort_key},
};

/// What a spreadsheet puts between and around cells. None of it can be part of a word.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

impl SettingsFile for Lingo {
    const NAME: &'static str = "config";
    const EXTENSION: &'static str = "txt";
    const EXAMPLE: &'static str = "5 2 sí\nárbol\nbarco\ncampo\nsueño\n6\nciudad\nespejo\nmúsica\npiñata\n";

    fn read(text: &str) -> Result<Loaded<Settings>, BadLines> {
        let mut bad = BadLines::default();
        let lines = numbered_lines(text).map(|(number, line)| (number, line.trim_matches(is_padding)));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());

        let (first, heading) = lines.next().unwrap_or((1, ""));
        let options = bad.check(first, read_options(heading));
        let mut letters = Letters::MIN;
        let mut words = Vec::new();
        for (number, line) in lines {
            match line {
                "6" if letters == Letters::MIN => letters = Letters::MAX,
                _ => words.extend(bad.check(number, read_word(line, letters))),
            }
        }

        let settings = options.and_then(|options| {
            let reason =
                |_| format!("the words are to have {} letters, but the file lists none", options.letters);
            bad.check(first, Settings::new(options, words).map_err(reason))
        });
        match settings {
            Some(value) => bad.or(Loaded { warnings: warnings(&value), value }),
            None => Err(bad),
        }
    }

    fn write(settings: &Settings) -> String {
        let Options { letters, words, first_letter } = settings.options();
        let shown = if first_letter { "si" } else { "no" };
        let list =
            |letters| settings.words(letters).iter().format_with("", |word, f| f(&format_args!("{word}\n")));
        format!("{letters} {words} {shown}\n{}6\n{}", list(Letters::MIN), list(Letters::MAX))
    }
}

fn read_options(line: &str) -> Result<Options, String> {
    let Some((letters, words, shown)) =
        line.split(is_padding).filter(|part| !part.is_empty()).collect_tuple()
    else {
        return Err(
            "the file must start with the letters, the words and whether the first letter is shown, \
                    as in “5 3 si”"
                .to_owned(),
        );
    };
    Ok(Options {
        letters: letters.parse().map_err(|reason| format!("the letters {reason}"))?,
        words: words.parse().map_err(|reason| format!("the words {reason}"))?,
        first_letter: match sort_key(shown).as_str() {
            "si" | "yes" => true,
            "no" => false,
            _ => return Err(format!("say si, yes or no to showing the first letter, not {}", quoted(shown))),
        },
    })
}

fn read_word(line: &str, letters: Letters) -> Result<Word, String> {
    let fault = match line.parse::<Word>() {
        Ok(word) if word.length() == usize::from(letters.get()) => return Ok(word),
        Ok(word) => NotAWord::Length(word.length()),
        Err(fault) => fault,
    };
    let place = if letters == Letters::MIN { "above" } else { "below" };
    Err(match fault {
        NotAWord::Character(_) => format!("{} {fault}", quoted(line)),
        NotAWord::Length(_) => {
            format!("{} {fault}, and words {place} the line “6” have {letters}", quoted(line))
        }
    })
}

fn warnings(settings: &Settings) -> Vec<String> {
    let Options { letters, words, .. } = settings.options();
    let (listed, needed) = (settings.words_in_use().len(), 2 * usize::from(words.get()));
    let warning = || {
        format!(
            "A match needs {needed} words of {letters} letters and the list has {listed}, so words will repeat."
        )
    };
    (listed < needed).then(warning).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    fn bad_lines(text: &str) -> Vec<usize> {
        Lingo::read(text).unwrap_err().lines().iter().map(|bad| bad.line).collect()
    }

    #[test]
    fn a_file_as_people_type_it_equals_the_clean_one() {
        let clean = Lingo::read("5 1 si\narbol\nsueño\n6\nmusica\n").unwrap();
        for text in [
            "\r\n 5  1 SÍ \r\nÁrbol\r\n\r\n SUEÑO \r\narbol\r\n 6\r\nMúsica",
            "5;1;Yes\rarbol;;\rsueño;;\r;;\r6;;\rmusica;;\r",
        ] {
            assert_eq!(Lingo::read(text).unwrap(), clean, "{text:?}");
        }
        assert_eq!(Lingo::write(&clean.value), "5 1 si\nARBOL\nSUEÑO\n6\nMUSICA\n");
        assert!(clean.warnings.is_empty());
    }

    #[test]
    fn the_export_loads_back_unchanged() {
        let shipped = Lingo::shipped_settings();
        assert_eq!(Lingo::read(&Lingo::write(&shipped)).unwrap().value, shipped);
    }

    #[test]
    fn a_short_list_loads_with_a_warning() {
        assert_eq!(
            Lingo::read("5 3 no\narbol\ncoche\nkoala").unwrap().warnings,
            ["A match needs 6 words of 5 letters and the list has 3, so words will repeat."]
        );
    }

    #[test]
    fn every_bad_line_is_named() {
        assert_eq!(bad_lines("7 3 no\narbol\ncasa\nespada\n\n6\ncoche\nc0ches\n6"), [1, 3, 4, 7, 8, 9]);
        for heading in ["5 11 no", "5 3 maybe", "5 3", "arbol"] {
            assert_eq!(bad_lines(&format!("{heading}\narbol")), [1]);
        }
    }

    #[test]
    fn the_list_for_the_chosen_length_must_not_be_empty() {
        assert_eq!(bad_lines("6 3 no\narbol\n6\n"), [1]);
        assert_eq!(bad_lines(""), [1]);
    }
}
