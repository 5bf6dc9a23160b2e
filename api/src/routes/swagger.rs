//! The OpenAPI document, and Swagger UI from inside the binary.

use std::sync::Arc;

use actix_web::{HttpResponse, http::header};
use utoipa_swagger_ui::Config;

use crate::{
    extract::Asset,
    http::Api,
    problem::{Failure, Rejection, Result},
    reply::JSON,
};

pub fn register(api: &mut Api) {
    api.route("GET /openapi.json", async || {
        Ok(HttpResponse::Ok().content_type(JSON).body(super::openapi_json()))
    });
    api.route("GET /docs", async || {
        Ok(HttpResponse::PermanentRedirect().insert_header((header::LOCATION, "docs/")).finish())
    });
    api.route("GET /docs/", file);
    api.route("GET /docs/{*asset}", file);
}

async fn file(Asset(path): Asset) -> Result<HttpResponse> {
    let config = Config::from("../openapi.json")
        .use_base_layout()
        .try_it_out_enabled(true)
        .default_models_expand_depth(0)
        // Otherwise the page asks another host for a badge.
        .validator_url("none");
    let file = utoipa_swagger_ui::serve(&path, Arc::new(config)).map_err(Failure::internal)?;
    let file = file.ok_or(Rejection::RouteNotFound)?;
    let mut response = HttpResponse::Ok();
    if file.gzpipped {
        response.insert_header(header::ContentEncoding::Gzip);
    }
    Ok(response.content_type(file.content_type).body(file.bytes.into_owned()))
}
