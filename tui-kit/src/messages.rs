//! The words on the screen, in the language that the user reads.

use std::{cell::RefCell, collections::HashMap, fmt::Display, rc::Rc};

use recreo_openapi::Error;
use serde::Serialize;

/// The message with this key, its `{placeholders}` filled in.
#[macro_export]
macro_rules! t {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::messages::text(&$key, &[$((stringify!($name), &$value)),*])
    };
}

thread_local! {
    static SPOKEN: RefCell<Catalogue> = RefCell::default();
}

/// One language's messages.
#[derive(Clone, Default)]
pub struct Catalogue(Rc<HashMap<String, String>>);

impl Catalogue {
    /// Reads a flat JSON object.
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        Ok(Self(Rc::new(serde_json::from_str(json)?)))
    }

    /// With this one, a refusal is shown in the server's own words.
    pub fn without_refusals(mut self) -> Self {
        Rc::make_mut(&mut self.0).retain(|key, _| !key.starts_with("error."));
        self
    }

    /// Makes it the one that [`t!`] reads on this thread.
    pub fn speak(&self) {
        SPOKEN.set(self.clone());
    }
}

fn find(key: &str) -> Option<String> {
    SPOKEN.with_borrow(|catalogue| catalogue.0.get(key).cloned())
}

/// What [`t!`] calls. A missing message shows as its key.
pub fn text(key: &str, values: &[(&str, &dyn Display)]) -> String {
    let Some(message) = find(key) else { return key.to_owned() };
    let mut parts = message.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once('}').unwrap_or(("", part));
        match values.iter().find(|(known, _)| *known == name) {
            Some((_, value)) => text += &format!("{value}{rest}"),
            None => text += &format!("{{{part}"),
        }
    }
    text
}

/// The message for a value of the API: `named("status", Status::Playing)` is `status.playing`.
pub fn named(family: &str, value: impl Serialize) -> String {
    t!(format!("{family}.{}", wire_name(value)))
}

pub fn wire_name(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
}

/// What went wrong: a refusal by its code if the catalogue has it, and otherwise by its `detail`.
pub fn explain(error: &Error) -> String {
    match error {
        Error::Refused(problem) => {
            find(&format!("error.{}", problem.code)).unwrap_or_else(|| problem.detail.clone())
        }
        Error::Unreachable(cause) => t!("tui.unreachable", cause = cause),
        Error::Unexpected(cause) => t!("tui.unexpected", cause = cause),
        Error::BadUrl(_) => error.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_looks_like_a_placeholder_stays_text() {
        Catalogue::parse(r#"{"greeting": "{name} has {points}."}"#).unwrap().speak();
        assert_eq!(t!("greeting", name = "{points}", points = 3), "{points} has 3.");
    }
}
