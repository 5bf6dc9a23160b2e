//! A tour of the routes that no workload repeats. It leaves the settings as it found them.

use itertools::Itertools;
use rand::{RngExt, rngs::SmallRng};
use recreo_tests::PASSWORD;
use serde_json::json;

use crate::{
    connection::{Call, Connection, UPGRADE, field},
    fill::other_pokemon,
    scene::Scene,
    stopwatch::Stopwatch,
};

struct Tour<'a> {
    scene: &'a Scene,
    connection: Connection,
    watch: &'a mut Stopwatch,
    rng: SmallRng,
}

pub async fn tour(scene: &Scene, watch: &mut Stopwatch) -> anyhow::Result<()> {
    let connection = Connection::open(scene.target()?.address).await?;
    let mut tour = Tour { scene, connection, watch, rng: rand::make_rng() };
    tour.accounts().await?;
    tour.lingo().await?;
    tour.race_and_duel().await?;
    tour.files().await?;
    for (step, path) in [
        ("health", "/healthz"),
        ("readiness", "/readyz"),
        ("metrics", "/metrics"),
        ("the OpenAPI document", "/openapi.json"),
        ("the browser client's page", "/"),
    ] {
        tour.step(step, Call::get(path, &scene.admin)).await?;
    }
    Ok(())
}

impl Tour<'_> {
    async fn step(&mut self, name: &str, call: Call<'_>) -> anyhow::Result<Vec<u8>> {
        Ok(self.watch.time(name, self.connection.call(call)).await?.to_vec())
    }

    fn word(&mut self, letters: usize) -> String {
        (0..letters).map(|_| self.rng.random_range('a'..='z')).collect()
    }

    /// These passwords are hashed at their real cost.
    async fn accounts(&mut self) -> anyhow::Result<()> {
        let (admin, name) = (&self.scene.admin, self.word(12));
        let credentials = json!({"username": name, "password": PASSWORD}).to_string();
        let renewal =
            |tokens: &[u8]| anyhow::Ok(json!({"refresh_token": field(tokens, "refresh_token")?}).to_string());

        self.step("add a user", Call::post("/v1/admin/users", admin, &credentials)).await?;
        let tokens = self.step("sign in", Call::post("/v1/auth/login", "", &credentials)).await?;
        let tokens = self.step("refresh", Call::post("/v1/auth/refresh", "", &renewal(&tokens)?)).await?;
        let token = field(&tokens, "access_token")?;
        self.step("read one's account", Call::get("/v1/me", token).expecting(&name)).await?;
        let change = json!({"current_password": PASSWORD, "new_password": self.word(12)}).to_string();
        let tokens =
            self.step("change a password", Call::new("PUT", "/v1/me/password", token, &change)).await?;
        self.step("sign out", Call::post("/v1/auth/logout", "", &renewal(&tokens)?)).await?;

        let (user, removed) = (format!("/v1/admin/users/{name}"), format!("/v1/admin/removed-users/{name}"));
        self.step("suspend a user", Call::new("PATCH", &user, admin, r#"{"suspended":true}"#)).await?;
        self.step("remove a user", Call::new("DELETE", &user, admin, "")).await?;
        self.step("erase a removed user", Call::new("DELETE", &removed, admin, "")).await?;

        for (step, query, pupils) in
            [("import a class of 30", "", 30), ("preview a class of 2,000", "?dry_run=true", 2000)]
        {
            let (path, class) =
                (format!("/v1/admin/users/import{query}"), (0..pupils).map(|_| self.word(12)).join("\n"));
            self.step(step, Call::post(&path, admin, &class).expecting(&class[..12])).await?;
        }
        Ok(())
    }

    async fn lingo(&mut self) -> anyhow::Result<()> {
        let Scene { admin, players, .. } = self.scene;
        let first = self.rng.random_range(1..players.len());
        let (ana, bea) = (&players[first], &players[first - 1]);
        let challenge = json!({"mode": "versus", "opponent": bea.name}).to_string();
        let challenge = Call::post("/v1/lingo/matches", &ana.token, &challenge);

        let created = self.step("challenge a player", challenge).await?;
        let path = |end| anyhow::Ok(format!("/v1/lingo/matches/{}/{end}", field(&created, "id")?));
        self.step("join", Call::post(&path("join")?, &bea.token, "").expecting("\"playing\"")).await?;
        let (live, mut socket) = (path("live")?, Connection::open(self.scene.target()?.address).await?);
        self.watch
            .time("open a socket", socket.call(Call::get(&live, &bea.token).with_headers(UPGRADE)))
            .await?;
        self.step("take a hint", Call::post(&path("commands")?, &ana.token, r#"{"type":"letter_hint"}"#))
            .await?;
        self.step("resign", Call::post(&path("leave")?, &ana.token, "").expecting("\"finished\"")).await?;
        let link = self.step("share", Call::post(&path("share")?, &ana.token, "")).await?;
        let shared = format!("/v1/lingo/shared/{}", field(&link, "token")?);
        self.step("read a shared replay", Call::get(&shared, "").expecting("\"frames\"")).await?;
        self.step("withdraw a link", Call::new("DELETE", &path("share")?, &ana.token, "")).await?;

        let cancel = format!(
            "/v1/admin/lingo/matches/{}/cancel",
            field(self.connection.call(challenge).await?, "id")?
        );
        self.step("cancel a match", Call::post(&cancel, admin, "").expecting("\"cancelled\"")).await?;
        Ok(())
    }

    async fn race_and_duel(&mut self) -> anyhow::Result<()> {
        let token = &self.scene.anyone(&mut self.rng).token;
        let race = self.step("create a race", Call::post("/v1/race/matches", token, "{}")).await?;
        let choice =
            json!({"type": "choose_pokemon", "name": other_pokemon(field(&race, "name")?)}).to_string();
        let commands = format!("/v1/race/matches/{}/commands", field(&race, "id")?);
        self.step("choose a Pokémon", Call::post(&commands, token, &choice)).await?;

        for route in ["sessions", "progress"] {
            let (step, path) = (format!("duel {route}, of 500 duels"), format!("/v1/me/duel/{route}"));
            self.step(&step, Call::get(&path, &self.scene.regular().token).expecting("totals")).await?;
        }

        let mage = json!({"kind": "mage", "hp": 800, "attack_interval_ms": 5000, "difficulty": "easy"});
        for (against, enemies, ticks) in [("1 enemy", 1, 1), ("20 enemies", 20, 300)] {
            let setup = json!({"clock": "stepped", "hp": 800, "arrival": "all_at_once", "enemies": vec![&mage; enemies]});
            let duel = self
                .step(
                    &format!("create a duel, {against}"),
                    Call::post("/v1/duel/matches", token, &setup.to_string()),
                )
                .await?;
            let commands = format!("/v1/duel/matches/{}/commands", field(&duel, "id")?);
            let step = json!({"type": "step", "ticks": ticks}).to_string();
            self.step(&format!("step a duel by {ticks}, {against}"), Call::post(&commands, token, &step))
                .await?;
        }
        Ok(())
    }

    async fn files(&mut self) -> anyhow::Result<()> {
        let words = [5, 6].map(|letters| (0..50_000).map(|_| self.word(letters)).unique().join("\n"));
        let words = format!("5 3 yes\n{}\n6\n{}\n", words[0], words[1]);
        let pokemon = (0..2000).map(|number| format!("{},{},5,9", self.word(10), number % 10 + 1)).join("\n");
        let roster = format!("name,strength,dexterity,intelligence\n{pokemon}\n");

        let admin = &self.scene.admin;
        for (file, path, size, large) in [
            ("the word lists", "/v1/admin/lingo/config", "100,000 words", words),
            ("the roster", "/v1/admin/race/roster", "2,000 Pokémon", roster),
        ] {
            let usual =
                String::from_utf8(self.step(&format!("export {file}"), Call::get(path, admin)).await?)?;
            self.step(&format!("load {size}"), Call::new("PUT", path, admin, &large)).await?;
            self.step(&format!("export {size}"), Call::get(path, admin)).await?;
            self.step(&format!("load {file}"), Call::new("PUT", path, admin, &usual)).await?;
        }
        let path = "/v1/admin/lingo/settings";
        self.step("read Lingo's options", Call::get(path, admin).expecting("letters")).await?;
        self.step(
            "set Lingo's options",
            Call::new("PUT", path, admin, r#"{"letters":5,"words":3,"first_letter":true}"#),
        )
        .await?;
        Ok(())
    }
}
