use std::borrow::Cow;

use actix_web::{
    HttpRequest,
    body::{BodyStream, to_bytes_limited},
    dev::Payload,
    http::header::{self, AsHeaderName},
    web::Bytes,
};
use percent_encoding::percent_decode_str;

use crate::{
    problem::{Rejection, Result},
    state::App,
};

/// A request that has found its route.
pub struct Request<'a> {
    pub app: &'a App,
    pub http: &'a HttpRequest,
    pub payload: Payload,
    pub(super) segments: matchit::Params<'a, 'a>,
}

impl Request<'_> {
    /// What stands in the path where the route has `{name}`.
    pub fn segment(&self, name: &str) -> Cow<'_, str> {
        percent_decode_str(self.segments.get(name).unwrap_or_default()).decode_utf8_lossy()
    }

    /// A value that is not visible ASCII reads as empty, which no header here allows.
    pub fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        self.http.headers().get(name).map(|value| value.to_str().unwrap_or_default())
    }

    /// The whole body. One that says that it is too long is refused unread.
    pub async fn body(&mut self, limit: usize) -> Result<Bytes> {
        let announced = self.header(header::CONTENT_LENGTH).and_then(|length| length.parse::<usize>().ok());
        if announced.is_some_and(|length| length > limit) {
            return Err(Rejection::BodyTooLarge { limit }.into());
        }
        let read = to_bytes_limited(BodyStream::new(self.payload.take()), limit).await;
        let read = read.map_err(|_| Rejection::BodyTooLarge { limit })?;
        Ok(read.map_err(|error| Rejection::MalformedRequest { reason: error.to_string() })?)
    }
}
