//! A running server with data in it, and players who are signed in.

use std::collections::BTreeMap;

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use rand::{RngExt, rngs::SmallRng};
use recreo_games::{GameKind, Id, duel::Duel};
use recreo_openapi::{Live, LiveMessage, MatchFilter, PageQuery, RankingOrder};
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

    /// The player who has the long history, once [`add_history`](Self::add_history) has made it.
    pub fn regular(&self) -> &Player {
        &self.players[0]
    }

    /// 500 live duels in one session. Stepped ones, which fill the store, make no progress chart.
    pub async fn add_history(&self) -> anyhow::Result<()> {
        let client = self.server.anonymous().with_token(&self.regular().token);
        let fight = async |_| {
            let id = client.create::<Duel>(&Default::default()).await?.id;
            let mut socket = client.live::<Duel>(id).await?;
            for _ in 0..5 {
                until_frame(&mut socket, false).await?;
            }
            Ok(client.leave::<Duel>(id).await.map(drop)?)
        };
        stream::iter(0..500).map(fight).buffer_unordered(100).try_collect().await
    }

    pub fn anyone(&self, rng: &mut SmallRng) -> &Player {
        &self.players[rng.random_range(..self.players.len())]
    }
}

impl Player {
    /// One of the matches that they have finished.
    pub fn finished_id(&self, game: GameKind, rng: &mut SmallRng) -> Id {
        let ids = &self.finished[&game];
        ids[rng.random_range(..ids.len())]
    }

    pub fn finished_match(&self, game: GameKind, rng: &mut SmallRng) -> String {
        format!("/v1/{game}/matches/{}", self.finished_id(game, rng))
    }
}

/// Waits for a frame of the countdown, or of the fight itself.
pub async fn until_frame(socket: &mut Live<Duel>, of_countdown: bool) -> anyhow::Result<()> {
    loop {
        if let LiveMessage::Frame { frame } = socket.next().await?.context("the socket closed")?
            && frame.countdown.is_some_and(|left| left > 0) == of_countdown
        {
            return Ok(());
        }
    }
}
