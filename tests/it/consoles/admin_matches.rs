//! Matches in the administrator's console: the list, the three boards, and replays.

use std::time::Duration;

use insta::assert_snapshot;
use recreo_games::{
    Id, Status,
    duel::{self, Duel},
    lingo::{self, Lingo},
    race::{self, Obstacle, Race},
};
use recreo_openapi::Client;
use recreo_tests::Players;
use serde_json::json;

use super::{admin::signed_in, server};

/// Ana has solved a word, and Bea has had a hint and a guess.
async fn versus(ana: &Client, bea: &Client) -> Id {
    let id = ana.create::<Lingo>(&lingo::Setup::versus(Some("bea"))).await.unwrap().id;
    bea.join::<Lingo>(id).await.unwrap();
    let guess = lingo::Command::guess;
    for (player, command) in [
        (ana, guess("hecho")),
        (ana, guess("coche")),
        (bea, lingo::Command::LetterHint {}),
        (bea, guess("calle")),
    ] {
        player.command::<Lingo>(id, &command).await.unwrap();
    }
    id
}

async fn stepped_duel(ana: &Client) -> Id {
    let setup = json!({"clock": "stepped", "seed": 7, "hp": 800, "arrival": "all_at_once"});
    let id = ana.create::<Duel>(&serde_json::from_value(setup).unwrap()).await.unwrap().id;
    let step = duel::Command::Step { ticks: duel::StepTicks::new(100).unwrap(), actions: vec![] };
    ana.command::<Duel>(id, &step).await.unwrap();
    id
}

#[tokio::test]
async fn a_lingo_match_is_followed_live_stepped_through_and_replayed() {
    let server = server().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let id = versus(&ana, &bea).await;
    let mut console = signed_in(&server).await;
    assert_snapshot!("lingo", console.press("3<Enter>").await.until("4 of 4").await.screen());

    bea.command::<Lingo>(id, &lingo::Command::WordHint {}).await.unwrap();
    console.until("Both hints").await.until("5 of 5").await;
    console
        .press("<Left><Left>")
        .await
        .shows("3 of 5")
        .shows("Letter hint")
        .lacks("Both hints")
        .lacks("[C] A");
    console.press("<Home> ").await.shows("0 of 5").wait(Duration::from_millis(1900)).await.shows("2 of 5");
    console.press("+").await.wait(Duration::from_millis(450)).await.shows("3 of 5");
    console
        .press(" ")
        .await
        .wait(Duration::from_secs(9))
        .await
        .shows("3 of 5")
        .press("<End>")
        .await
        .shows("In play");
}

#[tokio::test]
async fn a_race_shows_both_tracks_and_its_runs() {
    let server = server().await;
    let (admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    let id = ana.create::<Race>(&race::Setup::default()).await.unwrap().id;
    let track = race::Command::SetTrack { track: vec![Obstacle::Strength; 10_000] };
    for command in [race::Command::choose("pikachu"), track, race::Command::Run {}] {
        ana.command::<Race>(id, &command).await.unwrap();
    }
    let view = admin.view::<Race>(id).await.unwrap().state;
    let mut console = signed_in(&server).await;
    console.press("3<Enter>").await.until("Run 1: 15 against").await;
    console
        .shows(&format!("Rival · {}", view.rival.pokemon.name))
        .shows(&format!("★ {}", view.runs[0].score));
    console.shows("ana · Pikachu").shows("5   4   3   2   1   0   0").shows("/10000").lacks(" ?  ");
}

#[tokio::test]
async fn a_duel_shows_its_arena_and_is_sought_to_any_tick() {
    let server = server().await;
    let [ana] = server.players(["ana"]).await;
    stepped_duel(&ana).await;
    let mut console = signed_in(&server).await;
    assert_snapshot!("duel", console.press("3<Enter>").await.until("0:05.00 of 0:05.00").await.screen());
    console.press("0").await.shows(" 800").lacks("hits").press("5<Right>").await.shows("0:02.55 of");
}

#[tokio::test]
async fn matches_are_filtered_and_a_stuck_one_is_cancelled() {
    let server = server().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let id = versus(&ana, &bea).await;
    stepped_duel(&ana).await;
    bea.create::<Lingo>(&lingo::Setup::versus(None)).await.unwrap();
    let mut console = signed_in(&server).await;
    assert_snapshot!("matches", console.press("3").await.screen());
    console
        .press("/be")
        .await
        .shows("There is nobody with that username.")
        .press("a<Enter>")
        .await
        .lacks("Duel");
    console.press("gss").await.shows("1/1").press("c").await.shows(&id.to_string()).press("y").await;
    console.shows("There are no such matches.");
    assert_eq!(ana.view::<Lingo>(id).await.unwrap().status, Status::Cancelled);
}

#[tokio::test]
async fn the_ranking_has_both_orders_and_any_two_players_head_to_head() {
    let server = server().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    ana.leave::<Lingo>(versus(&ana, &bea).await).await.unwrap();
    let mut console = signed_in(&server).await;
    assert_snapshot!("ranking", console.press("4 <Down>").await.screen());
    console.press("o").await.shows("▸      2  ana");
    console.press("vnobody<Enter>").await.shows("There is nobody with that username.");
}

#[tokio::test]
async fn every_screen_survives_any_size() {
    let server = server().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    versus(&ana, &bea).await;
    stepped_duel(&ana).await;
    ana.create::<Race>(&race::Setup::default()).await.unwrap();
    let mut console = signed_in(&server).await;
    for keys in
        ["1", "2", "a", "<Esc>3", "<Enter>", "<Esc>j<Enter>", "<Esc>j<Enter>", "?", "<Esc><Esc>4", "5", "6"]
    {
        console.press(keys).await.survives_any_size().await;
    }
}
