//! The way from a request to its handler and back.
//!
//! One registration gives both a route and its entry in the OpenAPI document. A handler's types say
//! most of that: each [`Extract`] and each [`Reply`] describes itself. What types cannot say (prose,
//! examples, the domain's refusals) is added to the [`Operation`].

mod access_log;
mod compression;
mod connection;
mod request;
mod router;
pub mod workers;

pub use access_log::REQUEST_ID;
use actix_web::{Handler, http::Method};
pub use connection::Connection;
pub use request::Request;
pub use router::Router;

use self::router::BoxedHandler;
use crate::{document::Operation, extract::Extract, problem::Result, reply::Reply};

/// The API, as it is being put together.
#[derive(Default)]
pub struct Api {
    handlers: Vec<BoxedHandler>,
    operations: Vec<Operation>,
}

impl Api {
    /// `line` is a method and a path, as in `GET /v1/me`.
    pub fn route<F, Arguments, R>(&mut self, line: impl AsRef<str>, handler: F) -> &mut Operation
    where
        F: Handler<Arguments, Output = Result<R>> + Send + Sync,
        Arguments: Extract,
        R: Reply,
    {
        self.handlers.push(Box::new(move |request| {
            let handler = handler.clone();
            Box::pin(async move { handler.call(Arguments::extract(request).await?).await?.respond() })
        }));

        let (method, path) = line.as_ref().split_once(' ').expect("a route's line is a method and a path");
        let method: Method = method.parse().expect("a route's line begins with a method");
        let operation = self.operations.push_mut(Operation::new(method, path));
        Arguments::describe(operation);
        R::describe(operation);
        operation
    }

    pub fn into_router(self) -> Router {
        Router::new(self.operations.iter().zip(self.handlers))
    }

    pub fn into_operations(self) -> Vec<Operation> {
        self.operations
    }
}
