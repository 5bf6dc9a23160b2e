use std::{borrow::Cow, time::Duration};

use actix_web::{
    HttpMessage, HttpRequest,
    dev::Payload,
    http::header::{self, AsHeaderName},
    web::{Bytes, BytesMut},
};
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use tokio::time::{Instant, timeout_at};

use crate::{
    limits::Reserved,
    problem::{Rejection, Result},
    state::App,
};

const SLOWEST_BYTES_A_SECOND: usize = 16 << 10;
/// There is always room for a body this small, so large ones cannot crowd out play.
const SMALL_BYTES: usize = 8 << 10;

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
        let due = Instant::now() + self.app.config.timeouts.body;
        let mut body = BytesMut::new();
        loop {
            let deadline = due + Duration::from_secs((body.len() / SLOWEST_BYTES_A_SECOND) as u64);
            let chunk =
                timeout_at(deadline, self.payload.next()).await.map_err(|_| Rejection::BodyTooSlow)?;
            let chunk = match chunk {
                Some(chunk) => {
                    chunk.map_err(|error| Rejection::MalformedRequest { reason: error.to_string() })?
                }
                None => return Ok(body.freeze()),
            };
            match body.len() + chunk.len() {
                length if length > limit => return Err(Rejection::BodyTooLarge { limit }.into()),
                length if length > SMALL_BYTES => self.reserve(chunk.len())?,
                _ => {}
            }
            body.extend_from_slice(&chunk);
        }
    }

    /// The memory stays reserved until the request has been answered.
    fn reserve(&self, bytes: usize) -> Result<()> {
        let mut reserved = self.app.capacity.bodies.reserve(bytes)?;
        let mut extensions = self.http.extensions_mut();
        extensions.remove::<Reserved>().into_iter().for_each(|earlier| reserved.merge(earlier));
        extensions.insert(reserved);
        Ok(())
    }
}
