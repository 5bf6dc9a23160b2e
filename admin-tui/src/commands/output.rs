//! What a subcommand prints: text for people, or JSON.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, anyhow};
use itertools::Itertools;
use recreo_openapi::{Error, Page, PageQuery};
use recreo_tui_kit::format::{harmless, harmless_lines};
use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn print(self, value: &impl Serialize, text: impl AsRef<str>) -> Result<()> {
        let text = if self.json { json(value)? } else { harmless_lines(text.as_ref()) };
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    /// With `--json` they are in the result.
    pub fn warn(self, warnings: &[String]) {
        for warning in warnings.iter().filter(|_| !self.json) {
            _ = writeln!(io::stderr(), "Warning: {}", harmless(warning));
        }
    }

    /// Prints a list a page at a time: a line of tab-separated cells for each item, or one JSON array.
    pub async fn list<T: Serialize, const N: usize>(
        self,
        limit: Option<usize>,
        fetch: impl AsyncFn(&PageQuery) -> recreo_openapi::Result<Page<T>>,
        cells: impl Fn(&T) -> [String; N],
    ) -> Result<()> {
        let (mut out, limit, mut printed) = (BufWriter::new(io::stdout()), limit.unwrap_or(usize::MAX), 0);
        let mut next = Some(PageQuery::first(limit.min(PageQuery::MAX_LIMIT)));
        while let Some(query) = next.filter(|_| printed < limit) {
            let page = fetch(&query).await?;
            for item in page.items.iter().take(limit - printed) {
                if self.json {
                    write!(out, "{}\n{}", if printed == 0 { '[' } else { ',' }, json(item)?)?;
                } else {
                    writeln!(out, "{}", cells(item).iter().map(|cell| harmless(cell)).join("\t"))?;
                }
                printed += 1;
            }
            next = query.after(&page);
        }
        if self.json {
            writeln!(out, "{}", if printed == 0 { "[]" } else { "\n]" })?;
        }
        Ok(out.flush()?)
    }

    /// With `--json`, a refusal is also printed as the server sent it. A file's bad lines get a line each.
    pub fn failure(self, error: anyhow::Error) -> anyhow::Error {
        let Some(problem) = error.downcast_ref().and_then(Error::problem) else { return error };
        if self.json {
            _ = self.print(problem, "");
        }
        if problem.errors.is_empty() {
            return error;
        }
        let lines = problem.errors.iter().map(|bad| format!("Line {}: {}", bad.line, bad.reason)).join("\n");
        anyhow!("Nothing was changed. Mend these lines and try again.\n{lines}")
    }
}

/// JSON escapes only some of the characters that can steer a terminal. The others are escaped here.
fn json(value: &impl Serialize) -> Result<String> {
    let mut text = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if recreo_tui_kit::format::steers(character) {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    Ok(text)
}
