//! The duel in the player's client.

use std::time::Duration;

use insta::assert_snapshot;
use recreo_games::duel::{Duel, View};
use recreo_tests::{Players, TestServer};
use recreo_tui_kit::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use serde_json::json;
use tempfile::TempDir;

use super::{
    Driver,
    play::{newest_match, opened, signed_in},
    server,
};

async fn seen_by_the_server(server: &TestServer) -> View {
    server.admin().await.view::<Duel>(newest_match(server).await).await.unwrap().state
}

/// Casts at the nearest foe until the duel is won.
async fn win(client: &mut Driver) {
    while !client.screen().contains("You won!") {
        client.lacks("You lost").press("<Tab>hhu.").await.woken().await;
    }
}

#[tokio::test]
async fn every_option_of_the_set_up_reaches_the_server_and_a_stepped_duel_is_won() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let mut client = opened(&server, &folder).await;
    client.press("<Left><Up><Enter>o<Tab><Left><Tab>0<Enter>").await.shows("from 50 to 800");
    client.press("<Home><Delete><Delete>8<Tab><Right><Tab><Right><Tab>7<Enter>").await;
    client.press("-e<Tab><Tab>50<Tab>5000<Enter><Down>-+e<Right><Tab><Right><Right><Enter>").await;
    assert_snapshot!("set_up", client.screen());
    assert_snapshot!("fight", client.press("<Enter>").await.until("Kills 0/2").await.screen());

    let view = seen_by_the_server(&server).await;
    let health = Vec::from_iter(view.fighters.iter().map(|fighter| fighter.max_hp));
    assert_eq!((view.seed, health), (Some(7), vec![800, 50, 50]));
    // The arena's corner is at column 1 and row 4, and a tile is two columns wide.
    let click = MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column: 2,
        row: 4,
        modifiers: KeyModifiers::NONE,
    };
    client.send(Event::Mouse(click)).await.shows("│[]").until("Cast").await;
    client.press("l").await.shows("│· []").press("w").await.until("@▴").await;
    win(&mut client).await;
    client.shows("Every enemy is down.");
}

#[tokio::test]
async fn a_live_duel_pauses_is_won_and_goes_on_the_sheet_and_the_charts() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let [ana] = server.players(["ana"]).await;
    let setup = json!({"hp": 800, "difficulty": "easy", "enemies": [{"hp": 50, "attack_interval_ms": 5000}]});
    ana.create::<Duel>(&serde_json::from_value(setup).unwrap()).await.unwrap();
    let mut client = signed_in("ana", &server, &folder).await;
    client
        .press("5")
        .await
        .shows("Finish a real-time duel")
        .press("2<Enter>")
        .await
        .until("Ready?")
        .await
        .press("p")
        .await
        .shows("Paused");
    while !seen_by_the_server(&server).await.paused {}

    client.press("p").await.until("0:01").await.press("s").await.until("@▾").await;
    win(&mut client).await;
    let points = ana.duel_progress().await.unwrap().totals.points;
    client
        .shows(&points.to_string())
        .until("Replay")
        .await
        .press("<Esc>5")
        .await
        .shows("Personal bests")
        .shows(&points.to_string());
    client
        .press("<Enter>")
        .await
        .shows("Won Easy")
        .press("<Esc>2<Enter>")
        .await
        .wait(Duration::from_secs(1))
        .await
        .shows("0:01.00 of");
}

#[tokio::test]
async fn a_team_duel_waits_in_its_lobby_and_every_screen_survives_any_size() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    server.players(["ana", "bea"]).await;
    let (mut ana, mut bea) =
        (signed_in("ana", &server, &folder).await, signed_in("bea", &server, &folder).await);
    ana.press("<Left><Up><Enter>o<Right><Enter>p<Enter><Enter>")
        .await
        .until("Free seat")
        .await
        .survives_any_size()
        .await;
    bea.press("2")
        .await
        .shows("Duel: ana challenges anyone")
        .press("<Enter>")
        .await
        .until("Teams")
        .await
        .survives_any_size()
        .await;
    bea.press("0y").await.until("You lost").await;
    ana.until("You won!").await.survives_any_size().await;
    for keys in
        ["<Esc>", "<Esc>", "<Right><Enter>", "<Esc><Right><Enter>", "<Enter>sdi", "<Esc>2", "3", "4", "5"]
    {
        ana.press(keys).await.woken().await;
        ana.survives_any_size().await;
    }
}
