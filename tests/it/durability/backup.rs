//! `backup`, `restore`, `verify` and `rebuild`, as an operator runs them.

use std::{
    fs,
    os::unix::fs::MetadataExt,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use futures_util::future::join_all;
use recreo_domain::store::{Commit, Key, KeyRange, SledStore, Store};
use recreo_games::lingo::{Lingo, Setup};
use recreo_openapi::{AuditAction, PageQuery};
use recreo_tests::{Players, TestServer, refusal};
use tempfile::TempDir;

use super::{
    assert_says,
    history::{live_through, portrait, restored_from, versus},
    recreo, run, text,
};

fn new_path() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new");
    (folder, path)
}

#[tokio::test]
async fn a_restored_server_gives_every_reply_as_before_and_honours_its_tokens_and_receipts() {
    let (mut server, (_folder, file)) = (TestServer::on_sled().await, new_path());
    live_through(&server).await;
    let before = portrait(&server).await;
    let token = server.anonymous().login("ana", recreo_tests::PASSWORD).await.unwrap().access_token;
    assert_says(&recreo(server.folder(), &["backup", text(&file)]).await.unwrap_err(), "--url");
    server.stop();
    recreo(server.folder(), &["backup", text(&file)]).await.unwrap();
    assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o600);
    assert_says(&recreo(server.folder(), &["backup", text(&file)]).await.unwrap_err(), "exists already");

    let restored = restored_from(&file).await;
    let ana = restored.anonymous().with_token(&token).with_idempotency_key("first");
    ana.create::<Lingo>(&Setup::versus(Some("bea"))).await.unwrap();
    assert_eq!(portrait(&restored).await, before);
}

#[tokio::test]
async fn a_backup_taken_while_matches_finish_is_consistent_and_has_all_that_came_before_it() {
    let (server, (_folder, file)) = (TestServer::start().await, new_path());
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let earlier = versus(&ana, &bea, "bea").await;
    let is_done = AtomicBool::new(false);
    let play = join_all((0..4).map(async |_| {
        while !is_done.load(Relaxed) {
            versus(&ana, &bea, "bea").await;
        }
    }));
    let back_up = async {
        let outcome = recreo(server.folder(), &["backup", text(&file), "--url", &server.url]).await;
        is_done.store(true, Relaxed);
        outcome
    };
    tokio::join!(play, back_up).1.unwrap();
    let audit = server.admin().await.audit(&PageQuery::default()).await.unwrap();
    assert_eq!(audit.items[0].action, AuditAction::BackupTaken);

    let mut restored = restored_from(&file).await;
    restored.admin().await.view::<Lingo>(earlier).await.unwrap();
    restored.stop();
    assert_says(&recreo(restored.folder(), &["verify"]).await.unwrap(), "all agree");
}

#[tokio::test]
async fn only_an_administrator_gets_a_backup_and_a_refused_one_leaves_no_file() {
    let (server, (folder, file)) = (TestServer::start().await, new_path());
    let [ana] = server.players(["ana"]).await;
    assert_eq!(refusal(ana.backup().await).code, "administrators_only");

    for (password, expected) in [("not-the-password", "password is wrong"), ("", "RECREO_ADMIN_PASSWORD")] {
        let mut command = crate::program_on_sled().command();
        command.args(["backup", text(&file), "--url", &server.url]).env("RECREO_ADMIN_PASSWORD", password);
        assert_says(&run(command).await.unwrap_err(), expected);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn restore_refuses_a_damaged_file_and_a_store_with_data_and_touches_neither() {
    let (mut server, (_folder, file), (_other, target)) =
        (TestServer::on_sled().await, new_path(), new_path());
    server.stop();
    recreo(server.folder(), &["backup", text(&file)]).await.unwrap();
    assert_says(&recreo(server.folder(), &["restore", text(&file)]).await.unwrap_err(), "data here already");
    server.resume().await;
    server.admin().await;

    let whole = fs::read(&file).unwrap();
    let with = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    for (bytes, expected) in [
        (Vec::new(), "not a Recreo backup"),
        (with(17, 2), "version 2"),
        (with(40, !whole[40]), "checksum"),
        (whole[..whole.len() - 36].to_vec(), "cut short"),
        ([&whole[..], b"\n"].concat(), "after its end"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_says(&recreo(&target, &["restore", text(&file)]).await.unwrap_err(), expected);
        assert!(!target.exists());
    }
    for command in [&["verify"][..], &["rebuild"], &["backup", text(&target)]] {
        assert_says(&recreo(&target, command).await.unwrap_err(), "no Recreo data");
    }
}

#[tokio::test]
async fn verify_finds_what_is_wrong_missing_or_extra_and_rebuild_mends_it() {
    const SUMMARIES: u8 = 16;
    const CAREERS: u8 = 19;
    let mut server = TestServer::on_sled().await;
    live_through(&server).await;
    let before = portrait(&server).await;
    server.stop();
    assert_says(&recreo(server.folder(), &["verify"]).await.unwrap(), "9 matches");

    let store = SledStore::open(server.folder()).unwrap();
    let first_of =
        async |table| store.scan(KeyRange::under(Key::default().and([table])), 1).await.unwrap()[0].0;
    let mut commit = Commit::default();
    commit.delete(first_of(SUMMARIES).await);
    commit.put(first_of(CAREERS).await, b"unreadable".to_vec());
    commit.put(Key::default().and([CAREERS, 9]), Vec::new());
    store.commit(commit).await.unwrap();
    drop(store);

    let said = recreo(server.folder(), &["verify"]).await.unwrap_err();
    for expected in
        ["The summary of the lingo match", "is missing", "is wrong", "should not be there", "events: 3."]
    {
        assert_says(&said, expected);
    }
    assert_says(&recreo(server.folder(), &["rebuild"]).await.unwrap(), "9 matches");
    recreo(server.folder(), &["verify"]).await.unwrap();
    server.resume().await;
    assert_eq!(portrait(&server).await, before);
}
