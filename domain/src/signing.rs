//! The server's one secret, and the tokens that are derived from it and so need no storing.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use rand::RngExt;
use recreo_games::Id;

use crate::{
    Result, World,
    error::retrying,
    store::{Commit, Store, encode},
    tables::Table,
};

pub struct SigningKey([u8; 32]);

/// What a seal is for. One made for one purpose is worthless for another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Guest,
    /// The link that was made at this version of the match. Sharing anew makes a new link.
    Link {
        version: u64,
    },
}

impl SigningKey {
    /// The key that is kept with the data, drawn on the first start.
    pub(crate) async fn open(store: &dyn Store, world: &World) -> Result<Self> {
        retrying(|| async {
            let mut commit = Commit::default();
            if let Some(secret) = store.read_for(&mut commit, Table::SigningKey.key()).await? {
                return Ok(Self(secret));
            }
            let secret = world.rng().random();
            commit.put(Table::SigningKey.key(), encode(&secret));
            store.commit(commit).await?;
            Ok(Self(secret))
        })
        .await
    }

    pub fn for_access_tokens(&self) -> [u8; 32] {
        blake3::derive_key("recreo access tokens", &self.0)
    }

    pub(crate) fn for_relay(&self) -> [u8; 32] {
        blake3::derive_key("recreo relay", &self.0)
    }

    /// A token that names a match, and that only this server can have made.
    pub(crate) fn seal(&self, purpose: Purpose, id: Id) -> String {
        let (tag, version) = match purpose {
            Purpose::Guest => (0, 0),
            Purpose::Link { version } => (1, version),
        };
        let proof = blake3::keyed_hash(&self.0, [tag, version, id.0].map(u64::to_be_bytes).as_flattened());
        format!("{id}{}", BASE64_URL_SAFE_NO_PAD.encode(&proof.as_bytes()[..18]))
    }

    /// The match that a token claims to be for. It proves nothing until [`verifies`](Self::verifies).
    pub(crate) fn claim_of(token: &str) -> Option<Id> {
        token.get(..16)?.parse().ok()
    }

    pub(crate) fn verifies(&self, purpose: Purpose, id: Id, token: &str) -> bool {
        constant_time_eq::constant_time_eq(self.seal(purpose, id).as_bytes(), token.as_bytes())
    }
}

/// A fingerprint that is too long to collide or to be reversed.
pub(crate) fn digest(bytes: &[u8]) -> [u8; 16] {
    let hash = blake3::hash(bytes);
    std::array::from_fn(|at| hash.as_bytes()[at])
}
