//! The OpenAPI document.

mod operation;
mod schemas;

use actix_web::http::Method;
pub use operation::{Access, Operation};
use recreo_openapi::Problem;
pub use schemas::Schemas;
use utoipa::openapi::{
    ComponentsBuilder, HttpMethod, InfoBuilder, License, OpenApi, OpenApiBuilder, Paths,
    security::{HttpAuthScheme, HttpBuilder, SecurityScheme},
    tag::TagBuilder,
};

const BEARER: &str = "bearer";

/// In the order in which a reader needs them.
const TAGS: [(&str, &str); 7] = [
    ("lingo", "Guess the word, alone or against another player."),
    ("race", "Build a track on which your Pokémon finishes together with a rival."),
    ("duel", "A real-time aim and reflex trainer on a grid."),
    ("account", "Signing in, and one's own account."),
    ("players", "Games, players and their matches."),
    ("admin", "For administrators only."),
    ("server", "Probes and metrics."),
];

pub fn build(operations: Vec<Operation>) -> OpenApi {
    let (mut paths, mut schemas) = (Paths::new(), Schemas::default());
    schemas.of::<Problem>();
    for operation in operations {
        let (method, path) = (http_method(&operation.method), operation.path.clone());
        if let Some((operation, referred)) = operation.build() {
            paths.add_path_operation(path, vec![method], operation);
            schemas.0.extend(referred.0);
        }
    }

    let bearer = HttpBuilder::new()
        .scheme(HttpAuthScheme::Bearer)
        .description(Some("A sign-in's `access_token`, or a match's `guest_token`."));
    let components = ComponentsBuilder::new()
        .schemas_from_iter(schemas.0)
        .security_scheme(BEARER, SecurityScheme::Http(bearer.build()));
    let info = InfoBuilder::new()
        .title("Recreo")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(include_str!("introduction.md")))
        .license(Some(License::new(env!("CARGO_PKG_LICENSE"))));
    let tags =
        TAGS.map(|(name, description)| TagBuilder::new().name(name).description(Some(description)).build());
    OpenApiBuilder::new()
        .info(info)
        .tags(Some(tags))
        .paths(paths)
        .components(Some(components.build()))
        .build()
}

fn http_method(method: &Method) -> HttpMethod {
    match *method {
        Method::POST => HttpMethod::Post,
        Method::PUT => HttpMethod::Put,
        Method::PATCH => HttpMethod::Patch,
        Method::DELETE => HttpMethod::Delete,
        _ => HttpMethod::Get,
    }
}
