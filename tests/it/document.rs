//! The OpenAPI document.

use std::{fs, sync::LazyLock};

use recreo_tests::{Players, TestServer, call};
use serde_json::Value;

pub fn document() -> &'static Value {
    static DOCUMENT: LazyLock<Value> =
        LazyLock::new(|| serde_json::from_str(recreo_api::openapi_json()).unwrap());
    &DOCUMENT
}

/// `route` is a method and a path, as in `GET /v1/me`.
pub fn operation(route: &str) -> &'static Value {
    let (method, path) = route.split_once(' ').unwrap();
    &document()["paths"][path][method.to_lowercase()]
}

/// The route's example bodies, in the order in which Swagger UI offers them.
pub fn examples(route: &str) -> Vec<String> {
    let values = |object: &'static Value| object.as_object().into_iter().flat_map(|object| object.values());
    let examples =
        values(&operation(route)["requestBody"]["content"]).flat_map(|content| values(&content["examples"]));
    let bodies = examples.map(|example| &example["value"]);
    bodies.map(|body| body.as_str().map_or_else(|| body.to_string(), str::to_owned)).collect()
}

#[test]
fn the_committed_document_is_the_one_that_the_server_gives() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../openapi/openapi.json");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(path, recreo_api::openapi_json()).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == recreo_api::openapi_json(),
        "openapi/openapi.json is stale. Run: UPDATE_OPENAPI=1 cargo test --workspace committed_document"
    );
}

#[test]
fn every_reference_leads_to_a_schema() {
    let mut references = recreo_api::openapi_json().split(r##""$ref": "#"##).skip(1).peekable();
    assert!(references.peek().is_some());
    for pointer in references.filter_map(|rest| rest.split('"').next()) {
        assert!(document().pointer(pointer).is_some(), "{pointer}");
    }
}

#[tokio::test]
async fn the_examples_for_accounts_and_settings_work_as_they_stand() {
    let server = TestServer::start().await;
    let admin = server.admin().await;
    let try_out = async |caller, route: &str, skipped| {
        let examples = examples(route);
        assert!(examples.len() > skipped, "{route}");
        for example in &examples[skipped..] {
            let reply = call(caller, &route.replace("{username}", "ana"), example).await;
            assert!(reply.status < 300, "{route} {example}: {}", reply.text);
        }
    };

    try_out(&admin, "POST /v1/admin/users", 0).await;
    // The first is the administrator's, whose password the reader fills in.
    try_out(&admin, "POST /v1/auth/login", 1).await;
    let ana = admin.sign_in("ana", recreo_tests::PASSWORD).await.unwrap();
    try_out(&ana, "PUT /v1/me/password", 0).await;
    for route in [
        "PATCH /v1/admin/users/{username}",
        "POST /v1/admin/users/import",
        "PUT /v1/admin/lingo/settings",
        "PUT /v1/admin/lingo/config",
        "PUT /v1/admin/race/roster",
    ] {
        try_out(&admin, route, 0).await;
    }
}

#[tokio::test]
async fn swagger_ui_and_the_document_come_from_the_server_itself() {
    let server = TestServer::start().await;
    let get = async |path| call(&server.anonymous(), &format!("GET {path}"), "").await;
    assert!(get("/docs").await.text.contains("swagger-ui-bundle.js"));
    assert_eq!(get("/docs/swagger-ui-bundle.js").await.status, 200);
    assert!(get("/docs/swagger-initializer.js").await.text.contains("../openapi.json"));
    assert_eq!(&get("/openapi.json").await.json(), document());
}
