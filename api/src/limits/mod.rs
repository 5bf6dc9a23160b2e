//! What one caller may ask of the server, and what all of them may together.

mod address;
mod capacity;
mod connections;
mod guessing;
mod rate;
mod timeouts;

use std::{convert::Infallible, io, net::IpAddr, num::NonZero, sync::Arc, time::Duration};

use actix_web::HttpRequest;
pub use capacity::{Capacity, Reserved, cores};
pub use connections::{Excess, Place, most_connections};
use recreo_domain::World;
use recreo_games::Id;
pub use timeouts::Timeouts;

use self::{
    address::{Address, Proxies},
    connections::Connections,
    guessing::Guessing,
    rate::{Payer, Rate},
};
use crate::{
    Config,
    problem::{Rejection, Result},
};

pub const DEFAULT_RATE_LIMIT: u32 = 500;
/// A caller may save up this many seconds of requests.
const SECONDS_AT_ONCE: NonZero<u32> = NonZero::new(2).unwrap();
/// At this pace one address cannot use up the guest matches before its first ones expire.
const MATCHES_A_SECOND: NonZero<u32> = NonZero::new(1).unwrap();
const MATCHES_AT_ONCE: NonZero<u32> = NonZero::new(2000).unwrap();
const TIDY_EVERY: Duration = Duration::from_secs(60);

/// The limits on one caller. `--rate-limit 0` lifts them all.
pub struct Limits(Option<InForce>);

struct InForce {
    proxies: Proxies,
    requests: Rate,
    new_matches: Rate,
    guessing: Guessing,
    connections: Connections,
}

impl Limits {
    pub fn new(config: &Config, world: &Arc<World>) -> Self {
        Self(NonZero::new(config.rate_limit).map(|rate| InForce {
            proxies: Proxies(config.trusted_proxy.clone()),
            requests: Rate::new(rate, rate.saturating_mul(SECONDS_AT_ONCE), world),
            new_matches: Rate::new(MATCHES_A_SECOND, MATCHES_AT_ONCE, world),
            guessing: Guessing::new(world),
            connections: Connections::default(),
        }))
    }

    /// Counts a connection against its address, unless that is a proxy's.
    pub fn admit_connection(&self, peer: IpAddr) -> io::Result<Option<Place>> {
        let limits = self.0.as_ref().filter(|limits| !limits.proxies.include(peer));
        limits.map(|limits| limits.connections.place_for(peer.into())).transpose()
    }

    /// Counts a request against the holder of its token or, with no valid one, against its address.
    pub fn admit_request(&self, holder: Option<Id>, request: &HttpRequest) -> Result<()> {
        self.admit(Rejection::RateLimited, |limits| limits.requests.allows(limits.payer(holder, request)))
    }

    /// A message on a socket counts as a request.
    pub fn admit_message(&self, holder: Id) -> Result<()> {
        self.admit(Rejection::RateLimited, |limits| limits.requests.allows(Payer::TokenHolder(holder)))
    }

    pub fn admit_new_match(&self, account: Option<Id>, request: &HttpRequest) -> Result<()> {
        self.admit(Rejection::TooManyNewMatches, |limits| {
            limits.new_matches.allows(limits.payer(account, request))
        })
    }

    /// Runs `attempt`, which checks a password of `username`, unless too many have been wrong.
    pub async fn try_password<T>(
        &self,
        request: &HttpRequest,
        username: &str,
        attempt: impl Future<Output = recreo_domain::Result<T>>,
    ) -> Result<T> {
        match &self.0 {
            Some(limits) => limits.guessing.guard(limits.proxies.client_of(request), username, attempt).await,
            None => Ok(attempt.await?),
        }
    }

    /// Keeps memory in step with the callers of the moment.
    pub async fn keep_tidy(&self) -> Infallible {
        loop {
            tokio::time::sleep(TIDY_EVERY).await;
            self.0.iter().flat_map(|limits| [&limits.requests, &limits.new_matches]).for_each(Rate::tidy);
        }
    }

    fn admit(&self, otherwise: Rejection, allows: impl FnOnce(&InForce) -> bool) -> Result<()> {
        if self.0.as_ref().is_none_or(allows) { Ok(()) } else { Err(otherwise.into()) }
    }
}

impl InForce {
    fn payer(&self, holder: Option<Id>, request: &HttpRequest) -> Payer {
        holder.map_or_else(|| Payer::Stranger(self.proxies.client_of(request)), Payer::TokenHolder)
    }
}
