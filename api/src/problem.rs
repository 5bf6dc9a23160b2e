//! Every error leaves as an RFC 9457 problem, and by this one door.

use std::fmt;

use actix_web::{
    HttpResponse,
    http::{
        StatusCode,
        header::{self, HeaderName, HeaderValue},
    },
};
use recreo_domain::{Denial, Error};
use recreo_games::{Refusal, RefusalKind};
use recreo_openapi::Problem;
use strum::{AsRefStr, EnumIter};

const MOST_BAD_LINES: usize = 1000;
const LONGEST_REASON: usize = 300;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The reasons to say no that belong to HTTP.
#[derive(Debug, thiserror::Error, AsRefStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Rejection {
    #[error("The body is not JSON: {reason}.")]
    MalformedJson { reason: String },
    #[error("The request cannot be read: {reason}.")]
    MalformedRequest { reason: String },
    #[error("{}: {reason}.", field.as_ref().map_or("The request is not valid".into(), |field| format!("`{field}`")))]
    InvalidValue { field: Option<String>, reason: String },
    #[error("The body is larger than this route's limit of {limit} bytes.")]
    BodyTooLarge { limit: usize },
    #[error("The body arrived too slowly. Check the connection, and send it again.")]
    BodyTooSlow,
    #[error("The request's line and headers are past the limit of 128 KiB and 96 headers.")]
    HeadTooLarge,
    #[error("The request's line and headers arrived too slowly. Check the connection, and send them again.")]
    HeadTooSlow,
    #[error("Your address has too many connections open. Close some.")]
    TooManyConnections,
    #[error("The access token has expired. Get a new one from POST /v1/auth/refresh.")]
    TokenExpired,
    #[error(
        "An `Idempotency-Key` has 1 to 255 visible characters. With no sign-in, it must be a random (version 4) UUID."
    )]
    InvalidIdempotencyKey,
    #[error("`If-Match` takes one `ETag` of the match, such as \"7\".")]
    InvalidIfMatch,
    #[error("Input for a live match is not stored, so it takes neither `Idempotency-Key` nor `If-Match`.")]
    InputTakesNoConditions,
    #[error("This route is a WebSocket. Connect with a WebSocket client.")]
    WebsocketRequired,
    #[error("There is no such route. The documentation is at /docs/.")]
    RouteNotFound,
    #[error("This route takes {allowed}.")]
    MethodNotAllowed { allowed: String },
    #[error("You are sending requests too quickly. Wait a second, and go on more slowly.")]
    RateLimited,
    #[error("You have started too many matches in a short time. Wait a second.")]
    TooManyNewMatches,
    #[error("There have been too many wrong passwords. Try again in {seconds} s.")]
    TooManyWrongPasswords { seconds: u64 },
    #[error("The server is stopping. Try again in a moment.")]
    ShuttingDown,
    #[error(
        "The server's storage has failed, so this may or may not have been done. Repeat it later with the same `Idempotency-Key`."
    )]
    StorageUnavailable,
}

impl Rejection {
    pub fn invalid(field: &str, reason: impl ToString) -> Self {
        Self::InvalidValue { field: Some(field.to_owned()), reason: reason.to_string() }
    }

    /// A value that serde has refused.
    pub fn unreadable(field: Option<&impl ToString>, reason: &impl ToString) -> Self {
        Self::InvalidValue { field: field.map(abridged), reason: abridged(reason) }
    }
}

impl<E: fmt::Display> From<serde_path_to_error::Error<E>> for Rejection {
    fn from(error: serde_path_to_error::Error<E>) -> Self {
        Self::unreadable(Some(error.path()).filter(|path| path.iter().len() > 0), error.inner())
    }
}

/// serde quotes what it refuses, however long that is.
fn abridged(text: &impl ToString) -> String {
    text.to_string().chars().take(LONGEST_REASON).collect()
}

impl Refusal for Rejection {
    fn kind(&self) -> RefusalKind {
        use Rejection::*;
        match self {
            MalformedJson { .. } | MalformedRequest { .. } | InvalidIfMatch | WebsocketRequired => {
                RefusalKind::Malformed
            }
            InvalidValue { .. } | InvalidIdempotencyKey | InputTakesNoConditions => RefusalKind::Invalid,
            BodyTooLarge { .. } => RefusalKind::TooLarge,
            HeadTooLarge => RefusalKind::HeadTooLarge,
            BodyTooSlow | HeadTooSlow => RefusalKind::TooSlow,
            TokenExpired => RefusalKind::Unidentified,
            RouteNotFound => RefusalKind::NotFound,
            MethodNotAllowed { .. } => RefusalKind::Unsupported,
            RateLimited | TooManyConnections | TooManyNewMatches | TooManyWrongPasswords { .. } => {
                RefusalKind::TooOften
            }
            ShuttingDown | StorageUnavailable => RefusalKind::Unavailable,
        }
    }

    fn field(&self) -> Option<&str> {
        if let Self::InvalidValue { field, .. } = self { field.as_deref() } else { None }
    }
}

pub fn status_of(kind: RefusalKind) -> StatusCode {
    match kind {
        RefusalKind::Malformed => StatusCode::BAD_REQUEST,
        RefusalKind::Unidentified => StatusCode::UNAUTHORIZED,
        RefusalKind::NotAllowed => StatusCode::FORBIDDEN,
        RefusalKind::NotFound => StatusCode::NOT_FOUND,
        RefusalKind::Unsupported => StatusCode::METHOD_NOT_ALLOWED,
        RefusalKind::NotNow => StatusCode::CONFLICT,
        RefusalKind::Outdated => StatusCode::PRECONDITION_FAILED,
        RefusalKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        RefusalKind::HeadTooLarge => StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
        RefusalKind::TooSlow => StatusCode::REQUEST_TIMEOUT,
        RefusalKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
        RefusalKind::TooOften => StatusCode::TOO_MANY_REQUESTS,
        RefusalKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

/// A request that did not succeed.
#[derive(Debug)]
pub struct Failure {
    pub problem: Box<Problem>,
    /// For the log alone.
    pub cause: Option<String>,
    /// What the caller could do instead: which methods to use, or when to try again.
    advice: Option<Box<(HeaderName, HeaderValue)>>,
}

impl Failure {
    pub fn of(refusal: &dyn Refusal) -> Self {
        let mut failure = Self::new(status_of(refusal.kind()), refusal.code(), refusal.to_string());
        failure.problem.field = refusal.field().map(str::to_owned);
        failure
    }

    /// A fault of the server's own, whose cause is not the caller's to see.
    pub fn internal(cause: impl fmt::Display) -> Self {
        let detail = "The server has a fault. Its log has the cause, under this reply's `X-Request-Id`.";
        Self {
            cause: Some(cause.to_string()),
            ..Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal_error", detail.into())
        }
    }

    /// Names the field at fault, where the request calls it something else than the domain does.
    pub fn at(mut self, field: &str) -> Self {
        self.problem.field = Some(field.to_owned());
        self
    }

    pub fn response(&self) -> HttpResponse {
        let status = StatusCode::from_u16(self.problem.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = HttpResponse::build(status);
        if let Some(advice) = &self.advice {
            response.insert_header((**advice).clone());
        }
        response.content_type(Problem::MEDIA_TYPE).json(&self.problem)
    }

    /// The same as bytes, for a connection that has no request to answer and is about to close.
    pub fn last_reply(&self) -> Vec<u8> {
        let Problem { status, title, .. } = &*self.problem;
        let body = serde_json::to_string(&self.problem).unwrap_or_default();
        let (media_type, length) = (Problem::MEDIA_TYPE, body.len());
        let headers = format!("content-type: {media_type}\r\ncontent-length: {length}\r\nconnection: close");
        format!("HTTP/1.1 {status} {title}\r\n{headers}\r\n\r\n{body}").into_bytes()
    }

    fn new(status: StatusCode, code: &str, detail: String) -> Self {
        let problem = Problem {
            kind: "about:blank".to_owned(),
            title: status.canonical_reason().unwrap_or_default().to_owned(),
            status: status.as_u16(),
            code: code.to_owned(),
            detail,
            field: None,
            errors: Vec::new(),
        };
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some((header::RETRY_AFTER, 1.into()))
            }
            _ => None,
        };
        Self { problem: Box::new(problem), cause: None, advice: advice.map(Box::new) }
    }
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        let mut failure = Self::of(&rejection);
        let advice = match rejection {
            Rejection::MethodNotAllowed { allowed } => {
                allowed.try_into().ok().map(|allowed| (header::ALLOW, allowed))
            }
            Rejection::TooManyWrongPasswords { seconds } => Some((header::RETRY_AFTER, seconds.into())),
            _ => return failure,
        };
        failure.advice = advice.map(Box::new);
        failure
    }
}

impl From<Denial> for Failure {
    fn from(denial: Denial) -> Self {
        let mut failure = Self::of(&denial);
        if let Denial::BadFile(bad) = denial {
            failure.problem.errors = bad.lines().iter().take(MOST_BAD_LINES).cloned().collect();
        }
        failure
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        use recreo_domain::store::StoreError::{Failed, NotAlone, Unavailable};
        match error {
            Error::Denied(denial) => denial.into(),
            Error::Refused(refusal) => Self::of(refusal.as_ref()),
            Error::Store(NotAlone) => {
                Self { cause: Some(NotAlone.to_string()), ..Rejection::StorageUnavailable.into() }
            }
            Error::Store(Failed(cause) | Unavailable(cause)) => {
                Self { cause: Some(cause), ..Rejection::StorageUnavailable.into() }
            }
            Error::Store(error) => Self::internal(error),
        }
    }
}
