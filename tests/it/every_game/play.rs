//! Seeded random play of a game whose rules the test does not know.

use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use recreo_api::Config;
use recreo_games::{Game, Id, Status};
use recreo_openapi::{Client, MatchOf};
use recreo_tests::{Players, TestServer};
use serde_json::Value;

/// The most commands that one match is sent.
pub const MOVES: usize = 25;

/// A server with the players whom the examples name.
pub struct Club {
    pub server: TestServer,
    pub admin: Client,
    pub ana: Client,
    pub bea: Client,
    rng: StdRng,
}

/// A match in play, and its players in the order of their seats.
pub struct Seated {
    pub id: Id,
    pub players: Vec<Client>,
}

impl Club {
    pub async fn open(seed: u64) -> Self {
        let server = TestServer::start_with(seed, Config::on_any_port()).await;
        let (admin, [ana, bea]) = (server.admin().await, server.players(["ana", "bea"]).await);
        Self { server, admin, ana, bea, rng: StdRng::seed_from_u64(seed) }
    }

    pub async fn seat<G: Game>(&self, setup: &G::Setup) -> Seated {
        let created = self.ana.create::<G>(setup).await.unwrap();
        let mut players = vec![self.ana.player_of(&created)];
        if created.status == Status::Waiting {
            self.bea.join::<G>(created.id).await.unwrap();
            players.push(self.bea.clone());
        }
        Seated { id: created.id, players }
    }

    /// A player, and one of the game's example commands, often altered. The last example tends to
    /// end the match, so it comes seldom.
    pub fn any_move<G: Game>(&mut self, seated: &Seated) -> (Client, G::Command) {
        let examples = G::examples().commands;
        let choices = examples.len() - usize::from(self.rng.random_bool(0.9));
        let example = &examples[self.rng.random_range(..choices)].value;
        let mut altered = serde_json::to_value(example).unwrap();
        alter(&mut altered, &mut self.rng);
        let command = serde_json::from_value(altered).unwrap_or_else(|_| example.clone());
        (seated.players.choose(&mut self.rng).unwrap().clone(), command)
    }
}

impl Seated {
    /// As its creator sees it.
    pub async fn view<G: Game>(&self) -> MatchOf<G> {
        self.players[0].view::<G>(self.id).await.unwrap()
    }

    pub async fn finish<G: Game>(&self) -> MatchOf<G> {
        for player in &self.players {
            if self.view::<G>().await.status.is_open() {
                player.leave::<G>(self.id).await.unwrap();
            }
        }
        self.view::<G>().await
    }
}

pub fn setups<G: Game>() -> Vec<G::Setup> {
    G::examples().setups.into_iter().map(|example| example.value).collect()
}

/// The set-up that anyone can play alone, and the first command that it takes.
pub fn opening<G: Game>() -> (G::Setup, G::Command) {
    (setups::<G>().remove(0), G::examples().commands.remove(0).value)
}

fn alter(value: &mut Value, rng: &mut StdRng) {
    match value {
        Value::Object(fields) => {
            fields.iter_mut().filter(|(name, _)| *name != "type").for_each(|(_, field)| alter(field, rng));
        }
        Value::Array(items) => items.shuffle(rng),
        Value::Number(_) => *value = rng.random_range(0..30).into(),
        Value::String(text) if rng.random_bool(0.5) => {
            let length = text.chars().count() + usize::from(rng.random_bool(0.2));
            *text = (0..length).map(|_| rng.random_range('a'..='z')).collect();
        }
        _ => {}
    }
}
