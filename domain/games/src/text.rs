//! How names compare, sort and appear in messages.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The form in which two names are the same name: case and Unicode spelling do not count.
pub fn identity(name: &str) -> String {
    // Far more than any name has. Normalising all that a request can hold would stall its worker.
    const MOST_READ: usize = 256;
    name.trim().chars().take(MOST_READ).nfkc().flat_map(char::to_lowercase).collect()
}

/// A key that sorts as a Spanish dictionary does: case and accents do not count, and `ñ` follows `n`.
pub fn sort_key(name: &str) -> String {
    const AFTER_EVERY_LETTER: char = char::MAX;
    let mut key = String::with_capacity(name.len());
    for character in identity(name).chars() {
        match character {
            'ñ' => key.extend(['n', AFTER_EVERY_LETTER]),
            _ => key.extend(character.nfd().filter(|&part| !is_combining_mark(part))),
        }
    }
    key
}

/// A person's text as a message repeats it: quoted, short, and with no control characters.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut characters = text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    let shown: String = characters.by_ref().take(LONGEST).collect();
    let rest = if characters.next().is_some() { "…" } else { "" };
    format!("“{shown}{rest}”")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_ignoring_case_and_accents_with_enye_after_n() {
        let mut names = ["Óscar", "ñu", "nuria", "Zoe", "Ángel", "ana", "Íñigo", "inés", "Nz"];
        names.sort_by_key(|name| sort_key(name));
        assert_eq!(names, ["ana", "Ángel", "inés", "Íñigo", "nuria", "Nz", "ñu", "Óscar", "Zoe"]);
    }

    #[test]
    fn a_name_is_the_same_in_any_case_and_spelling_but_not_without_its_accent() {
        assert_eq!(identity(" ÍÑIGO "), identity("i\u{301}n\u{303}igo"));
        assert_ne!(identity("Íñigo"), identity("Iñigo"));
    }

    #[test]
    fn quoted_text_is_cut_short_and_cannot_steer_a_terminal() {
        assert_eq!(quoted("a\u{1b}[2J"), "“a\u{fffd}[2J”");
        assert_eq!(quoted(&"x".repeat(99)), format!("“{}…”", "x".repeat(40)));
    }
}
