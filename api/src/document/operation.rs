//! One route's entry in the document.

use std::collections::{BTreeMap, BTreeSet};

use actix_web::http::{Method, StatusCode};
use itertools::Itertools;
use recreo_domain::Denial;
use recreo_games::{Example, Refusal};
use recreo_openapi::Problem;
use serde::Serialize;
use utoipa::{
    PartialSchema,
    openapi::{
        self, AllOfBuilder, Content, HeaderBuilder, ObjectBuilder, Ref, RefOr, Required, Response, Schema,
        SecurityRequirement, Type,
        example::ExampleBuilder,
        path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn},
        request_body::RequestBodyBuilder,
    },
};

use super::{BEARER, Schemas};
use crate::problem::{Rejection, status_of};

pub struct Operation {
    pub method: Method,
    pub path: String,
    pub parameters: Vec<Parameter>,
    pub schemas: Schemas,
    pub status: StatusCode,
    /// None for a page, which the document leaves out.
    heading: Option<Heading>,
    description: Option<String>,
    access: Option<Access>,
    body: Option<(&'static str, Content)>,
    reply: Response,
    refusals: BTreeMap<StatusCode, BTreeSet<String>>,
}

struct Heading {
    tag: String,
    id: String,
    summary: String,
}

/// Who may call a route that reads a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Anyone,
    TokenHolders,
}

impl Operation {
    pub fn new(method: Method, path: &str) -> Self {
        let mut operation = Self {
            method,
            path: path.to_owned(),
            parameters: Vec::new(),
            schemas: Schemas::default(),
            status: StatusCode::OK,
            heading: None,
            description: None,
            access: None,
            body: None,
            reply: Response::default(),
            refusals: BTreeMap::new(),
        };
        operation
            .refuses([Rejection::invalid("", ""), Rejection::StorageUnavailable])
            .refuses([Denial::Busy]);
        operation.refuses(operation.is_rate_limited().then_some(Rejection::RateLimited));
        operation
    }

    /// Puts the route in the document. `id` names its function in a generated client.
    pub fn listed(&mut self, tag: impl ToString, id: impl ToString, summary: &str) -> &mut Self {
        self.heading =
            Some(Heading { tag: tag.to_string(), id: id.to_string(), summary: summary.to_owned() });
        self
    }

    pub fn explained(&mut self, description: impl ToString) -> &mut Self {
        self.description = Some(description.to_string());
        self
    }

    pub fn access(&mut self, access: Access) -> &mut Self {
        self.access = Some(access);
        self
    }

    /// Only the code and the kind of each refusal count.
    pub fn refuses<R: Refusal>(&mut self, refusals: impl IntoIterator<Item = R>) -> &mut Self {
        for refusal in refusals {
            self.refusals.entry(status_of(refusal.kind())).or_default().insert(refusal.code().to_owned());
        }
        self
    }

    pub fn parameter(&mut self, place: ParameterIn, name: &str, description: &str, schema: RefOr<Schema>) {
        let required = if place == ParameterIn::Path { Required::True } else { Required::False };
        let parameter = ParameterBuilder::new().name(name).parameter_in(place).required(required);
        self.parameters.push(parameter.description(Some(description)).schema(Some(schema)).build());
    }

    pub fn takes(&mut self, media_type: &'static str, schema: RefOr<Schema>) -> &mut Self {
        self.body = Some((media_type, Content::new(Some(schema))));
        self.refuses([
            Rejection::BodyTooLarge { limit: 0 },
            Rejection::BodyTooSlow,
            Rejection::MalformedRequest { reason: String::new() },
        ])
    }

    /// A body that works as it stands. The document sorts examples by name and Swagger UI offers the
    /// first, so the names are numbered.
    pub fn example(&mut self, name: &str, summary: &str, value: impl Serialize) -> &mut Self {
        if let Some((_, content)) = &mut self.body {
            let example = ExampleBuilder::new().summary(summary).value(serde_json::to_value(value).ok());
            content.examples.insert(format!("{:02}_{name}", content.examples.len() + 1), example.into());
        }
        self
    }

    pub fn examples<T: Serialize>(&mut self, examples: Vec<Example<T>>) -> &mut Self {
        examples
            .into_iter()
            .fold(self, |this, Example { name, summary, value }| this.example(name, summary, value))
    }

    pub fn gives(&mut self, media_type: &str, schema: RefOr<Schema>) -> &mut Self {
        self.reply.content.insert(media_type.to_owned(), Content::new(Some(schema)).into());
        self
    }

    pub fn header(&mut self, name: &str, description: &str) -> &mut Self {
        let header = HeaderBuilder::new().schema(Some(String::schema())).description(Some(description));
        self.reply.headers.insert(name.to_owned(), header.build().into());
        self
    }

    /// Pages and probes are not: they come from memory, and a whole classroom loads them at once.
    fn is_rate_limited(&self) -> bool {
        self.path.starts_with("/v1/")
    }

    /// Pages and the probe of liveness are served even while the database is away.
    pub fn needs_store(&self) -> bool {
        self.path.starts_with("/v1/") || matches!(self.path.as_str(), "/readyz" | "/metrics")
    }

    /// A route that reads a token is counted when its caller is known.
    pub fn is_limited_by_address(&self) -> bool {
        self.is_rate_limited() && self.access.is_none()
    }

    /// The parameters that the query may have; none if it may have any.
    pub fn query_names(&self) -> Option<Vec<String>> {
        let in_query =
            self.parameters.iter().filter(|parameter| parameter.parameter_in == ParameterIn::Query);
        self.heading.as_ref().map(|_| in_query.map(|parameter| parameter.name.clone()).collect())
    }

    pub(super) fn build(mut self) -> Option<(openapi::path::Operation, Schemas)> {
        let Heading { tag, id, summary } = self.heading?;
        let body = self.body.map(|(media_type, content)| {
            RequestBodyBuilder::new().required(Some(Required::True)).content(media_type, content).build()
        });
        let with_token = SecurityRequirement::new(BEARER, Vec::<String>::new());
        let security = self.access.map(|access| match access {
            Access::Anyone => vec![with_token, SecurityRequirement::default()],
            Access::TokenHolders => vec![with_token],
        });
        self.reply.description = self.status.canonical_reason().unwrap_or_default().to_owned();

        let operation = OperationBuilder::new()
            .tag(tag)
            .operation_id(Some(id))
            .summary(Some(summary))
            .description(self.description)
            .parameters(Some(self.parameters).filter(|parameters| !parameters.is_empty()))
            .request_body(body)
            .securities(security)
            .response(self.status.as_str(), self.reply);
        let operation = self.refusals.iter().fold(operation, |operation, (status, codes)| {
            operation.response(status.as_str(), refusal(codes))
        });
        Some((operation.build(), self.schemas))
    }
}

/// A problem whose `code` is one of these.
fn refusal(codes: &BTreeSet<String>) -> Response {
    let code = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(codes.iter().cloned()));
    let schema = AllOfBuilder::new()
        .item(Ref::from_schema_name("Problem"))
        .item(ObjectBuilder::new().property("code", code));
    let mut response = Response::new(codes.iter().map(|code| format!("`{code}`")).join(", "));
    response.content.insert(Problem::MEDIA_TYPE.to_owned(), Content::new(Some(schema)).into());
    response
}
