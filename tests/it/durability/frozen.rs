//! Data and backups that earlier versions wrote. Every later version must open them whole.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use recreo_domain::store::{Commit, Key, SledStore, Store};
use recreo_games::lingo::{Command as LingoCommand, Lingo, Setup};
use recreo_openapi::PageQuery;
use recreo_tests::{PASSWORD, Players, TestServer};
use serde_json::Value;

use super::{
    drive::succeed,
    history::{Portrait, live_through, portrait, restored_from, server_on, versus},
    recreo, text,
};

/// The fixtures of a released version are never changed or removed: a new format gets a new name here.
const CURRENT: &str = "format-1";

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

/// sled pads its files to a megabyte, so a folder is kept packed.
fn tar(action: &str, fixture: &Path, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    succeed(Command::new("tar").arg(action).arg(fixture.join("data.tar.gz")).arg("-C").arg(folder).arg("."));
}

#[tokio::test]
async fn every_frozen_data_folder_and_backup_opens_whole() {
    assert!(fixtures().join(CURRENT).is_dir());
    for fixture in fs::read_dir(fixtures()).unwrap().map(|entry| entry.unwrap().path()) {
        let replies: Portrait =
            serde_json::from_slice(&fs::read(fixture.join("replies.json")).unwrap()).unwrap();
        let opened = server_on(async |folder| tar("-xzf", &fixture, folder)).await;
        for mut server in [opened, restored_from(&fixture.join("backup")).await] {
            let now = portrait(&server).await;
            replies.iter().for_each(|(request, then)| assert_kept(request, then, &now[request]));
            play_goes_on(&server).await;
            server.stop();
            recreo(server.folder(), &["verify"]).await.unwrap();
        }
    }
}

/// A later version may add fields to a reply, and change nothing else.
fn assert_kept(place: &str, then: &Value, now: &Value) {
    match (then, now) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().for_each(|(name, then)| assert_kept(&format!("{place} .{name}"), then, &now[name]));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).for_each(|(then, now)| assert_kept(place, then, now));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

async fn play_goes_on(server: &TestServer) {
    let ana = server.anonymous().sign_in("ana", PASSWORD).await.unwrap();
    let repeated =
        ana.with_idempotency_key("first").create::<Lingo>(&Setup::versus(Some("bea"))).await.unwrap();
    assert!(ana.view::<Lingo>(repeated.id).await.unwrap().shared, "the receipt names the old match");

    let listed = ana.matches(&Default::default(), &PageQuery::default()).await.unwrap().items;
    let challenge = listed.iter().find(|listed| listed.status == recreo_games::Status::Waiting).unwrap().id;
    ana.join::<Lingo>(challenge).await.unwrap();
    let bea = ana.sign_in("bea", PASSWORD).await.unwrap();
    bea.command::<Lingo>(challenge, &LingoCommand::WordHint {}).await.unwrap();
}

#[tokio::test]
#[ignore = "writes the fixtures of the current format"]
async fn freeze_the_current_format() {
    let fixture = fixtures().join(CURRENT);
    assert!(!fixture.exists(), "it is frozen already; if it was never released, delete it first");
    let mut server = TestServer::on_sled().await;
    live_through(&server).await;

    // All so far goes to the archive, and what follows stays in the journal.
    server.stop();
    let mut nothing = Commit::default();
    nothing.delete(Key::default().and([u8::MAX]));
    SledStore::open_archiving_every(server.folder(), 1).unwrap().commit(nothing).await.unwrap();
    server.resume().await;
    let [leo, eva] = server.players(["leo", "eva"]).await;
    versus(&leo, &eva, "eva").await;
    server.admin().await.erase_user("eva").await.unwrap();

    let mut replies = portrait(&server).await;
    // That reply tells of the program as much as of the data.
    replies.remove("admin games");
    server.stop();
    fs::create_dir_all(&fixture).unwrap();
    tar("-czf", &fixture, server.folder());
    fs::write(fixture.join("replies.json"), serde_json::to_string(&replies).unwrap() + "\n").unwrap();
    recreo(server.folder(), &["backup", text(&fixture.join("backup"))]).await.unwrap();
}
