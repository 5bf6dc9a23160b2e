//! Files as people save them: any usual encoding, line ending and separator.

mod table;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Deserialize, Serialize};
pub use table::{Column, Layout, Row, Table};
use utoipa::ToSchema;

use crate::Game;

/// A game whose settings the administrator can load from a file, and export to one.
pub trait SettingsFile: Game {
    /// What the file is called in its route.
    const NAME: &'static str;
    const EXTENSION: &'static str;
    /// A short valid file, for the API's documentation.
    const EXAMPLE: &'static str;

    fn read(text: &str) -> Result<Loaded<Self::Settings>, BadLines>;

    /// The text that [`read`](Self::read) turns back into these settings.
    fn write(settings: &Self::Settings) -> String;
}

/// What a good file holds, and what its owner should know about it.
#[derive(Debug, PartialEq)]
pub struct Loaded<T> {
    pub value: T,
    pub warnings: Vec<String>,
}

/// A line of a file, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BadLine {
    /// Counted from 1.
    pub line: usize,
    pub reason: String,
}

/// Everything that is wrong with a file.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct BadLines(Vec<BadLine>);

impl BadLines {
    pub fn add(&mut self, line: usize, reason: impl ToString) {
        self.0.push(BadLine { line, reason: reason.to_string() });
    }

    /// The value, or else nothing, having noted why.
    pub fn check<T>(&mut self, line: usize, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|reason| self.add(line, reason)).ok()
    }

    pub fn lines(&self) -> &[BadLine] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value if no line was bad; otherwise the bad lines, in order.
    pub fn or<T>(mut self, value: T) -> Result<T, Self> {
        self.0.sort_by_key(|bad| bad.line);
        if self.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl std::fmt::Display for BadLines {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const SHOWN: usize = 10;
        for bad in self.0.iter().take(SHOWN) {
            write!(formatter, " Line {}: {}.", bad.line, bad.reason)?;
        }
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(formatter, " And {more} more."),
        }
    }
}

/// The text of a file. A byte order mark wins over the guess, which favours Spanish.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"es"), Utf8Detection::Allow).decode(bytes).0
}

/// Each line with its number, whether lines end in LF, CRLF or CR.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf8_utf16_and_windows_1252_give_the_same_text() {
        let text = "Íñigo;cañón\r\n";
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let files = [
            text.as_bytes(),
            marked.as_bytes(),
            &utf16(u16::to_le_bytes),
            &utf16(u16::to_be_bytes),
            b"\xcd\xf1igo;ca\xf1\xf3n\r\n",
        ];
        for file in files {
            assert_eq!(decode(file), text);
        }
    }
}
