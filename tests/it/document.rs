//! The OpenAPI document.

use std::fs;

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
