use std::{
    ops::Deref,
    rc::Rc,
    sync::{Arc, atomic::AtomicU64},
    time::Instant,
};

use recreo_domain::{Recreo, accounts::Grant};
use recreo_openapi::Tokens;
use tokio::sync::{Semaphore, watch};

use crate::{
    Config,
    limits::{Capacity, Limits},
    metrics::Metrics,
    problem::Result,
    tokens::AccessTokens,
};

const BACKUPS_AT_ONCE: usize = 2;

/// What all the workers share.
pub struct State {
    pub recreo: Recreo,
    pub config: Config,
    pub access_tokens: AccessTokens,
    pub limits: Limits,
    pub capacity: Capacity,
    pub metrics: Metrics,
    /// How many request ids have been given out.
    pub request_ids: AtomicU64,
    pub started: Instant,
    /// Each backup under way holds a snapshot; further ones wait for their turn.
    pub backups: Arc<Semaphore>,
    /// Turns true when the server begins to stop.
    pub stopping: watch::Sender<bool>,
}

/// One worker's handle on the state. A request's clone of it touches nothing that another core uses.
#[derive(Clone)]
#[expect(clippy::redundant_allocation)]
pub struct App(Rc<Arc<State>>);

impl State {
    pub fn new(recreo: Recreo, config: Config) -> Self {
        Self {
            access_tokens: AccessTokens::new(&recreo.access_token_key()),
            limits: Limits::new(&config, recreo.world()),
            capacity: Capacity::default(),
            metrics: Metrics::new(&recreo).expect("the metrics' names are valid and distinct"),
            recreo,
            config,
            request_ids: AtomicU64::default(),
            started: Instant::now(),
            backups: Arc::new(Semaphore::new(BACKUPS_AT_ONCE)),
            stopping: watch::Sender::new(false),
        }
    }

    pub fn tokens_for(&self, grant: Grant) -> Result<Tokens> {
        self.access_tokens.issue(grant, self.recreo.world().now())
    }

    pub async fn stopped(&self) {
        // The sender lives in `self`, so the channel cannot close.
        _ = self.stopping.subscribe().wait_for(|&is_stopping| is_stopping).await;
    }
}

impl App {
    pub fn new(state: Arc<State>) -> Self {
        Self(Rc::new(state))
    }
}

impl Deref for App {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}
