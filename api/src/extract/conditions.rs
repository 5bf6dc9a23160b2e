//! The headers that make a change safe to repeat, or depend on a version.

use actix_web::http::header::{self, EntityTag, HeaderName};
use recreo_domain::{
    Denial,
    accounts::Caller,
    matches::{Conditions, IdempotencyKey},
};
use utoipa::{PartialSchema, openapi::path::ParameterIn};
use uuid::{Uuid, Version};

use super::Extract;
use crate::{
    document::Operation,
    http::Request,
    problem::{Rejection, Result},
};

const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
const LONGEST_KEY: usize = 255;

impl Extract for Option<IdempotencyKey> {
    fn describe(operation: &mut Operation) {
        let description =
            "Names this request. For 24 hours, a repeat gets the first result and changes nothing.";
        operation.parameter(ParameterIn::Header, "Idempotency-Key", description, String::schema());
        operation.refuses([Rejection::InvalidIdempotencyKey]).refuses([Denial::IdempotencyKeyReused]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        // The IETF draft writes the key in quotes, and most clients do not.
        match request.header(IDEMPOTENCY_KEY).map(|key| key.trim_matches('"')) {
            Some(key) if key.is_empty() || key.len() > LONGEST_KEY => {
                Err(Rejection::InvalidIdempotencyKey.into())
            }
            key => Ok(key.map(|key| IdempotencyKey(key.to_owned()))),
        }
    }
}

/// The key of a request that creates a match.
pub struct CreationKey(Option<IdempotencyKey>);

impl CreationKey {
    /// Anonymous callers share their keys, and a repeat hands out the guest token: so theirs must be
    /// impossible to guess.
    pub fn of(&self, caller: &Caller) -> Result<Option<&IdempotencyKey>> {
        let is_random =
            |key: &str| Uuid::try_parse(key).is_ok_and(|uuid| uuid.get_version() == Some(Version::Random));
        match &self.0 {
            Some(IdempotencyKey(key)) if caller.member().is_err() && !is_random(key) => {
                Err(Rejection::InvalidIdempotencyKey.into())
            }
            key => Ok(key.as_ref()),
        }
    }
}

impl Extract for CreationKey {
    fn describe(operation: &mut Operation) {
        Option::<IdempotencyKey>::describe(operation);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        Option::<IdempotencyKey>::extract(request).await.map(Self)
    }
}

impl Extract for Conditions {
    fn describe(operation: &mut Operation) {
        Option::<IdempotencyKey>::describe(operation);
        let description = "The match's `ETag`. The change is refused if the match has moved on.";
        operation.parameter(ParameterIn::Header, "If-Match", description, String::schema());
        operation.refuses([Rejection::InvalidIfMatch]).refuses([Denial::VersionMismatch { current: 0 }]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        // A proxy that compresses weakens the tag, and a person leaves out its quotes.
        let version = |tag: &str| match tag.parse::<EntityTag>() {
            Ok(tag) => tag.tag().parse(),
            Err(_) => tag.parse(),
        };
        let expected_version = request.header(header::IF_MATCH).filter(|&tag| tag != "*").map(version);
        let expected_version = expected_version.transpose().map_err(|_| Rejection::InvalidIfMatch)?;
        Ok(Self { key: Option::<IdempotencyKey>::extract(request).await?, expected_version })
    }
}
