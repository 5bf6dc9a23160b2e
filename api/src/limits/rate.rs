//! How often one caller may do something.

use std::{num::NonZero, sync::Arc, time::Duration};

use foldhash::fast::RandomState;
use governor::{RateLimiter, clock::Clock, middleware::NoOpMiddleware, state::keyed::DashMapStateStore};
use recreo_domain::World;
use recreo_games::Id;

use super::Address;

/// Whose allowance is spent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Payer {
    /// An account, or a guest's match.
    TokenHolder(Id),
    Stranger(Address),
}

pub struct Rate(RateLimiter<Payer, DashMapStateStore<Payer, RandomState>, Steady, NoOpMiddleware<Duration>>);

struct Steady(Arc<World>);

impl Clock for Steady {
    type Instant = Duration;

    fn now(&self) -> Duration {
        self.0.steady_now()
    }
}

impl Rate {
    pub fn new(per_second: NonZero<u32>, at_once: NonZero<u32>, world: &Arc<World>) -> Self {
        let quota = governor::Quota::per_second(per_second).allow_burst(at_once);
        Self(RateLimiter::new(quota, DashMapStateStore::default(), Steady(world.clone())))
    }

    /// Spends one, if the payer has any left.
    pub fn allows(&self, payer: Payer) -> bool {
        self.0.check_key(&payer).is_ok()
    }

    /// Forgets the payers who have their whole allowance again.
    pub fn tidy(&self) {
        self.0.retain_recent();
        self.0.shrink_to_fit();
    }
}
