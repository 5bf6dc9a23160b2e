//! The terminal programs and the message files agree.

use std::{collections::BTreeMap, fs, path::Path};

fn sources(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { sources(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn every_message_that_the_code_names_exists_and_every_terminal_message_is_used() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let code =
        ["tui-kit", "admin-tui", "play-tui"].map(|name| sources(&root.join(name).join("src"))).concat();
    let messages: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../../../api/web/messages/en.json")).unwrap();

    let begins = |start: &str| messages.keys().any(|key| key.starts_with(start));
    let is_key = |text: &&str| {
        !text.ends_with('.')
            && text.chars().all(|letter| letter.is_ascii_lowercase() || "._".contains(letter))
            && text.split_once('.').is_some_and(|(family, _)| begins(&format!("{family}.")))
    };
    let named = Vec::from_iter(code.split('"').filter(is_key));
    for key in &named {
        assert!(messages.contains_key(*key) || begins(&format!("{key}.")), "there is no message {key}");
    }
    for key in messages.keys().filter(|key| key.starts_with("tui.")) {
        assert!(named.contains(&key.as_str()), "nothing uses {key}");
    }
}
