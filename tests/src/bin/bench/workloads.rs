//! What the visitors do.

use futures_util::future::LocalBoxFuture;
use rand::{RngExt, rngs::SmallRng};
use recreo_games::GameKind::{self, Duel, Lingo, Race};
use serde_json::json;

use crate::{
    connection::{Call, field},
    fill::other_pokemon,
    load::{Forever, Visitor},
    scene::{Player, RANKING_PAGE, Scene},
};

/// Each visitor has this many matches in play, and moves in one after another.
const MATCHES_EACH: usize = 8;
/// A versus match in which nobody finds a word: three words each, five attempts at every one.
const GUESSES: usize = 30;
const WRONG_GUESS: &str = r#"{"type":"guess","word":"xazoe"}"#;

pub struct Workload {
    pub name: &'static str,
    pub script: for<'a> fn(&'a Scene, &'a mut Visitor<'_>) -> LocalBoxFuture<'a, Forever>,
}

macro_rules! workloads {
    ($($name:literal => $script:ident($($argument:expr),*),)*) => {
        &[$(Workload { name: $name, script: |scene, visitor| Box::pin($script(scene, visitor, $($argument),*)) },)*]
    };
}

/// What is timed under full load.
pub const UNDER_LOAD: &[Workload] = workloads![
    "Lingo guess" => guess(false),
    "Lingo guess with a key" => guess(true),
    "race edit, track of 10" => edit_track(10),
    "create a match" => create(),
    "read a match in play" => read_in_play(),
    "read a profile" => read("\"won\"", |scene, _, rng| format!("/v1/players/{}", scene.anyone(rng).slug)),
    "ranking by wins" => ranking(0),
    "ranking by name" => ranking(1),
    "Lingo replay" => replay(Lingo, ""),
];

/// What is timed only one request at a time.
pub const ALONE: &[Workload] = workloads![
    "race edit, track of 10,000" => edit_track(10_000),
    "race run, track of 10" => run_track(10),
    "race run, track of 10,000" => run_track(10_000),
    "race replay, track of 10" => replay_track(10),
    "race replay, track of 10,000" => replay_track(10_000),
    "duel replay, one minute" => replay(Duel, ""),
    "duel replay, one minute, gzip" => replay(Duel, "accept-encoding: gzip\r\n"),
    "duel seek, ten-minute 3v3" => seek(),
    "read a finished match" => read("\"finished\"", |_, player, rng| player.finished_match(Lingo, rng)),
    "list own matches" => read("\"players\"", |_, _, _| "/v1/matches?limit=10".into()),
    "head-to-head" => read("\"won\"", |scene, player, rng| {
        format!("/v1/players/{}/versus/{}", player.slug, scene.anyone(rng).slug)
    }),
    "search players" => read("\"won\"", |_, player, _| format!("/v1/players?limit=10&search={}", player.initials)),
    "list games" => read("\"duel\"", |_, _, _| "/v1/games".into()),
    "list Pokémon" => read("Zubat", |_, _, _| "/v1/race/pokemon?limit=200".into()),
    "race records" => read("best_score", |_, _, _| "/v1/me/race/records".into()),
    "duel sessions" => read("totals", |_, _, _| "/v1/me/duel/sessions".into()),
    "duel progress" => read("totals", |_, _, _| "/v1/me/duel/progress".into()),
    "admin: all matches" => inspect("\"players\"", |_| "/v1/matches".into()),
    "admin: matches by game and status" => inspect("\"players\"", |_| "/v1/matches?game=race&status=finished".into()),
    "admin: a player's matches" => inspect("\"players\"", |player| format!("/v1/matches?limit=10&player={}", player.slug)),
    "admin: search users" => inspect("\"role\"", |player| format!("/v1/admin/users?limit=10&search={}", player.initials)),
    "admin: audit" => inspect("user_added", |_| "/v1/admin/audit".into()),
    "admin: figures" => inspect("storage_bytes", |_| "/v1/admin/stats".into()),
];

struct Versus<'a> {
    path: String,
    commands: String,
    players: [&'a Player; 2],
    guesses: usize,
}

impl<'a> Versus<'a> {
    async fn start(scene: &'a Scene, visitor: &mut Visitor<'_>) -> anyhow::Result<Self> {
        let first = visitor.rng.random_range(1..scene.players.len());
        let players = [first, visitor.rng.random_range(..first)].map(|player| &scene.players[player]);
        let setup = format!(r#"{{"mode":"versus","opponent":"{}"}}"#, players[1].name);
        let path = start(visitor, Lingo, players[0], &setup).await?.0;
        visitor.connection.call(Call::post(&format!("{path}/join"), &players[1].token, "")).await?;
        Ok(Self { commands: format!("{path}/commands"), path, players, guesses: 0 })
    }

    /// Some matches, each somewhere in its course.
    async fn several(scene: &'a Scene, visitor: &mut Visitor<'_>) -> anyhow::Result<Vec<Self>> {
        let mut matches = Vec::new();
        for _ in 0..MATCHES_EACH {
            let versus = matches.push_mut(Self::start(scene, visitor).await?);
            for _ in 0..visitor.rng.random_range(..GUESSES) {
                visitor.connection.call(versus.next_guess()).await?;
            }
        }
        Ok(matches)
    }

    fn next_guess(&mut self) -> Call<'_> {
        let player = self.players[self.guesses / 5 % 2];
        self.guesses += 1;
        Call::post(&self.commands, &player.token, WRONG_GUESS).expecting("XAZOE")
    }
}

/// The path of a new match, and the reply that made it.
async fn start<'v>(
    visitor: &'v mut Visitor<'_>,
    game: GameKind,
    player: &Player,
    setup: &str,
) -> anyhow::Result<(String, &'v [u8])> {
    let path = format!("/v1/{game}/matches");
    let created = visitor.connection.call(Call::post(&path, &player.token, setup)).await?;
    Ok((format!("{path}/{}", field(created, "id")?), created))
}

/// A finished match is replaced by a new one. That takes its time too, but only guesses count.
async fn guess(scene: &Scene, visitor: &mut Visitor<'_>, has_key: bool) -> Forever {
    let mut matches = Versus::several(scene, visitor).await?;
    visitor.ready().await;
    loop {
        for versus in &mut matches {
            let key = has_key.then(|| format!("idempotency-key: {:x}\r\n", visitor.rng.random::<u128>()));
            visitor.timed(versus.next_guess().with_headers(&key.unwrap_or_default())).await?;
            if versus.guesses == GUESSES {
                *versus = Versus::start(scene, visitor).await?;
            }
        }
    }
}

async fn create(_: &Scene, visitor: &mut Visitor<'_>) -> Forever {
    visitor.ready().await;
    loop {
        visitor
            .timed(Call::post("/v1/lingo/matches", "", r#"{"mode":"training"}"#).expecting("guest_token"))
            .await?;
    }
}

async fn read_in_play(scene: &Scene, visitor: &mut Visitor<'_>) -> Forever {
    let matches = Versus::several(scene, visitor).await?;
    visitor.ready().await;
    loop {
        for versus in &matches {
            visitor.timed(Call::get(&versus.path, &versus.players[0].token).expecting("\"playing\"")).await?;
        }
    }
}

async fn read(
    scene: &Scene,
    visitor: &mut Visitor<'_>,
    expected: &str,
    path: impl Fn(&Scene, &Player, &mut SmallRng) -> String,
) -> Forever {
    visitor.ready().await;
    loop {
        let player = scene.anyone(&mut visitor.rng);
        let path = path(scene, player, &mut visitor.rng);
        visitor.timed(Call::get(&path, &player.token).expecting(expected)).await?;
    }
}

async fn inspect(
    scene: &Scene,
    visitor: &mut Visitor<'_>,
    expected: &str,
    path: impl Fn(&Player) -> String,
) -> Forever {
    visitor.ready().await;
    loop {
        let path = path(scene.anyone(&mut visitor.rng));
        visitor.timed(Call::get(&path, &scene.admin).expecting(expected)).await?;
    }
}

/// Pages from any depth, while one of the visitors finishes match after match.
async fn ranking(scene: &Scene, visitor: &mut Visitor<'_>, order: usize) -> Forever {
    if visitor.number == 1 {
        visitor.ready().await;
        loop {
            let Versus { path, players: [loser, _], .. } = Versus::start(scene, visitor).await?;
            visitor
                .connection
                .call(Call::post(&format!("{path}/leave"), &loser.token, "").expecting("\"finished\""))
                .await?;
        }
    }
    read(scene, visitor, "\"rank\"", |scene, _, rng| {
        let (cursors, order) = (&scene.ranking_cursors[order], ["wins", "name"][order]);
        format!(
            "/v1/lingo/ranking?order={order}&limit={RANKING_PAGE}&cursor={}",
            cursors[rng.random_range(..cursors.len())]
        )
    })
    .await
}

async fn replay(scene: &Scene, visitor: &mut Visitor<'_>, game: GameKind, headers: &str) -> Forever {
    // A whole replay has no next page; a compressed one begins with gzip's mark.
    let expected = if headers.is_empty() { "\"next\":null" } else { "\x1f" };
    visitor.ready().await;
    loop {
        let player = scene.anyone(&mut visitor.rng);
        let path = format!("{}/replay", player.finished_match(game, &mut visitor.rng));
        visitor.timed(Call::get(&path, &player.token).with_headers(headers).expecting(expected)).await?;
    }
}

/// The path of a new race that is ready to run. Its track is too slow to tie with any rival.
async fn build_race(visitor: &mut Visitor<'_>, player: &Player, length: usize) -> anyhow::Result<String> {
    let (path, created) = start(visitor, Race, player, "{}").await?;
    let choose = json!({"type": "choose_pokemon", "name": other_pokemon(field(created, "name")?)});
    let track = Vec::from_iter(["strength", "dexterity", "intelligence"].into_iter().cycle().take(length));
    for command in [choose, json!({"type": "set_track", "track": track})] {
        visitor
            .connection
            .call(Call::post(&format!("{path}/commands"), &player.token, &command.to_string()))
            .await?;
    }
    Ok(path)
}

async fn edit_track(scene: &Scene, visitor: &mut Visitor<'_>, length: usize) -> Forever {
    const EDITS: [&str; 2] = [
        r#"{"type":"remove_obstacle","position":3}"#,
        r#"{"type":"add_obstacle","obstacle":"strength","position":3}"#,
    ];
    let mut races = Vec::new();
    for _ in 0..MATCHES_EACH {
        let player = scene.anyone(&mut visitor.rng);
        races.push((build_race(visitor, player, length).await? + "/commands", &player.token));
    }
    visitor.ready().await;
    loop {
        for (edit, (commands, token)) in itertools::iproduct!(EDITS, &races) {
            visitor.timed(Call::post(commands, token, edit).expecting("\"times\"")).await?;
        }
    }
}

async fn run_track(scene: &Scene, visitor: &mut Visitor<'_>, length: usize) -> Forever {
    visitor.ready().await;
    loop {
        let player = scene.anyone(&mut visitor.rng);
        let commands = build_race(visitor, player, length).await? + "/commands";
        let run = Call::post(&commands, &player.token, r#"{"type":"run"}"#).expecting("\"score\"");
        while field(visitor.timed(run).await?, "status")? == "playing" {}
    }
}

async fn replay_track(scene: &Scene, visitor: &mut Visitor<'_>, length: usize) -> Forever {
    let player = scene.anyone(&mut visitor.rng);
    let path = build_race(visitor, player, length).await?;
    visitor
        .connection
        .call(Call::post(&format!("{path}/commands"), &player.token, r#"{"type":"run"}"#))
        .await?;
    visitor.ready().await;
    loop {
        visitor.timed(Call::get(&format!("{path}/replay"), &player.token).expecting("\"next\":null")).await?;
    }
}

/// The last frame of a 3v3 that has gone its full ten minutes: its player drinks, and its bots are slow.
async fn seek(scene: &Scene, visitor: &mut Visitor<'_>) -> Forever {
    let player = scene.anyone(&mut visitor.rng);
    let bot = json!({"bot": {"kind": "mage", "hp": 800, "attack_interval_ms": 5000, "difficulty": "easy"}});
    let setup =
        json!({"clock": "stepped", "hp": 800, "seed": 7, "allies": [bot, bot], "opponents": [bot, bot, bot]});
    let path = start(visitor, Duel, player, &setup.to_string()).await?.0;
    let (commands, step) =
        (format!("{path}/commands"), r#"{"type":"step","ticks":20,"actions":[{"type":"potion"}]}"#);
    while field(visitor.connection.call(Call::post(&commands, &player.token, step)).await?, "status")?
        == "playing"
    {}
    visitor.ready().await;
    loop {
        visitor
            .timed(Call::get(&format!("{path}/replay?from=12000"), &player.token).expecting("\"step\":12000"))
            .await?;
    }
}
