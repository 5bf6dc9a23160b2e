//! Signing in, and what administrators do to accounts.

use std::time::Duration;

use recreo_games::{
    Id, SeatStatus, Status, Verdict,
    lingo::{Command, Lingo, Setup, Tally},
};
use recreo_openapi::{AuditAction, Client, MatchFilter, NewUser, PageQuery, RankingOrder, Role, UserChange};
use recreo_tests::{
    ADMIN_PASSWORD, PASSWORD, Players, TestServer, next_match, next_message, next_problem, refusal,
};

use crate::lingo::versus;

const NEW_PASSWORD: &str = "tortuga-roja-9";

fn named(username: &str) -> NewUser {
    NewUser { username: username.to_owned(), ..NewUser::default() }
}

fn role(role: Role) -> UserChange {
    UserChange { role: Some(role), ..UserChange::default() }
}

fn suspended(suspended: bool) -> UserChange {
    UserChange { suspended: Some(suspended), ..UserChange::default() }
}

/// Checks that `change` closes the caller's socket with this code, and refuses their next request alike.
async fn shuts_out<T>(
    caller: &Client,
    id: Id,
    code: &str,
    change: impl Future<Output = recreo_openapi::Result<T>>,
) {
    let mut socket = caller.live::<Lingo>(id).await.unwrap();
    next_match(&mut socket).await;
    change.await.unwrap();
    assert_eq!(refusal(caller.view::<Lingo>(id).await).code, code);
    assert_eq!(next_problem(&mut socket).await, code);
    assert_eq!(next_message(&mut socket).await, None);
}

#[tokio::test]
async fn a_wrong_password_and_an_unknown_name_get_the_same_answer() {
    let server = TestServer::start().await;
    let wrong = refusal(server.anonymous().login("admin", PASSWORD).await);
    assert_eq!((wrong.status, &*wrong.code), (401, "invalid_credentials"));
    assert_eq!(refusal(server.anonymous().login("nadie", PASSWORD).await), wrong);
}

#[tokio::test]
async fn a_refresh_token_works_once_and_its_reuse_ends_that_sign_in_alone() {
    let mut server = TestServer::start().await;
    let (elsewhere, client) = (server.admin().await, server.anonymous());
    let first = client.login("admin", ADMIN_PASSWORD).await.unwrap();
    let second = client.refresh(&first.refresh_token).await.unwrap();
    server.restart().await;
    let third = client.refresh(&second.refresh_token).await.unwrap();
    client.with_token(&third.access_token).me().await.unwrap();

    assert_eq!(refusal(client.refresh(&first.refresh_token).await).code, "invalid_token");
    assert_eq!(refusal(client.refresh(&third.refresh_token).await).code, "invalid_token");
    assert_eq!(refusal(client.with_token(&third.access_token).me().await).code, "invalid_token");
    elsewhere.me().await.unwrap();
}

#[tokio::test]
async fn an_access_token_lasts_minutes_and_a_sign_in_thirty_idle_days() {
    let server = TestServer::start().await;
    let tokens = server.anonymous().login("admin", ADMIN_PASSWORD).await.unwrap();
    let (fixed, renewing) = (server.anonymous().with_token(&tokens.access_token), server.admin().await);
    server.wait(Duration::from_secs(tokens.expires_in - 1));
    fixed.me().await.unwrap();
    server.wait(Duration::from_secs(1));
    assert_eq!((tokens.expires_in, &*refusal(fixed.me().await).code), (900, "token_expired"));

    // Were each to refresh, the second would end the sign-in.
    tokio::try_join!(renewing.me(), renewing.me(), renewing.me()).unwrap();
    server.wait(Duration::from_secs(30 * 24 * 60 * 60));
    assert_eq!(refusal(renewing.me().await).code, "invalid_token");
}

#[tokio::test]
async fn a_token_that_is_altered_unsigned_or_another_servers_is_refused() {
    const NO_ALGORITHM: &str = "eyJhbGciOiJub25lIiwidHlwIjoiSldUIn0";
    let (server, other) =
        (TestServer::start().await, TestServer::start_with(1, recreo_api::Config::on_any_port()).await);
    let [ana] = server.players(["ana"]).await;
    let (own, admins) = (ana.token().await.unwrap(), server.admin().await.token().await.unwrap());
    let (own, admins) = (Vec::from_iter(own.split('.')), Vec::from_iter(admins.split('.')));
    for token in [
        [own[0], admins[1], own[2]].join("."),
        [NO_ALGORITHM, admins[1], ""].join("."),
        other.admin().await.token().await.unwrap(),
        "0123456789abcdef".to_owned(),
    ] {
        assert_eq!(refusal(ana.with_token(&token).me().await).code, "invalid_token", "{token}");
    }
}

#[tokio::test]
async fn the_store_holds_no_password_and_no_token() {
    let mut server = TestServer::start().await;
    let tokens = server.anonymous().login("admin", ADMIN_PASSWORD).await.unwrap();
    let stored = server.contents().await.into_iter().flat_map(|(_, value)| value).collect::<Vec<_>>();
    let holds = |bytes: &[u8]| stored.windows(bytes.len()).any(|window| window == bytes);
    assert!(holds(b"$argon2id$"));
    assert!(
        ![ADMIN_PASSWORD, &tokens.refresh_token, &tokens.access_token]
            .iter()
            .any(|text| holds(text.as_bytes()))
    );
}

#[tokio::test]
async fn the_end_of_a_sign_in_reaches_the_next_request_and_open_sockets() {
    let server = TestServer::start().await;
    let (admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    let id = ana.create::<Lingo>(&Setup::versus(None)).await.unwrap().id;
    let sign_in = async |password| admin.sign_in("ana", password).await.unwrap();

    let leaving = sign_in(PASSWORD).await;
    shuts_out(&leaving, id, "invalid_token", leaving.sign_out()).await;

    let changing = sign_in(PASSWORD).await;
    shuts_out(&ana, id, "invalid_token", changing.change_password(PASSWORD, NEW_PASSWORD)).await;
    assert_eq!(refusal(admin.login("ana", PASSWORD).await).code, "invalid_credentials");

    let reset = UserChange { password: Some(PASSWORD.to_owned()), ..UserChange::default() };
    shuts_out(&changing, id, "invalid_token", admin.change_user("ana", &reset)).await;

    shuts_out(&sign_in(PASSWORD).await, id, "invalid_token", admin.change_user("ana", &suspended(true)))
        .await;
    assert_eq!(refusal(admin.login("ana", PASSWORD).await).code, "account_suspended");
    assert_eq!(admin.ranking(RankingOrder::Name, &PageQuery::default()).await.unwrap().items, []);

    admin.change_user("ana", &suspended(false)).await.unwrap();
    shuts_out(&sign_in(PASSWORD).await, id, "invalid_token", admin.remove_user("ana")).await;
}

#[tokio::test]
async fn a_change_of_role_reaches_the_next_request_and_open_sockets() {
    let server = TestServer::start().await;
    let (admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    let training = ana.create::<Lingo>(&Setup::training()).await.unwrap().id;
    admin.change_user("ana", &role(Role::Admin)).await.unwrap();
    assert_eq!(ana.profile("ana").await.unwrap().rank, None);
    ana.stats().await.unwrap();

    shuts_out(&ana, training, "match_not_found", admin.change_user("ana", &role(Role::Player))).await;
    assert_eq!(refusal(ana.stats().await).code, "administrators_only");
}

#[tokio::test]
async fn nobody_is_both_an_administrator_and_in_a_versus_match() {
    let server = TestServer::start().await;
    let (admin, [ana, bea]) = (server.admin().await, server.players(["ana", "bea"]).await);
    let promotion = role(Role::Admin);
    for _ in 0..10 {
        let id = ana.create::<Lingo>(&Setup::versus(Some("bea"))).await.unwrap().id;
        assert_eq!(refusal(admin.change_user("ana", &promotion).await).code, "holds_a_seat");
        let (joined, promoted) = tokio::join!(bea.join::<Lingo>(id), admin.change_user("bea", &promotion));
        assert_ne!(joined.is_ok(), promoted.is_ok());
        ana.leave::<Lingo>(id).await.unwrap();
        admin.change_user("bea", &role(Role::Player)).await.unwrap();
    }
}

#[tokio::test]
async fn the_last_administrator_stays_even_when_two_remove_each_other_at_once() {
    let server = TestServer::start().await;
    let (admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    assert_eq!(refusal(admin.remove_user("admin").await).code, "last_administrator");
    for change in [suspended(true), role(Role::Player)] {
        assert_eq!(refusal(admin.change_user("admin", &change).await).code, "last_administrator");
    }

    admin.change_user("ana", &role(Role::Admin)).await.unwrap();
    let (first, second) = tokio::join!(admin.remove_user("ana"), ana.remove_user("admin"));
    assert_ne!(first.is_ok(), second.is_ok());
    assert_eq!(if first.is_ok() { admin } else { ana }.stats().await.unwrap().admins, 1);
}

#[tokio::test]
async fn a_username_keeps_its_accents_and_is_unique_ignoring_case() {
    let server = TestServer::start().await;
    let admin = server.admin().await;
    let password = admin.add_user(&named("Íñigo")).await.unwrap().password.unwrap();
    let taken = refusal(admin.add_user(&named("íÑIGO")).await);
    assert_eq!((taken.status, &*taken.code), (409, "username_taken"));
    admin.add_user(&named("Inigo")).await.unwrap();

    let signed_in = admin.sign_in("i\u{301}n\u{303}igo", &password).await.unwrap();
    assert_eq!(signed_in.profile("ÍÑIGO").await.unwrap().username, "Íñigo");
    let twin = named("eva");
    let (first, second) = tokio::join!(admin.add_user(&twin), admin.add_user(&twin));
    assert_ne!(first.is_ok(), second.is_ok());
}

#[tokio::test]
async fn a_removed_player_loses_their_matches_and_a_namesake_inherits_nothing() {
    let server = TestServer::start().await;
    let (admin, [ana, bea]) = (server.admin().await, server.players(["ana", "bea"]).await);
    let playing = versus(&ana, &bea).await;
    ana.command::<Lingo>(playing, &Command::WordHint {}).await.unwrap();
    let invitation = bea.create::<Lingo>(&Setup::versus(Some("ana"))).await.unwrap().id;
    admin.remove_user("ana").await.unwrap();

    let lost = bea.view::<Lingo>(playing).await.unwrap();
    assert_eq!((lost.results[0], lost.seats[0]), (Verdict::Lost, SeatStatus::Removed));
    assert_eq!(bea.view::<Lingo>(invitation).await.unwrap().status, Status::Cancelled);
    let ranking = bea.ranking(RankingOrder::Wins, &PageQuery::default()).await.unwrap().items;
    assert_eq!(Vec::from_iter(ranking.iter().map(|row| (&*row.username, row.won))), [("bea", 1)]);

    let [namesake] = server.players(["ana"]).await;
    assert_eq!(namesake.profile("ana").await.unwrap().lingo, Tally::default());
    assert_eq!(namesake.head_to_head("bea", "ana").await.unwrap().lingo, Tally::default());
    assert_eq!(namesake.matches(&MatchFilter::default(), &PageQuery::default()).await.unwrap().items, []);
    assert_eq!(refusal(namesake.view::<Lingo>(playing).await).code, "match_not_found");
    assert_eq!(refusal(ana.me().await).code, "invalid_token");
}

#[tokio::test]
async fn the_audit_tells_who_did_what_and_leaves_out_what_was_refused() {
    let server = TestServer::start().await;
    let admin = server.admin().await;
    admin.add_user(&named("ana")).await.unwrap();
    admin.change_user("ana", &suspended(true)).await.unwrap();
    refusal(admin.remove_user("admin").await);

    let audit = admin.audit(&PageQuery::default()).await.unwrap().items;
    assert_eq!(
        Vec::from_iter(audit.iter().map(|entry| (entry.admin.as_deref(), entry.action, &*entry.target))),
        [
            (Some("admin"), AuditAction::UserSuspended, "ana"),
            (Some("admin"), AuditAction::UserAdded, "ana"),
            (None, AuditAction::UserAdded, "admin"),
        ]
    );
}
