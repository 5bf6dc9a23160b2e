//! The browser client, from inside the binary. A debug build reads its files from disk.

use actix_web::{
    HttpMessage, HttpResponse,
    http::header::{self, ETag, EntityTag, IfNoneMatch},
};
use itertools::Itertools;
use rust_embed::Embed;

use crate::{
    extract::{Asset, Extract},
    http::{Api, Request},
    problem::{Rejection, Result},
};

/// Only this server's own files run, and no script can turn text into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

#[derive(Embed)]
#[folder = "web"]
struct Files;

pub fn register(api: &mut Api) {
    api.route("GET /", async |cached| file("index.html", &cached));
    api.route("GET /web/{*asset}", async |Asset(path), cached| file(&path, &cached));
}

/// The versions of the file that the browser already has.
struct Cached(Vec<EntityTag>);

impl Extract for Cached {
    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        Ok(Self(match request.http.get_header() {
            Some(IfNoneMatch::Items(tags)) => tags,
            _ => Vec::new(),
        }))
    }
}

fn file(path: &str, Cached(cached): &Cached) -> Result<HttpResponse> {
    let file = Files::get(path).ok_or(Rejection::RouteNotFound)?;
    // Weak, as the same tag goes with the compressed bytes.
    let tag = EntityTag::new_weak(format!("{:02x}", file.metadata.sha256_hash()[..12].iter().format("")));
    let is_cached = cached.iter().any(|cached| cached.weak_eq(&tag));
    let mut response = if is_cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response
        .insert_header(ETag(tag))
        // Always revalidated, so that an upgrade never mixes old modules with new.
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .insert_header((header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY));
    if is_cached {
        return Ok(response.finish());
    }
    Ok(response.content_type(file.metadata.mimetype()).body(file.data.into_owned()))
}
