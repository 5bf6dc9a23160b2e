//! The way to the database, and moving data into it and out.

use std::sync::Arc;

use nix::sys::signal::Signal;
use recreo_domain::store::ScratchSchema;
use recreo_games::lingo::{Command, Lingo, Setup};
use recreo_openapi::{Client, MatchFilter, PageQuery, RankingOrder, ReplayQuery};
use recreo_tests::{Players, Process, refusal};

use super::{at, eventually, node_on, nodes, nodes_on, services::Postgres};

/// Whether the command succeeded, and all that it said.
pub fn run(program: &Process, arguments: &[&str]) -> (bool, String) {
    let output = program.command().args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_database_that_cannot_be_used_is_named_and_its_password_is_not() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for url in
        [format!("postgres://ana:secreto@{closed}/games"), format!("mysql://ana:secreto@{closed}/games")]
    {
        let (succeeded, said) = run(&crate::program_on_sled(), &["serve", "--database-url", &url]);
        assert!(!succeeded && said.contains("--database-url") && !said.contains("secreto"), "{said}");
    }
}

#[tokio::test]
async fn while_the_database_is_away_a_node_answers_503_and_then_recovers_by_itself() {
    let Some(postgres) = Postgres::new().await else { return };
    let [node] = nodes_on(&ScratchSchema::on(&postgres.url()).into()).await;
    let client = node.anonymous();
    let training = client.create::<Lingo>(&Setup::training()).await.unwrap();
    let guest = client.player_of(&training);

    for mode in ["fast", "immediate"] {
        let before = guest.command::<Lingo>(training.id, &Command::guess("zzzzz")).await.unwrap();
        postgres.stop(mode).await;
        for problem in [refusal(client.ready().await), refusal(guest.view::<Lingo>(training.id).await)] {
            assert_eq!((problem.status, &*problem.code), (503, "storage_unavailable"));
        }
        assert!(reqwest::get(format!("{}/healthz", node.url)).await.unwrap().status().is_success());

        postgres.start().await;
        eventually(async || client.ready().await.ok()).await;
        assert_eq!(guest.view::<Lingo>(training.id).await.unwrap(), before);
    }
    guest.command::<Lingo>(training.id, &Command::Finish {}).await.unwrap();
}

#[tokio::test]
async fn the_databases_certificate_is_checked_when_the_address_asks_for_that() {
    let Some(postgres) = Postgres::new().await else { return };
    let trusted = format!("sslmode=verify-full&sslrootcert={}", postgres.file("server.crt").display());
    let verify = |host: &str, query: &str| {
        let url = format!("postgres://recreo@{host}:{}/postgres?{query}", postgres.port);
        run(&crate::program_on_sled(), &["reset-admin", "--database-url", &url]).1
    };
    // It takes a connection to find that out.
    assert!(verify("localhost", &trusted).contains("There is no Recreo data"));
    assert!(verify("127.0.0.1", &trusted).contains("certificate"));
    assert!(verify("localhost", "sslmode=verify-full").contains("certificate"));
    assert!(verify("localhost", "sslmode=disable").contains("no encryption"));
}

#[tokio::test]
async fn a_rebuild_waits_until_no_node_runs() {
    let Some([mut node]) = nodes().await else { return };
    let (succeeded, said) = run(&node, &["rebuild"]);
    assert!(!succeeded && said.contains("stop every node"), "{said}");
    node.anonymous().ready().await.unwrap();

    node.stop(Signal::SIGTERM);
    assert!(run(&node, &["rebuild"]).0);
    node.start().await;
}

#[tokio::test]
async fn a_backup_moves_everything_from_sled_to_postgres_and_back() {
    let Some(database) = ScratchSchema::for_test().map(Arc::new) else { return };
    let mut server = crate::program_on_sled();
    server.start().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let everything = async |client: Client| {
        let mut seen =
            format!("{:?}", client.ranking(RankingOrder::Wins, &PageQuery::default()).await.unwrap());
        for summary in client.matches(&MatchFilter::default(), &PageQuery::default()).await.unwrap().items {
            seen +=
                &format!("{:?}", client.replay::<Lingo>(summary.id, ReplayQuery::default()).await.unwrap());
        }
        seen
    };

    let folder = tempfile::tempdir().unwrap();
    for (name, mut next) in [("up", node_on(&database)), ("down", crate::program_on_sled())] {
        let (ana, bea) = (at(&server, &ana).await, at(&server, &bea).await);
        for is_finished in [true, false] {
            let id = ana.create::<Lingo>(&Setup::versus(Some("bea"))).await.unwrap().id;
            bea.join::<Lingo>(id).await.unwrap();
            ana.command::<Lingo>(id, &Command::guess("zzzzz")).await.unwrap();
            if is_finished {
                bea.leave::<Lingo>(id).await.unwrap();
            }
        }
        let before = everything(ana.clone()).await;
        server.stop(Signal::SIGTERM);

        let file = folder.path().join(name).display().to_string();
        for (program, arguments) in
            [(&server, &["backup", &file][..]), (&next, &["restore", &file]), (&next, &["verify"])]
        {
            let (succeeded, said) = run(program, arguments);
            assert!(succeeded, "{arguments:?}: {said}");
        }
        next.start().await;
        assert_eq!(everything(at(&next, &ana).await).await, before);
        next.admin().await;
        server = next;
    }
}
