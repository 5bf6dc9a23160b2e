//! Slows the guessing of passwords.
//!
//! Only wrong passwords count, each is forgiven in time, and a name counts the same whether or not
//! anybody has it. `governor` does not fit here, as it cannot look at an allowance without spending it.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
    time::Duration,
};

use quick_cache::sync::Cache;
use recreo_domain::{Denial, Error, World};
use recreo_games::text::identity;
use tokio::sync::Mutex;

use super::Address;
use crate::problem::{Rejection, Result};

const REMEMBERED: usize = 50_000;
const MOST_WAITING_PER_ADDRESS: usize = 256;

pub struct Guessing {
    world: Arc<World>,
    names: RandomState,
    /// When all of a suspect's wrong passwords will have been forgiven.
    cleared_at: Cache<Suspect, Duration>,
    /// Where each name has signed in from. Guesses made elsewhere do not keep its owner out there.
    familiar: Cache<(Name, Address), ()>,
    /// An address tries one password at a time. So it cannot slip many past the count together, and
    /// its flood takes one place in the queue for hashing, which everyone shares.
    turns: Cache<Address, Arc<Mutex<()>>>,
}

/// The hash of a username: people type passwords there too.
type Name = u64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Suspect {
    NameAt(Name, Address),
    Address(Address),
    Name(Name),
}

impl Suspect {
    /// How many wrong passwords pass at once, and how long each takes to be forgiven.
    fn allowance(self) -> (u32, Duration) {
        match self {
            Self::NameAt(..) => (10, Duration::from_secs(30)),
            // Five slips each for a class of forty.
            Self::Address(_) => (200, Duration::from_secs(2)),
            // More than one address can spend.
            Self::Name(_) => (50, Duration::from_secs(10)),
        }
    }
}

impl Guessing {
    pub fn new(world: &Arc<World>) -> Self {
        Self {
            world: world.clone(),
            names: RandomState::new(),
            cleared_at: Cache::new(REMEMBERED),
            familiar: Cache::new(REMEMBERED),
            turns: Cache::new(REMEMBERED),
        }
    }

    pub async fn guard<T>(
        &self,
        address: Address,
        username: &str,
        attempt: impl Future<Output = recreo_domain::Result<T>>,
    ) -> Result<T> {
        let turn = self.turns.get_or_insert_with(&address, || Ok::<_, Denial>(Arc::default()))?;
        if Arc::strong_count(&turn) - 1 > MOST_WAITING_PER_ADDRESS {
            return Err(Denial::Busy.into());
        }
        let _turn = turn.lock().await;

        let name = self.names.hash_one(identity(username));
        let mut suspects = vec![Suspect::NameAt(name, address), Suspect::Address(address)];
        if self.familiar.get(&(name, address)).is_none() {
            suspects.push(Suspect::Name(name));
        }
        let wait = suspects.iter().map(|&suspect| self.wait(suspect)).max().unwrap_or_default();
        if !wait.is_zero() {
            return Err(Rejection::TooManyWrongPasswords { seconds: wait.as_secs_f64().ceil() as u64 }.into());
        }

        let outcome = attempt.await;
        match outcome {
            Ok(_) => self.familiar.insert((name, address), ()),
            Err(Error::Denied(Denial::InvalidCredentials | Denial::WrongPassword)) => {
                suspects.into_iter().for_each(|suspect| self.blame(suspect));
            }
            Err(_) => {}
        }
        Ok(outcome?)
    }

    fn wait(&self, suspect: Suspect) -> Duration {
        let (at_once, each) = suspect.allowance();
        self.debt(suspect).saturating_sub(each * (at_once - 1))
    }

    fn blame(&self, suspect: Suspect) {
        let (_, each) = suspect.allowance();
        self.cleared_at.insert(suspect, self.world.steady_now() + self.debt(suspect) + each);
    }

    fn debt(&self, suspect: Suspect) -> Duration {
        self.cleared_at.get(&suspect).unwrap_or_default().saturating_sub(self.world.steady_now())
    }
}
