//! The message files that the browser client and the terminal client share.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

type Messages = BTreeMap<String, String>;

fn english() -> Messages {
    serde_json::from_str(include_str!("../../api/web/messages/en.json")).unwrap()
}

fn spanish() -> Messages {
    serde_json::from_str(include_str!("../../api/web/messages/es.json")).unwrap()
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).map(|rest| rest.split_once('}').expect("a placeholder is closed").0).collect()
}

/// The codes of every route but the administrator's.
fn codes_that_a_player_can_meet() -> BTreeSet<String> {
    let document: Value = serde_json::from_str(recreo_api::openapi_json()).unwrap();
    let paths = document["paths"].as_object().unwrap().iter();
    paths
        .filter(|(path, _)| path.starts_with("/v1/") && !path.starts_with("/v1/admin/"))
        .flat_map(|(_, methods)| methods.as_object().unwrap().values())
        .flat_map(|operation| operation["responses"].as_object().unwrap().values())
        .map(|response| &response["content"]["application/problem+json"]["schema"])
        .filter_map(|problem| problem["allOf"][1]["properties"]["code"]["enum"].as_array())
        .flatten()
        .map(|code| code.as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_placeholders() {
    let (english, spanish) = (english(), spanish());
    for key in english.keys().chain(spanish.keys()) {
        let [english, spanish] = [&english, &spanish].map(|messages| {
            messages
                .get(key)
                .filter(|text| !text.is_empty())
                .unwrap_or_else(|| panic!("one file lacks {key}"))
        });
        assert_eq!(placeholders(english), placeholders(spanish), "{key}");
    }
}

#[test]
fn every_refusal_that_a_player_can_meet_has_a_message() {
    let (messages, mut codes) = (english(), codes_that_a_player_can_meet());
    assert!(codes.contains("not_your_turn"), "the document's codes were not found");
    codes.retain(|code| !messages.contains_key(&format!("error.{code}")));
    assert!(codes.is_empty(), "api/web/messages/*.json need an `error.<code>` for each of {codes:?}");
}

#[test]
fn a_refusal_needs_nothing_but_its_code() {
    for (key, text) in english().iter().filter(|(key, _)| key.starts_with("error.")) {
        assert!(placeholders(text).is_empty(), "{key}");
    }
}
