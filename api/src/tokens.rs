//! Access tokens. One proves only that a sign-in was granted: whether it still holds, and with which
//! role, is looked up on every request.

use std::time::Duration;

use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use quick_cache::sync::Cache;
use recreo_domain::{
    Denial,
    accounts::{AccountId, Grant, SignInId},
};
use recreo_games::{Id, Time};
use recreo_openapi::Tokens;
use serde::{Deserialize, Serialize};

use crate::problem::{Failure, Rejection};

const ALGORITHM: Algorithm = Algorithm::HS256;
const LIFETIME: Duration = Duration::from_secs(15 * 60);
const VERIFIED_TOKENS_KEPT: usize = 20_000;

pub struct AccessTokens {
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
    /// A client sends the same token many times, and its signature cannot turn bad.
    verified: Cache<String, Claims>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Claims {
    sub: Id,
    sid: Id,
    iat: u64,
    exp: u64,
}

impl AccessTokens {
    pub fn new(secret: &[u8; 32]) -> Self {
        let mut validation = Validation::new(ALGORITHM);
        // The library would read the system's clock, and allow a minute more.
        validation.validate_exp = false;
        Self {
            encoding: EncodingKey::from_secret(secret).expect("only an empty secret is refused"),
            decoding: DecodingKey::from_secret(secret).expect("only an empty secret is refused"),
            validation,
            verified: Cache::new(VERIFIED_TOKENS_KEPT),
        }
    }

    pub fn issue(&self, grant: Grant, now: Time) -> Result<Tokens, Failure> {
        let claims = Claims {
            sub: grant.account.0,
            sid: grant.sign_in.0,
            iat: seconds(now),
            exp: seconds(now + LIFETIME),
        };
        let access_token = jsonwebtoken::encode(&Header::new(ALGORITHM), &claims, &self.encoding)
            .map_err(Failure::internal)?;
        Ok(Tokens { access_token, refresh_token: grant.refresh_token, expires_in: LIFETIME.as_secs() })
    }

    pub fn verify(&self, token: &str, now: Time) -> Result<(AccountId, SignInId), Failure> {
        let claims = self.verified.get_or_insert_with(token, || {
            let decoded = jsonwebtoken::decode(token, &self.decoding, &self.validation);
            decoded.map(|decoded| decoded.claims).map_err(|_| Denial::InvalidToken)
        })?;
        if seconds(now) >= claims.exp {
            return Err(Rejection::TokenExpired.into());
        }
        Ok((AccountId(claims.sub), SignInId(claims.sid)))
    }
}

fn seconds(time: Time) -> u64 {
    time.unix_millis() / 1000
}
