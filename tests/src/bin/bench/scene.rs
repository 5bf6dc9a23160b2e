//! A running server with data in it, and players who are signed in.

use std::collections::BTreeMap;

use futures_util::{StreamExt, TryStreamExt, stream};
use rand::{RngExt, rngs::SmallRng};
use recreo_games::{GameKind, Id};
use recreo_openapi::{MatchFilter, PageQuery, RankingOrder};
use recreo_tests::{ADMIN_PASSWORD, PASSWORD, Players, Process};
use strum::VariantArray;

use crate::{ROLE, fill, load::Target};

/// How many of the store's players take part in the load.
pub const SIGNED_IN: usize = 1000;
pub const RANKING_PAGE: usize = 20;

pub struct Scene {
    pub server: Process,
    pub admin: String,
    pub players: Vec<Player>,
    /// For each order, cursors from all through the ranking.
    pub ranking_cursors: [Vec<String>; 2],
}

pub struct Player {
    pub name: String,
    /// The name, and its first letters, as they go in an address.
    pub slug: String,
    pub initials: String,
    pub token: String,
    finished: BTreeMap<GameKind, Vec<Id>>,
}

/// The server with its defaults, but for the limit on rate. It is not started yet.
pub fn server() -> anyhow::Result<Process> {
    let mut server = Process::new(std::env::current_exe()?);
    server.environment.extend([(ROLE, "server".to_owned()), ("RECREO_RATE_LIMIT", "0".to_owned())]);
    Ok(server)
}

pub fn target(server: &Process) -> anyhow::Result<Target> {
    Ok(Target { address: server.url.trim_start_matches("http://").parse()?, process: server.id() })
}

impl Scene {
    pub async fn filled_with(players: usize, matches: usize) -> anyhow::Result<Self> {
        let mut server = server()?;
        fill::fill(&server.data, players, matches, GameKind::VARIANTS).await?;
        server.start().await;
        Self::on(server).await
    }

    pub async fn on(server: Process) -> anyhow::Result<Self> {
        let client = server.anonymous();
        let sign_in = async |player| {
            let name = fill::name(player);
            let token = client.login(&name, PASSWORD).await?.access_token;
            let own =
                client.with_token(&token).matches(&MatchFilter::default(), &PageQuery::default()).await?;
            let mut finished = BTreeMap::<_, Vec<_>>::new();
            own.items.iter().for_each(|summary| finished.entry(summary.game).or_default().push(summary.id));
            let [slug, initials] = [&name, &format!("{name:.2}")]
                .map(|text| form_urlencoded::byte_serialize(text.as_bytes()).collect());
            anyhow::Ok(Player { name, slug, initials, token, finished })
        };
        let players = stream::iter(0..SIGNED_IN).map(sign_in).buffered(16).try_collect().await?;
        let admin = client.login("admin", ADMIN_PASSWORD).await?.access_token;

        let mut ranking_cursors = [Vec::new(), Vec::new()];
        for (order, cursors) in [RankingOrder::Wins, RankingOrder::Name].into_iter().zip(&mut ranking_cursors)
        {
            let mut next = Some(PageQuery::first(RANKING_PAGE));
            while let Some(query) = next {
                next = query.after(&client.with_token(&admin).ranking(order, &query).await?);
                cursors.push(query.cursor.unwrap_or_default());
            }
            // The players at the very end may move up, and leave that page empty.
            cursors.pop();
        }
        Ok(Self { server, admin, players, ranking_cursors })
    }

    pub fn target(&self) -> anyhow::Result<Target> {
        target(&self.server)
    }

    pub fn anyone(&self, rng: &mut SmallRng) -> &Player {
        &self.players[rng.random_range(..self.players.len())]
    }
}

impl Player {
    /// The path of one of the matches that they have finished.
    pub fn finished_match(&self, game: GameKind, rng: &mut SmallRng) -> String {
        let ids = &self.finished[&game];
        format!("/v1/{game}/matches/{}", ids[rng.random_range(..ids.len())])
    }
}
