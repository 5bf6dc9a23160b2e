//! What every reply gets on its way out: a request id, a line in the log, and a place in the counts.

use std::{
    sync::{LazyLock, atomic::Ordering::Relaxed},
    time::Duration,
};

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::{self, HeaderName, HeaderValue},
};
use recreo_games::Id;

use crate::{problem::Failure, state::State};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// Ids count up from here, so they differ between runs.
static FIRST_ID: LazyLock<u64> = LazyLock::new(rand::random);

pub fn record(
    state: &State,
    request: &HttpRequest,
    response: &mut HttpResponse,
    failure: Option<&Failure>,
    took: Duration,
) {
    let micros = took.as_micros() as u64;
    state.metrics.count_request(response.status(), took);
    let request_id = Id(FIRST_ID.wrapping_add(state.request_ids.fetch_add(1, Relaxed))).to_string();

    // Neither the query, a header, a body nor a problem's detail is logged: any of them can hold a secret.
    let (method, path, status) =
        (request.method(), without_secrets(request.path()), response.status().as_u16());
    let code = failure.map(|failure| failure.problem.code.as_str());
    match failure.and_then(|failure| failure.cause.as_deref()) {
        None => tracing::info!(status, code, micros, %request_id, "{method} {path}"),
        Some(cause) => tracing::error!(status, code, cause, micros, %request_id, "{method} {path}"),
    }

    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if let Ok(request_id) = HeaderValue::try_from(request_id) {
        headers.insert(REQUEST_ID, request_id);
    }
}

/// A shared link's token is all that it takes to see the replay.
fn without_secrets(path: &str) -> &str {
    const SHARED: &str = "/shared/";
    path.find(SHARED).map_or(path, |at| &path[..at + SHARED.len()])
}
