//! The `recreo` program: its first start, its stop, its log, and the games that the docs play with it.

use std::{
    fs,
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Output},
};

use nix::sys::signal::Signal;
use recreo_games::lingo::{self, Lingo, Setup};
use recreo_openapi::{ReplayQuery, Role, UserChange};
use recreo_tests::{ADMIN_PASSWORD, PASSWORD, Players, Process, call, next_match, next_problem, refusal};

use crate::lingo::answer;

async fn started() -> Process {
    let mut server = crate::program();
    server.start().await;
    server
}

/// The one line with which the program gave up.
fn complaint(command: &mut Command) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    let complaint = String::from_utf8(stderr).unwrap();
    assert_eq!((status.code(), complaint.lines().count()), (Some(1), 1), "{complaint}");
    complaint
}

fn assert_private(path: &Path) {
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    fs::read_dir(path).into_iter().flatten().for_each(|entry| assert_private(&entry.unwrap().path()));
}

#[tokio::test]
async fn the_first_start_prints_a_random_password_once_and_where_to_go() {
    let mut server = crate::program();
    server.environment.retain(|(name, _)| *name != "RECREO_ADMIN_PASSWORD");
    let greeting = server.start().await;
    assert!(greeting.contains(&format!("{}/docs/", server.url)) && greeting.contains("--listen 0.0.0.0:"));
    let password = greeting.lines().find_map(|line| line.split_once("with the password ")).unwrap().1;
    let admin = server.anonymous().sign_in("admin", password).await.unwrap();

    server.stop(Signal::SIGTERM);
    assert!(!server.start().await.contains("password") && !server.log().contains(password));
    admin.me().await.unwrap();
}

#[tokio::test]
async fn only_the_owner_can_read_the_data_even_in_a_folder_that_was_open_to_all() {
    let mut server = crate::program_on_sled();
    fs::create_dir(&server.data).unwrap();
    fs::set_permissions(&server.data, fs::Permissions::from_mode(0o777)).unwrap();
    server.start().await;
    assert_private(&server.data);
}

#[tokio::test]
async fn sigterm_and_ctrl_c_stop_it_cleanly_and_tell_open_sockets() {
    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        let mut server = started().await;
        let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
        let mut socket = server.anonymous().player_of(&training).live::<Lingo>(training.id).await.unwrap();
        next_match(&mut socket).await;
        server.signal(signal);
        assert_eq!(next_problem(&mut socket).await, "shutting_down");
        drop(socket);
        assert!(server.wait().success() && server.log().contains("stopped"));
    }
}

#[tokio::test]
async fn a_busy_port_or_a_locked_folder_gets_one_sentence_that_says_what_to_do() {
    let (mut server, second) = (crate::program_on_sled(), crate::program_on_sled());
    server.start().await;
    let busy = complaint(server.command().env("RECREO_DATA", &second.data));
    assert!(busy.starts_with("Another program is using 127.0.0.1:") && busy.contains("--listen"), "{busy}");
    assert!(!second.data.exists());

    for command in ["serve", "reset-admin"] {
        let locked = complaint(second.command().arg(command).env("RECREO_DATA", &server.data));
        assert!(locked.contains("is in use") && locked.contains("--data"), "{locked}");
    }
    server.anonymous().ready().await.unwrap();
}

#[tokio::test]
async fn reset_admin_lets_the_owner_in_again_whatever_became_of_the_account() {
    assert!(complaint(crate::program().command().arg("reset-admin")).contains("no Recreo data"));
    let mut server = started().await;
    let (mut admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    admin.change_user("ana", &UserChange { role: Some(Role::Admin), ..UserChange::default() }).await.unwrap();

    for fate in ["forgotten", "demoted and playing", "removed"] {
        if fate == "removed" {
            ana.remove_user("admin").await.unwrap();
        } else if fate != "forgotten" {
            let demotion = UserChange { role: Some(Role::Player), ..UserChange::default() };
            ana.change_user("admin", &demotion).await.unwrap();
            admin.create::<Lingo>(&Setup::versus(None)).await.unwrap();
        }
        server.stop(Signal::SIGTERM);
        let printed =
            String::from_utf8(server.command().arg("reset-admin").output().unwrap().stdout).unwrap();
        server.start().await;

        assert_eq!(refusal(admin.me().await).code, "invalid_token", "{fate}");
        admin = admin.sign_in("admin", printed.split_whitespace().last().unwrap()).await.unwrap();
        assert_eq!(admin.me().await.unwrap().role, Role::Admin, "{fate}");
    }
}

#[tokio::test]
async fn the_log_has_each_requests_id_and_no_token_password_or_answer() {
    let mut server = crate::program();
    server.environment.push(("RECREO_LOG_LEVEL", "trace".to_owned()));
    server.start().await;
    let (admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    let tokens = ana.refresh(&ana.login("ana", PASSWORD).await.unwrap().refresh_token).await.unwrap();
    let training = ana.create::<Lingo>(&Setup::training()).await.unwrap();
    let (id, guest) = (training.id, ana.player_of(&training));
    let answer = answer(&admin, id).await;
    next_match(&mut guest.live::<Lingo>(id).await.unwrap()).await;
    guest.command::<Lingo>(id, &lingo::Command::guess(&answer)).await.unwrap();
    guest.leave::<Lingo>(id).await.unwrap();
    let link = guest.share::<Lingo>(id).await.unwrap().token;
    guest.shared_replay::<Lingo>(&link, ReplayQuery::default()).await.unwrap();
    let misplaced = call(&ana, &format!("GET /v1/me?token={}", tokens.access_token), "").await;
    call(&ana, "POST /v1/auth/login", format!(r#"{{"{PASSWORD}": "ana"}}"#)).await;
    server.stop(Signal::SIGTERM);

    let log = server.log();
    assert!(log.contains(misplaced.header("x-request-id").unwrap()));
    let (own, guests) = (ana.token().await.unwrap(), training.guest_token.unwrap());
    for secret in
        [ADMIN_PASSWORD, PASSWORD, &tokens.access_token, &tokens.refresh_token, &own, &guests, &link, &answer]
    {
        assert!(!log.contains(secret), "{secret}");
    }
}

/// What the page's first `sh` block that uses curl prints. None where it cannot be run.
async fn run_as_written(page: &str) -> Option<String> {
    if ["curl", "jq"].iter().any(|tool| Command::new(tool).arg("--version").output().is_err()) {
        // Past the test runner, which would hide it.
        io::stderr().write_all(b"skipped: a game from the docs, which needs curl and jq\n").unwrap();
        return None;
    }
    let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let script = { blocks }.find(|block| block.contains("curl")).unwrap();
    let server = started().await;
    let mut shell = Command::new("sh");
    shell
        .args(["-eu", "-c", script])
        .env("RECREO_URL", &server.url)
        .env("RECREO_ADMIN_PASSWORD", ADMIN_PASSWORD);
    let Output { status, stdout, stderr } = shell.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    Some(String::from_utf8(stdout).unwrap())
}

#[tokio::test]
async fn the_readmes_game_runs_as_written() {
    let Some(printed) = run_as_written(include_str!("../../README.md")).await else { return };
    let lines = Vec::from_iter(printed.lines());
    assert!(lines[0].starts_with(r#"{"guess":"ARBOL","marks":[""#), "{printed}");
    assert!(lines[1].starts_with(r#"{"answer":""#) && !lines[1].contains("null"), "{printed}");
    assert!(lines[2].starts_with(r#"{"status":"finished","scores":["#), "{printed}");
    assert_eq!(lines[3..], [r#"["word_dealt","guessed","word_revealed","left"]"#]);
}

#[tokio::test]
async fn the_api_guides_match_runs_as_written() {
    let Some(printed) = run_as_written(include_str!("../../docs/api.md")).await else { return };
    assert!(
        printed
            .ends_with("{\"rank\":1,\"username\":\"ana\",\"won\":1,\"drawn\":0,\"lost\":0,\"points\":2}\n"),
        "{printed}"
    );
}
