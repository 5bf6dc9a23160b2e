//! Clients that play until the server goes, and remember all that it acknowledged.

use futures_util::future::join_all;
use recreo_games::{
    Game,
    duel::{self, Duel},
    lingo::{self, Lingo},
    race::{self, Race},
};
use recreo_openapi::{Client, Error, MatchFilter, MatchOf, PageQuery, Result};
use recreo_tests::{Players, Process};

/// A match is created, gets this many commands less two, and is left.
const REQUESTS_PER_MATCH: usize = 12;
const CLIENTS_PER_GAME: usize = 4;

pub struct Load {
    admin: Client,
    lingo: Vec<Ledger<Lingo>>,
    race: Vec<Ledger<Race>>,
    duel: Vec<Ledger<Duel>>,
}

/// One client. Its requests are numbered, and the number is in the idempotency key.
struct Ledger<G: Game> {
    client: Client,
    name: String,
    setup: G::Setup,
    command: G::Command,
    acknowledged: usize,
    /// The last reply about each match, with the client that may play it.
    matches: Vec<(Client, MatchOf<G>)>,
}

impl Load {
    /// Starts the server, with a journal so short that the archiver is at work much of the time.
    pub async fn on(server: &mut Process) -> Self {
        server.environment.push(("RECREO_JOURNAL_BYTES", "20000".to_owned()));
        server.environment.push(("RECREO_LOG_LEVEL", "warn".to_owned()));
        server.start().await;
        let [ana] = server.players(["ana"]).await;
        let stepped = duel::Setup { clock: duel::Clock::Stepped, ..duel::Setup::default() };
        let step = duel::Command::Step { ticks: duel::StepTicks::new(5).unwrap(), actions: Vec::new() };
        // Long enough for a log to take several of the store's chunks.
        let track = race::Command::SetTrack { track: vec![race::Obstacle::Strength; 900] };
        Self {
            admin: server.admin().await,
            lingo: Ledger::several(&ana, lingo::Setup::training(), lingo::Command::guess("zzzzz")),
            race: Ledger::several(&ana, race::Setup::default(), track),
            duel: Ledger::several(&ana, stepped, step),
        }
    }

    pub async fn play_until_the_server_goes(&mut self) {
        tokio::join!(
            join_all(self.lingo.iter_mut().map(Ledger::play)),
            join_all(self.race.iter_mut().map(Ledger::play)),
            join_all(self.duel.iter_mut().map(Ledger::play)),
        );
    }

    /// After a restart: each client's last acknowledged request is there, and its unanswered one applies once.
    pub async fn resume(&mut self) {
        // The tokens are refreshed here if need be, where no crash can lose the new ones.
        self.race[0].client.me().await.unwrap();
        tokio::join!(
            join_all(self.lingo.iter_mut().map(Ledger::resume)),
            join_all(self.race.iter_mut().map(Ledger::resume)),
            join_all(self.duel.iter_mut().map(Ledger::resume)),
        );
    }

    /// The server has every match as it was last acknowledged, and no other. Says how many requests that took.
    pub async fn audit(&self) -> usize {
        Ledger::audit(&self.lingo, &self.admin).await
            + Ledger::audit(&self.race, &self.admin).await
            + Ledger::audit(&self.duel, &self.admin).await
    }
}

impl<G: Game> Ledger<G> {
    fn several(client: &Client, setup: G::Setup, command: G::Command) -> Vec<Self> {
        let ledger = |n| Self {
            client: client.clone(),
            name: format!("{} {n}", G::KIND),
            setup: setup.clone(),
            command: command.clone(),
            acknowledged: 0,
            matches: Vec::new(),
        };
        (0..CLIENTS_PER_GAME).map(ledger).collect()
    }

    async fn play(&mut self) {
        loop {
            match self.advance().await {
                Ok(()) => {}
                Err(Error::Unreachable(_)) => return,
                Err(error) => return assert_eq!(error.code(), Some("storage_unavailable"), "{error}"),
            }
        }
    }

    async fn resume(&mut self) {
        if let Some((player, last)) = self.matches.last() {
            let found = player.view::<G>(last.id).await.map(|found| found.version);
            assert!(
                found.as_ref().is_ok_and(|&found| found >= last.version),
                "lost: {} of {}",
                last.version,
                last.id
            );
            assert_eq!(&self.send(self.acknowledged - 1).await.unwrap(), last);
        }
        self.advance().await.unwrap();
    }

    async fn advance(&mut self) -> Result<()> {
        let reply = self.send(self.acknowledged).await?;
        let step = self.acknowledged % REQUESTS_PER_MATCH;
        assert_eq!(reply.version, step as u64 + 1, "each request makes one version");
        match self.matches.last_mut() {
            Some((_, last)) if step > 0 => *last = reply,
            _ => self.matches.push((self.client.player_of(&reply), reply)),
        }
        self.acknowledged += 1;
        Ok(())
    }

    async fn send(&self, number: usize) -> Result<MatchOf<G>> {
        let (key, step) = (format!("{} {number}", self.name), number % REQUESTS_PER_MATCH);
        if step == 0 {
            return self.client.with_idempotency_key(&key).create::<G>(&self.setup).await;
        }
        let (player, last) = &self.matches[number / REQUESTS_PER_MATCH];
        let player = player.with_idempotency_key(&key);
        if step == REQUESTS_PER_MATCH - 1 {
            player.leave::<G>(last.id).await
        } else {
            player.command::<G>(last.id, &self.command).await
        }
    }

    async fn audit(ledgers: &[Self], admin: &Client) -> usize {
        let matches = || ledgers.iter().flat_map(|ledger| &ledger.matches);
        for (player, last) in matches() {
            let found = player.view::<G>(last.id).await.unwrap();
            assert_eq!((&found.summary, &found.state), (&last.summary, &last.state));
        }
        let filter = MatchFilter { game: Some(G::KIND), ..MatchFilter::default() };
        let (mut listed, mut next) = (0, Some(PageQuery::first(PageQuery::MAX_LIMIT)));
        while let Some(query) = next {
            let page = admin.matches(&filter, &query).await.unwrap();
            listed += page.items.len();
            next = query.after(&page);
        }
        assert_eq!(listed, matches().count());
        ledgers.iter().map(|ledger| ledger.acknowledged).sum()
    }
}
