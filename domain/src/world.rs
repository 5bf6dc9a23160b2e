//! Time and chance. They are injected, so that a test can own both.

use std::time::{Duration, Instant, SystemTime};

use argon2::Params;
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use recreo_games::{Id, Time};
use tokio::sync::watch;

pub struct World {
    /// The time in a simulation; none where the system's clock tells it.
    simulated: Option<watch::Sender<Time>>,
    began: Instant,
    chance: Mutex<Chance>,
    pub(crate) hash_cost: Params,
}

struct Chance {
    rng: StdRng,
    last_id: u64,
}

impl World {
    pub fn real() -> Self {
        let chance = Mutex::new(Chance { rng: rand::make_rng(), last_id: 0 });
        Self { simulated: None, began: Instant::now(), chance, hash_cost: Params::DEFAULT }
    }

    /// A world that repeats itself from its seed, and whose clock moves only when told to.
    pub fn simulated(seed: u64, now: Time) -> Self {
        let chance = Mutex::new(Chance { rng: StdRng::seed_from_u64(seed), last_id: 0 });
        Self {
            simulated: Some(watch::Sender::new(now)),
            began: Instant::now(),
            chance,
            hash_cost: Params::DEFAULT,
        }
    }

    /// For a simulation with more players than there is time to hash passwords for.
    #[must_use]
    pub fn with_cheap_hashes(self) -> Self {
        let least = Params::new(Params::MIN_M_COST, Params::MIN_T_COST, Params::MIN_P_COST, None);
        Self { hash_cost: least.unwrap_or_default(), ..self }
    }

    /// Sets a simulation's clock, and wakes whoever sleeps until then.
    pub fn travel_to(&self, time: Time) {
        self.simulated.iter().for_each(|clock| _ = clock.send_replace(time));
    }

    pub fn now(&self) -> Time {
        match &self.simulated {
            Some(clock) => *clock.borrow(),
            None => Time::default() + SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO),
        }
    }

    /// A reading of a clock that setting the system's time does not move. Only differences count.
    pub fn steady_now(&self) -> Duration {
        match &self.simulated {
            Some(clock) => clock.borrow().since(Time::default()),
            None => self.began.elapsed(),
        }
    }

    pub async fn sleep_until(&self, time: Time) {
        match &self.simulated {
            // The sender lives in `self`, so the channel cannot close.
            Some(clock) => _ = clock.subscribe().wait_for(|&now| now >= time).await,
            None => tokio::time::sleep(time.since(self.now())).await,
        }
    }

    pub async fn sleep(&self, duration: Duration) {
        self.sleep_until(self.now() + duration).await;
    }

    /// A cryptographic generator of the caller's own.
    pub fn rng(&self) -> StdRng {
        match self.simulated {
            Some(_) => StdRng::from_rng(&mut self.chance.lock().rng),
            // The thread's own, which no other core contends for.
            None => rand::make_rng(),
        }
    }

    /// The time in milliseconds, then 20 bits of chance, and always more than the last id. Another
    /// process could still draw the same one, so whoever stores an id guards that it is new.
    pub fn id(&self) -> Id {
        let millis = self.now().unix_millis();
        let mut chance = self.chance.lock();
        let drawn = millis << 20 | chance.rng.random_range(0..1 << 19);
        chance.last_id = drawn.max(chance.last_id + 1);
        Id(chance.last_id)
    }
}
