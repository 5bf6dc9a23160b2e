//! Finds a request's handler in a radix tree. actix-web's own router tries one regular expression
//! after another, which takes longer than most of the handlers do.

use std::{collections::BTreeMap, time::Instant};

use actix_web::{
    HttpRequest, HttpResponse,
    dev::{Payload, ServiceRequest, ServiceResponse},
    http::{ConnectionType, Method},
};
use futures_util::future::LocalBoxFuture;
use itertools::Itertools;
use recreo_games::text::quoted;

use super::{Request, access_log, compression};
use crate::{
    document::Operation,
    limits::Excess,
    problem::{Rejection, Result},
    state::App,
};

pub type BoxedHandler =
    Box<dyn for<'r> Fn(&'r mut Request<'_>) -> LocalBoxFuture<'r, Result<HttpResponse>> + Send + Sync>;

pub struct Router(matchit::Router<Vec<Route>>);

struct Route {
    method: Method,
    /// None for a page, whose address people and other sites may add anything to.
    query_names: Option<Vec<String>>,
    is_limited_by_address: bool,
    needs_store: bool,
    handler: BoxedHandler,
}

impl Router {
    pub(super) fn new<'a>(routes: impl Iterator<Item = (&'a Operation, BoxedHandler)>) -> Self {
        let mut by_path = BTreeMap::<_, Vec<_>>::new();
        for (operation, handler) in routes {
            let route = Route {
                method: operation.method.clone(),
                query_names: operation.query_names(),
                is_limited_by_address: operation.is_limited_by_address(),
                needs_store: operation.needs_store(),
                handler,
            };
            by_path.entry(&operation.path).or_default().push(route);
        }
        let mut tree = matchit::Router::new();
        for (path, routes) in by_path {
            tree.insert(path, routes).expect("no two paths differ only in the names of their parameters");
        }
        Self(tree)
    }

    pub async fn serve(&self, app: &App, request: ServiceRequest) -> ServiceResponse {
        let started = Instant::now();
        let (http, payload) = request.into_parts();
        let is_excess = http.conn_data::<Excess>().is_some();
        let answer = if is_excess {
            Err(Rejection::TooManyConnections.into())
        } else {
            self.answer(app, &http, payload).await
        };
        let (mut response, failure) = match answer {
            Ok(response) => (compression::compressed_if_worthwhile(&http, response), None),
            Err(failure) => (failure.response(), Some(failure)),
        };
        if is_excess {
            response.head_mut().set_connection_type(ConnectionType::Close);
        }
        access_log::record(app, &http, &mut response, failure.as_ref(), started.elapsed());
        ServiceResponse::new(http, response)
    }

    async fn answer(&self, app: &App, http: &HttpRequest, payload: Payload) -> Result<HttpResponse> {
        let found = self.0.at(http.path()).map_err(|_| Rejection::RouteNotFound)?;
        // actix-web leaves the body out of the reply to a HEAD.
        let method = if http.method() == Method::HEAD { &Method::GET } else { http.method() };
        let route = found.value.iter().find(|route| route.method == method).ok_or_else(|| {
            Rejection::MethodNotAllowed { allowed: found.value.iter().map(|route| &route.method).join(", ") }
        })?;
        if route.is_limited_by_address {
            app.limits.admit_request(None, http)?;
        }
        route.check_query(http.query_string())?;
        if route.needs_store {
            app.recreo.catch_up().await?;
        }
        (route.handler)(&mut Request { app, http, payload, segments: found.params }).await
    }
}

impl Route {
    /// A misspelt `dry_run` must not pass for a real import.
    fn check_query(&self, query: &str) -> Result<()> {
        let Some(known) = &self.query_names else { return Ok(()) };
        match form_urlencoded::parse(query.as_bytes())
            .find(|(name, _)| !known.iter().any(|known| known == name))
        {
            Some((name, _)) => {
                let reason = format!("the route has no parameter {}", quoted(&name));
                Err(Rejection::InvalidValue { field: None, reason }.into())
            }
            None => Ok(()),
        }
    }
}
