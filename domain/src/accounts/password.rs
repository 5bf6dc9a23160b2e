use std::{fmt, num::NonZero, str::FromStr, sync::Arc};

use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};
use itertools::Itertools;
use minicbor::{Decode, Encode};
use rand::{RngExt, rngs::StdRng};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::{Denial, Result};

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=128;
/// How many hashes may wait for their turn: several classrooms signing in at once.
const QUEUE_LENGTH: usize = 256;

/// A password in the clear, normalised so that any keyboard types the same one.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

impl Password {
    /// Easy to copy from paper, with no characters that look alike: 59 bits.
    pub fn generate(mut rng: StdRng) -> Self {
        const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
        let mut group =
            || (0..4).map(|_| char::from(ALPHABET[rng.random_range(..ALPHABET.len())])).collect::<String>();
        Self((0..3).map(|_| group()).join("-"))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl FromStr for Password {
    type Err = Denial;

    fn from_str(text: &str) -> std::result::Result<Self, Denial> {
        let password: String = text.nfkc().take(LENGTHS.end() + 1).collect();
        let valid = LENGTHS.contains(&password.chars().count()) && !password.contains(char::is_control);
        if valid { Ok(Self(password)) } else { Err(Denial::InvalidPassword) }
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Password(hidden)")
    }
}

/// An Argon2id hash with its salt and parameters, as a PHC string.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct PasswordHash(#[n(0)] String);

/// Hashes off the HTTP workers and on half the cores at most, so that sign-ins never starve play.
pub struct Hasher {
    cost: Params,
    places: Semaphore,
    cores: Arc<Semaphore>,
}

impl Hasher {
    pub fn new(cost: Params) -> Self {
        Self { cost, places: Semaphore::new(QUEUE_LENGTH), cores: Arc::new(Semaphore::new(Self::cores())) }
    }

    pub fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, NonZero::get).div_ceil(2)
    }

    pub async fn hash(&self, password: &Password) -> Result<PasswordHash> {
        let (password, argon2) = (password.clone(), Argon2::from(self.cost.clone()));
        let hash = self.run(move || argon2.hash_password(password.0.as_bytes())).await?;
        Ok(PasswordHash(hash.map_err(|_| Denial::Busy)?.to_string()))
    }

    /// Takes as long when there is no hash, so that timing does not tell which names exist.
    pub async fn verify(&self, attempt: &str, hash: Option<&PasswordHash>) -> Result<bool> {
        let Ok(attempt) = attempt.parse::<Password>() else { return Ok(false) };
        let Some(PasswordHash(hash)) = hash.cloned() else { return self.hash(&attempt).await.map(|_| false) };
        self.run(move || Argon2::default().verify_password(attempt.0.as_bytes(), hash.as_str()).is_ok()).await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _place = self.places.try_acquire().map_err(|_| Denial::Busy)?;
        let core = self.cores.clone().acquire_owned().await;
        // The core stays taken until the work ends, even if its caller has gone.
        let outcome = tokio::task::spawn_blocking(move || (work(), core).0).await;
        Ok(outcome.map_err(|_| Denial::Busy)?)
    }
}
