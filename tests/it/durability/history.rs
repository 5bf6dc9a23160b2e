//! A server with a past, and all that can be seen of it.

use std::{collections::BTreeMap, fs, path::Path};

use recreo_games::{
    Game, Id,
    duel::{self, Duel},
    lingo::{self, Lingo},
    race::{self, Race},
};
use recreo_openapi::{Client, LiveMessage, UserChange};
use recreo_tests::{PASSWORD, Players, TestServer};
use serde_json::Value;

/// Every reply, by who asked and for what.
pub type Portrait = BTreeMap<String, Value>;

/// Accounts in every condition, and matches of every game in every status.
pub async fn live_through(server: &impl Players) {
    let admin = server.admin().await;
    let [ana, bea, inigo, _] = server.players(["ana", "bea", "Íñigo", "noa"]).await;
    admin.load_file::<Lingo>("5 1 si\ncoche\nsueño\nárbol\n6\ncamino\n".as_bytes()).await.unwrap();
    admin.load_file::<Race>(b"pikachu,3,8,1\nonix,9,2,2\nabra,1,3,10\n").await.unwrap();

    let won = versus(&ana.with_idempotency_key("first"), &bea, "bea").await;
    ana.share::<Lingo>(won).await.unwrap();
    versus(&inigo, &ana, "ana").await;
    let abandoned = bea.create::<Lingo>(&lingo::Setup::versus(None)).await.unwrap().id;
    inigo.join::<Lingo>(abandoned).await.unwrap();
    let cancelled = bea.create::<Lingo>(&lingo::Setup::versus(None)).await.unwrap().id;
    admin.cancel_match(Lingo::KIND, cancelled).await.unwrap();
    bea.create::<Lingo>(&lingo::Setup::versus(Some("ana"))).await.unwrap();

    let raced = ana.create::<Race>(&race::Setup::default()).await.unwrap();
    let pokemon = if raced.state.rival.pokemon.name == "onix" { "abra" } else { "onix" };
    let track = |length| race::Command::SetTrack { track: vec![race::Obstacle::Strength; length] };
    // The long tracks make a log that the store must split.
    let edits = [race::Command::choose(pokemon), track(3), track(9000), track(9001), track(7)];
    for command in edits.into_iter().chain([race::Command::Run {}, race::Command::Finish {}]) {
        ana.command::<Race>(raced.id, &command).await.unwrap();
    }

    examples::<Lingo>(&server.anonymous()).await;
    let stepped = examples::<Duel>(&ana).await;
    ana.leave::<Duel>(stepped).await.unwrap();
    let fought = ana.create::<Duel>(&duel::Setup::default()).await.unwrap().id;
    let mut socket = ana.live::<Duel>(fought).await.unwrap();
    while !matches!(socket.next().await.unwrap().unwrap(), LiveMessage::Frame { .. }) {}
    ana.leave::<Duel>(fought).await.unwrap();

    admin.remove_user("Íñigo").await.unwrap();
    admin.change_user("noa", &UserChange { suspended: Some(true), ..UserChange::default() }).await.unwrap();
}

/// A whole Lingo match, of a word each.
pub async fn versus(challenger: &Client, opponent: &Client, name: &str) -> Id {
    let id = challenger.create::<Lingo>(&lingo::Setup::versus(Some(name))).await.unwrap().id;
    let challenger = challenger.with_idempotency_key(&format!("hint in {id}"));
    opponent.join::<Lingo>(id).await.unwrap();
    challenger.command::<Lingo>(id, &lingo::Command::WordHint {}).await.unwrap();
    opponent.command::<Lingo>(id, &lingo::Command::guess("zzzzz")).await.unwrap();
    opponent.leave::<Lingo>(id).await.unwrap();
    id
}

/// Plays the first of the document's examples.
async fn examples<G: Game>(creator: &Client) -> Id {
    let examples = G::examples();
    let created = creator.create::<G>(&examples.setups[0].value).await.unwrap();
    for command in examples.commands.iter().take(3) {
        creator.player_of(&created).command::<G>(created.id, &command.value).await.unwrap();
    }
    created.id
}

pub async fn portrait(server: &impl Players) -> Portrait {
    let admin = server.admin().await;
    let ana = admin.sign_in("ana", PASSWORD).await.unwrap();
    let mut portrait = Portrait::new();
    let mut look = async |name: &str, client: &Client, path: &str| {
        let request = reqwest::Client::new().get(format!("{}/v1/{path}", client.url()));
        let reply = request.bearer_auth(client.token().await.unwrap()).send().await.unwrap();
        let reply: Value = reply.error_for_status().unwrap().json().await.unwrap();
        portrait.insert(format!("{name} {path}"), reply.clone());
        reply
    };

    for path in ["admin/users", "admin/audit", "games", "race/pokemon", "lingo/ranking", "players/bea"] {
        look("admin", &admin, path).await;
    }
    let own =
        ["me/race/records", "me/duel/sessions", "me/duel/progress", "players/ana/versus/bea", "matches"];
    for path in own {
        look("ana", &ana, path).await;
    }
    for listed in look("admin", &admin, "matches").await["items"].as_array().unwrap() {
        let path = format!("{}/matches/{}", listed["game"].as_str().unwrap(), listed["id"].as_str().unwrap());
        look("admin", &admin, &path).await;
        look("admin", &admin, &format!("{path}/replay?from=1&limit=2")).await;
    }
    portrait
}

/// A server on the data that `fill` puts in its empty folder.
pub async fn server_on(fill: impl AsyncFnOnce(&Path)) -> TestServer {
    let mut server = TestServer::on_sled().await;
    server.stop();
    fs::remove_dir_all(server.folder()).unwrap();
    fill(server.folder()).await;
    server.resume().await;
    server
}

pub async fn restored_from(backup: &Path) -> TestServer {
    server_on(async |folder| _ = super::recreo(folder, &["restore", super::text(backup)]).await.unwrap())
        .await
}
