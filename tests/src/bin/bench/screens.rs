//! Tours of the clients: from a key or a link until the screen is drawn with the server's reply.

use std::{path::Path, process::Command};

use anyhow::Context;
use recreo_games::GameKind;
use recreo_play_tui::Language;
use recreo_tests::{ADMIN_PASSWORD, Driver, PASSWORD, Players};
use strum::VariantArray;

use crate::{program::output_of, scene::Scene, stopwatch::Stopwatch};

/// A step's name, keys that lead up to it, the keys that are timed, and a text that then shows.
type Step<'a> = (&'a str, &'a str, &'a str, &'a str);

async fn follow(mut driver: Driver, steps: &[Step<'_>], watch: &mut Stopwatch) {
    driver.resize(160, 50).await;
    for &(name, before, keys, shown) in steps {
        driver.press(before).await;
        watch.time(name, async { driver.press(keys).await.until(shown).await }).await;
    }
}

pub async fn console(scene: &Scene, watch: &mut Stopwatch) -> anyhow::Result<()> {
    let driver = Driver::new(recreo_admin_tui::console(scene.server.anonymous(), String::new())?).await;
    let player = &scene.players[rand::random_range(1..scene.players.len())];
    let (credentials, filter) = (format!("admin<Tab>{ADMIN_PASSWORD}"), format!("/{}", player.name));
    let steps = [
        ("sign in, and the overview", &*credentials, "<Enter>", "Commands a second"),
        ("users", "", "2", "Role"),
        ("users: the next hundred", "", "<End>", "Role"),
        ("users: a letter of a search", "/", "m", "Role"),
        ("matches", "<Esc>", "3", "Players"),
        ("matches: a filter", "ss", "s", "Players"),
        ("matches: a player's", &filter, "<Enter>", &player.name),
        ("open a Lingo match", "g", "<Enter>", " of "),
        ("open a race", "<Esc>g", "<Enter>", " of "),
        ("open a one-minute duel", "<Esc>g", "<Enter>", " of 1:00"),
        ("seek in it", "", "5", "0:30.00 of"),
        ("ranking", "<Esc>", "4", "Won"),
        ("ranking by name", "", "o", "Won"),
        ("settings", "", "5", "Letters"),
        ("audit", "", "6", "admin"),
    ];
    follow(driver, &steps, watch).await;
    Ok(())
}

pub async fn terminal(scene: &Scene, watch: &mut Stopwatch) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let client = recreo_play_tui::client(scene.server.anonymous(), Language::En, folder.path().into())?;
    let credentials = format!("s{}<Tab>{PASSWORD}", scene.regular().name);
    let steps = [
        ("sign in", &*credentials, "<Enter>", "Ranking"),
        ("matches", "", "2", "Duel"),
        ("ranking", "", "3", "Won"),
        ("profile", "", "4", "Won"),
        ("duel progress", "", "5", "Accuracy"),
        ("start a training", "1", "<Enter>", "Word 1"),
        ("a guess", "xazoe", "<Enter>", "Word 1"),
        ("start a race", "<Esc><Right>", "<Enter>", "Choose your Pokémon"),
        ("a letter of a Pokémon's name", "", "p", "Pikachu"),
        ("start a duel", "<Esc><Esc>1<Right>", "<Enter>", "Kills"),
    ];
    follow(Driver::new(client).await, &steps, watch).await;
    Ok(())
}

/// It needs Chromium, and `npm ci` in `tests/browser`.
pub async fn browser(scene: &Scene, watch: &mut Stopwatch) -> anyhow::Result<()> {
    let rng = &mut rand::make_rng();
    let player = scene.regular();
    let mut node = Command::new("node");
    node.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("browser/speed.js"));
    node.args([&scene.server.url, &player.name, PASSWORD]);
    node.args(GameKind::VARIANTS.iter().map(|&game| format!("{game}/{}", player.finished_id(game, rng))));
    for line in tokio::task::spawn_blocking(move || output_of(&mut node)).await??.lines() {
        let (step, millis) = line.split_once('\t').context("a line of speed.js has no time")?;
        watch.note(step, millis.parse()?);
    }
    Ok(())
}
