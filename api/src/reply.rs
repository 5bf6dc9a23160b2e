//! What a handler returns: each type writes itself as a response, and says so in the document.

use std::convert::Infallible;

use actix_web::{
    HttpResponse,
    body::{MessageBody, SizedStream},
    http::{
        StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
    web::Bytes,
};
use futures_util::stream;
use recreo_domain::matches::{Described, Seen};
use recreo_games::{Game, SeatStatus};
use recreo_openapi::{Match, MatchOf, MatchSummary, Page};
use serde::Serialize;
use utoipa::{PartialSchema, ToSchema};

use crate::{
    document::Operation,
    extract::Json,
    limits::Reserved,
    problem::{Failure, Result},
};

pub const JSON: &str = "application/json";
pub const IDEMPOTENT_REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");

pub trait Reply: 'static {
    fn describe(operation: &mut Operation);

    fn respond(self) -> Result<HttpResponse>;
}

pub fn json(value: &impl Serialize) -> Result<HttpResponse> {
    let mut body = Vec::with_capacity(2048);
    serde_json::to_writer(&mut body, value).map_err(Failure::internal)?;
    Ok(private(JSON, body))
}

/// A reply that is for its caller alone, and out of date at once.
pub fn private(media_type: &'static str, body: impl MessageBody + 'static) -> HttpResponse {
    let mut response = HttpResponse::with_body(StatusCode::OK, body).map_into_boxed_body();
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// A long body that keeps its memory reserved until the client has taken it. Given whole, it would
/// be copied into the connection's buffer, where nothing counts it.
pub fn in_pieces(body: Vec<u8>, reserved: Reserved) -> impl MessageBody {
    const PIECE_BYTES: usize = 64 << 10;
    let (length, mut rest) = (body.len() as u64, Bytes::from(body));
    let pieces = std::iter::from_fn(move || {
        let _still = &reserved;
        (!rest.is_empty()).then(|| Ok::<_, Infallible>(rest.split_to(rest.len().min(PIECE_BYTES))))
    });
    SizedStream::new(length, stream::iter(pieces))
}

/// A reply that its route describes by hand, if at all.
impl Reply for HttpResponse {
    fn describe(_: &mut Operation) {}

    fn respond(self) -> Result<HttpResponse> {
        Ok(self)
    }
}

impl Reply for () {
    fn describe(operation: &mut Operation) {
        operation.status = StatusCode::NO_CONTENT;
    }

    fn respond(self) -> Result<HttpResponse> {
        Ok(HttpResponse::new(StatusCode::NO_CONTENT))
    }
}

impl<T: Serialize + ToSchema + 'static> Reply for Json<T> {
    fn describe(operation: &mut Operation) {
        let schema = operation.schemas.of::<T>();
        operation.gives(JSON, schema);
    }

    fn respond(self) -> Result<HttpResponse> {
        json(&self.0)
    }
}

impl<T: Serialize + ToSchema + 'static> Reply for recreo_domain::Page<T> {
    fn describe(operation: &mut Operation) {
        operation.schemas.of::<T>();
        let schema = operation.schemas.instance::<Page<T>>(format!("{}Page", T::name()));
        operation.gives(JSON, schema);
    }

    fn respond(self) -> Result<HttpResponse> {
        json(&Page { items: self.items, next: self.next })
    }
}

pub struct Created<R>(pub R);

impl<R: Reply> Reply for Created<R> {
    fn describe(operation: &mut Operation) {
        R::describe(operation);
        operation.status = StatusCode::CREATED;
    }

    fn respond(self) -> Result<HttpResponse> {
        let mut response = self.0.respond()?;
        *response.status_mut() = StatusCode::CREATED;
        Ok(response)
    }
}

impl<G: Game> Reply for Seen<G> {
    fn describe(operation: &mut Operation) {
        operation.schemas.of::<G::View>();
        let schema = operation.schemas.of_game::<G, MatchOf<G>>();
        operation.gives(JSON, schema).header("ETag", "The match's `version`, for `If-Match`.");
        if operation.method != actix_web::http::Method::GET {
            operation.header("Idempotent-Replayed", "`true` when this repeats an earlier result.");
        }
    }

    fn respond(self) -> Result<HttpResponse> {
        let (version, is_repeat) = (self.described.summary.version, self.is_repeat);
        let mut response = json(&whole(self))?;
        let headers = response.headers_mut();
        headers.insert(
            header::ETAG,
            HeaderValue::try_from(format!("\"{version}\"")).map_err(Failure::internal)?,
        );
        if is_repeat {
            headers.insert(IDEMPOTENT_REPLAYED, HeaderValue::from_static("true"));
        }
        Ok(response)
    }
}

pub fn whole<G: Game>(seen: Seen<G>) -> MatchOf<G> {
    Match { guest_token: seen.guest_token, summary: summary(seen.described), state: seen.state }
}

pub fn summary(described: Described) -> MatchSummary {
    let Described { summary, seats, names, own_seat } = described;
    let named = names.into_iter().zip(&seats).filter(|&(_, &seat)| seat != SeatStatus::Open);
    MatchSummary {
        id: summary.id,
        game: summary.game,
        status: summary.status,
        version: summary.version,
        players: named.map(|(name, _)| name.unwrap_or_default()).collect(),
        seats,
        your_seat: own_seat,
        shared: summary.is_shared(),
        created_at: summary.created_at,
        updated_at: summary.updated_at,
        results: summary.verdicts,
    }
}

/// A text file for the caller to save.
pub struct Download {
    pub name: String,
    pub text: String,
}

impl Reply for Download {
    fn describe(operation: &mut Operation) {
        operation.gives("text/plain", String::schema());
    }

    fn respond(self) -> Result<HttpResponse> {
        let mut response = private("text/plain; charset=utf-8", self.text.into_bytes());
        let disposition = header::ContentDisposition::attachment(self.name).to_string();
        let disposition = HeaderValue::try_from(disposition).map_err(Failure::internal)?;
        response.headers_mut().insert(header::CONTENT_DISPOSITION, disposition);
        Ok(response)
    }
}
