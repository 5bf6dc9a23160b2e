//! An erased player's name and password hash are in no reply and no later backup.

use recreo_games::{SeatStatus, lingo::Lingo};
use recreo_openapi::{Client, ReplayQuery};
use recreo_tests::{Players, TestServer, refusal};

use super::history::{live_through, portrait, versus};

async fn backup_as_text(admin: &Client) -> String {
    let (mut download, mut file) = (admin.backup().await.unwrap(), Vec::new());
    while let Some(piece) = download.next().await.unwrap() {
        file.extend(piece.as_ref());
    }
    String::from_utf8_lossy(&file).into_owned()
}

#[tokio::test]
async fn erasing_a_player_leaves_no_name_or_hash_and_their_opponents_matches_still_replay() {
    let server = TestServer::start().await;
    live_through(&server).await;
    // A second account with the name: the first was removed in the server's past.
    let (admin, [inigo, carla]) = (server.admin().await, server.players(["ÍÑIGO", "carla"]).await);
    let id = versus(&carla, &inigo, "íñigo").await;
    let (replay, profile) =
        (carla.replay::<Lingo>(id, ReplayQuery::default()).await, carla.profile("carla").await);
    let traces = async || {
        let (replies, backup) = (format!("{:?}", portrait(&server).await), backup_as_text(&admin).await);
        let [in_replies, in_backup] = [&replies, &backup].map(|text| text.to_lowercase().contains("ñigo"));
        (in_replies, in_backup, backup.matches("$argon2id$").count())
    };
    assert_eq!(traces().await, (true, true, 6));

    admin.erase_user("íñigo").await.unwrap();
    assert_eq!(traces().await, (false, false, 5));
    assert_eq!(refusal(inigo.me().await).code, "invalid_token");
    assert_eq!(refusal(admin.erase_user("íñigo").await).code, "user_not_found");

    let after = carla.replay::<Lingo>(id, ReplayQuery::default()).await.unwrap();
    assert_eq!(after.summary.players, ["carla", "(erased)"]);
    assert_eq!(after.summary.seats, [SeatStatus::Taken, SeatStatus::Removed]);
    assert_eq!(
        format!("{:?}", after.frames),
        format!("{:?}", replay.unwrap().frames).replace("ÍÑIGO", "(erased)")
    );
    assert_eq!(carla.profile("carla").await.unwrap().lingo, profile.unwrap().lingo);
}

#[tokio::test]
async fn a_player_who_was_removed_earlier_can_be_erased_without_harming_a_namesake() {
    let mut server = TestServer::start().await;
    let (admin, [ana, bea, carla]) = (server.admin().await, server.players(["ana", "bea", "carla"]).await);
    let matches = [versus(&ana, &bea, "bea").await, versus(&ana, &carla, "carla").await];
    admin.remove_user("bea").await.unwrap();
    admin.remove_user("carla").await.unwrap();
    let [namesake] = server.players(["bea"]).await;
    server.restart().await;

    admin.erase_removed_user("bea").await.unwrap();
    admin.erase_user("carla").await.unwrap();
    for id in matches {
        assert_eq!(ana.view::<Lingo>(id).await.unwrap().players, ["ana", "(erased)"]);
    }
    assert_eq!(namesake.me().await.unwrap().username, "bea");
    for name in ["bea", "ana", "(erased)"] {
        assert_eq!(refusal(admin.erase_removed_user(name).await).code, "user_not_found");
    }
}
