//! The player's client, key by key: its tabs, Lingo and the race.

use std::{fs, os::unix::fs::PermissionsExt, time::Duration};

use insta::assert_snapshot;
use recreo_games::{
    Id,
    lingo::{self, Lingo},
    race::Race,
};
use recreo_openapi::{MatchFilter, PageQuery, ReplayQuery};
use recreo_play_tui::Language;
use recreo_tests::{PASSWORD, Players, TestServer, refusal};
use tempfile::TempDir;

use super::{Driver, server};

const A_WHILE: Duration = Duration::from_secs(6);

pub async fn opened(server: &TestServer, folder: &TempDir) -> Driver {
    Driver::new(recreo_play_tui::client(server.anonymous(), Language::En, folder.path().into()).unwrap())
        .await
}

pub async fn signed_in(name: &str, server: &TestServer, folder: &TempDir) -> Driver {
    let mut client = opened(server, folder).await;
    client.press(&format!("s{name}<Tab>{PASSWORD}<Enter>")).await.shows("Ranking");
    client
}

pub async fn newest_match(server: &TestServer) -> Id {
    server.admin().await.matches(&MatchFilter::default(), &PageQuery::first(1)).await.unwrap().items[0].id
}

#[tokio::test]
async fn a_guest_is_training_after_one_key_and_plays_to_the_total() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let mut client = opened(&server, &folder).await;
    assert_snapshot!("home", client.screen());
    client.press("<Enter>").await.until("Type a word of 5 letters.").await;
    client
        .press("sol<Enter>")
        .await
        .until("right number")
        .await
        .press("<Backspace><Backspace>ué;o<Enter>")
        .await;
    client.until("(E)").await.shows("  Ñ  ").press("1").await.until("Already used").await;
    assert_snapshot!("training", client.press("cox").await.screen());

    client.press("<Backspace>che<Enter>").await.until("Solved: COCHE · 3 points").await;
    client.wait(A_WHILE).await.shows("Word 2").press("0y").await.until("Training over · 3 points").await;
    client.press("n").await.until("Word 1").await;
}

#[tokio::test]
async fn a_guests_match_is_kept_in_a_private_file_and_resumed_after_both_sides_restart() {
    let (mut server, folder) = (server().await, TempDir::new().unwrap());
    let mut client = opened(&server, &folder).await;
    client.press("<Enter>").await.until("Word 1").await.press("hecho<Enter>").await.until("[H]").await;
    let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let mut client = opened(&server, &folder).await;
    client.press("2<Enter>").await.until("[H]").await;
    server.stop();
    client.until("does not answer").await;
    server.resume().await;
    client.press("coche").await;
    while !client.press("<Enter>").await.screen().contains("✓ COCHE") {
        client.woken().await;
    }
    client.shows("+4");
    opened(&super::server().await, &folder).await.press("2").await.shows("No matches yet.");
}

#[tokio::test]
async fn two_players_meet_play_to_the_end_and_both_ask_for_one_rematch() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    server.players(["ana", "bea"]).await;
    let (mut ana, mut bea) =
        (signed_in("ana", &server, &folder).await, signed_in("bea", &server, &folder).await);
    ana.press("<Down><Enter>eva<Enter>")
        .await
        .shows("no active player")
        .press("<Esc>3<Down>c<Enter>")
        .await
        .until("Invited")
        .await;
    bea.wait(A_WHILE).await.shows("Lingo: ana challenges you").shows("Matches ●1");
    assert_snapshot!("challenges", bea.press("2").await.screen());
    bea.press("<Enter>").await.until("ana is playing").await.press("x").await.shows("It is not your turn.");

    for word in [1, 3] {
        ana.until("▸ ana").await.wait(A_WHILE).await.shows(&format!("Word {word} of 4"));
        ana.press("hecho<Enter>").await.until("(E)").await;
        bea.until(&format!("{word} ▸ C_CH_")).await;
        ana.press("coche<Enter>").await.until("Solved").await;
        bea.until("▸ bea").await.press("2").await;
        if word == 3 {
            bea.until("Already used in this match.").await.press("coche<Enter>").await;
        }
        ana.until(&format!("{} ✓ COCHE bea", word + 1)).await;
    }
    assert_snapshot!("won", ana.until("You won!").await.screen());
    ana.press("n").await.until("Invited").await;
    bea.until("You lost").await.press("n").await.until("ana is playing").await;
    ana.until("Your turn").await.press("<Esc>3").await.shows("bea").press("4").await.shows(" 8 │");
}

#[tokio::test]
async fn a_challenge_is_declined() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let [ana, _] = server.players(["ana", "bea"]).await;
    let id = ana.create::<Lingo>(&lingo::Setup::versus(Some("bea"))).await.unwrap().id;
    signed_in("bea", &server, &folder).await.press("2xy").await.shows("No challenges");
    assert!(!ana.view::<Lingo>(id).await.unwrap().status.is_open());
}

#[tokio::test]
async fn a_race_is_built_run_recorded_replayed_and_shared() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let [ana] = server.players(["ana"]).await;
    let mut client = signed_in("ana", &server, &folder).await;
    client.press("<Right><Enter>").await.until("Choose your Pokémon").await.shows(" ? ");
    client
        .press("PIKA")
        .await
        .shows("▸ Pikachu")
        .lacks("Abra")
        .press("<Enter><Enter>")
        .await
        .until("Add an obstacle before")
        .await;
    client
        .press("ssi<Left><Left>d<Right><Backspace><End>d")
        .await
        .until("5   0   1   0")
        .await
        .shows("Total time 6");

    let id = newest_match(&server).await;
    let rival = server.admin().await.view::<Race>(id).await.unwrap().state.rival.time.unwrap();
    // The run must not be the perfect one yet.
    let extra = if rival == 6 { "i" } else { "" };
    client.press(&format!("{extra}<Enter>")).await.until("Skip").await.lacks("You were");
    client.wait(A_WHILE).await.shows("You were").shows(&format!("Total time {rival}"));
    client.press(&format!("c{}", "id".repeat(rival as usize))).await.until(&format!("/{}", 2 * rival)).await;
    client
        .press("<Enter>")
        .await
        .until("Skip")
        .await
        .press(" ")
        .await
        .shows("A perfect tie!")
        .shows("★ 100.00");

    client
        .press("v")
        .await
        .shows("0 of")
        .press("<End>")
        .await
        .shows("A perfect tie!")
        .press("py")
        .await
        .shows("/#/shared/race/");
    let token = ana.share::<Race>(id).await.unwrap().token;
    client.press("x").await.shows("The link no longer works.");
    assert_eq!(
        refusal(ana.shared_replay::<Race>(&token, ReplayQuery::default()).await).code,
        "link_not_found"
    );
    client.press("<Esc><Esc>4").await.shows("100.00         2");
}

#[tokio::test]
async fn the_language_changes_anywhere_and_refusals_change_with_it() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let mut client = opened(&server, &folder).await;
    assert_snapshot!("home_in_spanish", client.press("<F(2)><Right>").await.screen());
    client.press("snadie<Tab>nada<Enter>").await.shows("contraseña").lacks("is wrong");
    client.press("<Esc><F(2)>h").await.shows("The aim is not to win");
}

#[tokio::test]
async fn a_password_is_changed_once_it_is_typed_twice_alike() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let [ana] = server.players(["ana"]).await;
    let mut client = signed_in("ana", &server, &folder).await;
    client.press(&format!("4p{PASSWORD}<Tab>tigre-blanco<Tab>tigre-blanc<Enter>")).await.shows("differ");
    client.press("o<Enter>").await.shows("Your password is changed").shows("Profile");
    ana.sign_in("ana", "tigre-blanco").await.unwrap();
    client.press("s").await.lacks("Profile").shows("Sign in");
}

#[tokio::test]
async fn with_no_server_it_says_how_to_start_one_and_goes_on_when_there_is() {
    let (mut server, folder) = (server().await, TempDir::new().unwrap());
    server.stop();
    let mut client = opened(&server, &folder).await;
    client.shows("recreo serve").shows("recreo-play --url");
    server.resume().await;
    client.wait(A_WHILE).await.shows("Training").lacks("recreo serve");
}
