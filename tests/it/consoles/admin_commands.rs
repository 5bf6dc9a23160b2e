//! The subcommands of the real `recreo-admin`.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use recreo_games::lingo::{self, Lingo};
use recreo_tests::{ADMIN_PASSWORD, PASSWORD, Players, TestServer};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::server;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_recreo-admin-under-test");

/// The exit code, standard output and standard error. Standard input holds a player's password.
fn run(server: &TestServer, folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut child = Command::new(PROGRAM)
        .args(arguments.split(' '))
        .current_dir(folder)
        .env_clear()
        .envs([("RECREO_URL", server.url.as_str()), ("RECREO_ADMIN_PASSWORD", ADMIN_PASSWORD)])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    _ = writeln!(child.stdin.take().unwrap(), "{PASSWORD}");
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn parsed((_, output, _): (i32, String, String)) -> Value {
    serde_json::from_str(&output).unwrap()
}

#[tokio::test]
async fn users_are_added_imported_listed_and_removed() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let run = |arguments| run(&server, &folder, arguments);
    assert_eq!(run("users add ana --password-stdin"), (0, "Added ana\n".into(), String::new()));
    server.anonymous().sign_in("ana", PASSWORD).await.unwrap();
    let bea = parsed(run("users add bea --json"));
    server.anonymous().sign_in("bea", bea["password"].as_str().unwrap()).await.unwrap();

    fs::write(folder.path().join("class.csv"), "ana\nnoa\n").unwrap();
    assert_eq!(
        run("users import class.csv --dry-run").1,
        "Would add noa\nWould skip ana, who exists already\n"
    );
    assert_eq!(run("users import class.csv --passwords class.csv").0, 1);
    assert_eq!(
        run("users import class.csv --passwords out.csv").1,
        "Added noa\nSkipped ana, who exists already\n"
    );
    assert!(fs::read_to_string(folder.path().join("out.csv")).unwrap().contains("\nnoa,"));

    assert_eq!((run("users remove bea").0, run("users remove ana --yes").0), (1, 0));
    assert_eq!(run("users list --search b").1, "bea\tplayer\tactive\t2030-01-01T00:00:00Z\n");
    assert_eq!(parsed(run("users list --json --limit 2")).as_array().unwrap().len(), 2);
    assert_eq!(parsed(run("users list --json --search ana")), json!([]));
}

#[tokio::test]
async fn a_match_is_listed_and_shown_by_its_id_alone() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let training = server.anonymous().create::<Lingo>(&lingo::Setup::training()).await.unwrap();
    let id = training.id;
    server
        .anonymous()
        .player_of(&training)
        .command::<Lingo>(id, &lingo::Command::guess("hecho"))
        .await
        .unwrap();
    let run = |arguments: &str| run(&server, &folder, arguments);
    assert_eq!(
        run("matches list --status playing").1,
        format!("{id}\tlingo\tplaying\t2030-01-01T00:00:00Z\tGuest\n")
    );
    assert_eq!(run("matches list --game duel").1, "");
    assert!(run(&format!("matches show {id}")).1.contains(" H (E)[C][H](O)"));
    assert_eq!(parsed(run(&format!("matches show {id} --json")))["state"]["words"][0]["answer"], "COCHE");
    assert_eq!(
        run("matches show 0000000000000000"),
        (1, String::new(), "There is no match 0000000000000000.\n".into())
    );
}

#[tokio::test]
async fn an_exported_file_loads_back_and_a_bad_one_names_its_lines() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let run = |arguments: &str| run(&server, &folder, arguments);
    for file in ["config", "roster"] {
        let before = run(&format!("{file} export")).1;
        assert_eq!((run(&format!("{file} export {file}")).0, run(&format!("{file} load {file}")).0), (0, 0));
        assert_eq!(run(&format!("{file} export")).1, before);
    }
    fs::write(folder.path().join("bad.txt"), "5 3 no\ncoche\nsol\n6\n").unwrap();
    let (code, _, complaint) = run("config load bad.txt");
    assert_eq!((code, complaint.contains("\nLine 3: ")), (1, true));
    assert_eq!(parsed(run("config load bad.txt --json"))["errors"][0]["line"], 3);
}

#[tokio::test]
async fn the_exit_code_tells_a_refusal_from_bad_usage_and_from_a_server_that_is_gone() {
    let (mut server, folder) = (server().await, TempDir::new().unwrap());
    assert_eq!(run(&server, &folder, "users add admin").0, 1);
    assert_eq!(run(&server, &folder, "users add ana --password secret").0, 2);
    server.stop();
    assert_eq!(run(&server, &folder, "users list").0, 3);
    assert!(run(&server, &folder, "completions bash").1.contains("--dry-run"));
}
