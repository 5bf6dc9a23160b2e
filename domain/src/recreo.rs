use std::{
    any::Any,
    collections::BTreeMap,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use recreo_games::{Game, GameKind, GameVisitor, Status, for_each_game};

use crate::{
    Result, World,
    accounts::{Accounts, Administrator, Removal},
    core::Core,
    matches::{AnyGame, Matches},
    meters::Meters,
    standings::Standings,
    store::Store,
};

/// The whole domain, on one store.
pub struct Recreo {
    pub accounts: Accounts,
    pub standings: Standings,
    pub(crate) core: Arc<Core>,
    pub(crate) games: BTreeMap<GameKind, Arc<dyn AnyGame>>,
}

/// What is going on in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    pub game: GameKind,
    pub waiting: usize,
    pub playing: usize,
    /// The live matches that this process is ticking.
    pub ticking: usize,
}

struct Runtimes(Arc<Core>, BTreeMap<GameKind, Arc<dyn AnyGame>>);

impl GameVisitor for Runtimes {
    fn visit<G: Game>(&mut self) {
        self.1.insert(G::KIND, Arc::new(Matches::<G>::new(self.0.clone())));
    }
}

impl Recreo {
    /// Opens the store, and finishes whatever a crash left half done.
    pub async fn open(store: Arc<dyn Store>, world: Arc<World>) -> Result<Self> {
        let mut runtimes = Runtimes(Arc::new(Core::open(store, world).await?), BTreeMap::new());
        for_each_game(&mut runtimes);
        let Runtimes(core, games) = runtimes;
        let recreo = Self {
            accounts: Accounts::new(core.clone()),
            standings: Standings::new(core.clone()),
            core,
            games,
        };
        recreo.forfeit_for_removed_accounts().await?;
        Ok(recreo)
    }

    pub fn matches<G: Game>(&self) -> Arc<Matches<G>> {
        let runtime: Arc<dyn Any + Send + Sync> = self.games[&G::KIND].clone();
        runtime.downcast().expect("each game's runtime is registered under its own kind")
    }

    pub(crate) fn any(&self, game: GameKind) -> &dyn AnyGame {
        &*self.games[&game]
    }

    /// Call when a request begins. It then sees all that any node has acknowledged.
    pub async fn catch_up(&self) -> Result<()> {
        self.core.catch_up().await
    }

    /// Removes an account, and then loses, declines or cancels its open matches.
    pub async fn remove_account(&self, by: &Administrator, name: &str, removal: Removal) -> Result<()> {
        let account = self.accounts.remove(by, name, removal).await?;
        self.forfeit_matches_of(account).await
    }

    pub fn activity(&self) -> Vec<Activity> {
        let census = self.core.mirror.census.read();
        let of_game = |(&game, runtime): (_, &Arc<dyn AnyGame>)| Activity {
            game,
            waiting: census.open(Status::Waiting, game),
            playing: census.open(Status::Playing, game),
            ticking: runtime.ticking(),
        };
        self.games.iter().map(of_game).collect()
    }

    /// How many commands this process has accepted.
    pub fn commands(&self) -> u64 {
        self.core.commands.load(Relaxed)
    }

    pub fn access_token_key(&self) -> [u8; 32] {
        self.core.signing_key.for_access_tokens()
    }

    pub fn store(&self) -> &dyn Store {
        &*self.core.store
    }

    pub fn meters(&self) -> &Meters {
        &self.core.meters
    }

    pub fn world(&self) -> &Arc<World> {
        &self.core.world
    }
}
