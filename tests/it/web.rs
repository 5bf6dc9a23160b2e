//! How the browser client's files are served. `tests/browser` plays it in Chromium.

use recreo_tests::TestServer;
use reqwest::{StatusCode, header};

#[tokio::test]
async fn the_page_and_every_file_that_it_names_are_served_with_their_types() {
    let server = TestServer::start().await;
    let page = reqwest::get(format!("{}/?from=a-link", server.url)).await.unwrap();
    let policy = page.headers()[header::CONTENT_SECURITY_POLICY].to_str().unwrap().to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");

    let html = page.text().await.unwrap();
    let mut types = Vec::new();
    for path in html.split('"').filter(|value| value.starts_with("web/")) {
        let file = reqwest::get(format!("{}/{path}", server.url)).await.unwrap().error_for_status().unwrap();
        types.push(file.headers()[header::CONTENT_TYPE].clone());
    }
    types.dedup();
    assert_eq!(types, ["image/svg+xml", "font/woff2", "text/css", "text/javascript"]);
}

#[tokio::test]
async fn a_file_is_sent_again_only_if_the_browser_has_another_version() {
    let server = TestServer::start().await;
    let url = format!("{}/web/src/main.js", server.url);
    let first = reqwest::get(&url).await.unwrap();
    assert_eq!(first.headers()[header::CACHE_CONTROL], "no-cache");

    let current = first.headers()[header::ETAG].to_str().unwrap();
    for (cached, status) in [(current, StatusCode::NOT_MODIFIED), ("W/\"older\"", StatusCode::OK)] {
        let request = reqwest::Client::new().get(&url).header(header::IF_NONE_MATCH, cached);
        assert_eq!(request.send().await.unwrap().status(), status);
    }
}

#[tokio::test]
async fn nothing_but_the_clients_files_is_served() {
    let server = TestServer::start().await;
    for path in ["web/missing.js", "web/src", "web/..%2FCargo.toml", "web/%00", "index.html"] {
        let reply = reqwest::get(format!("{}/{path}", server.url)).await.unwrap();
        assert_eq!(reply.status(), StatusCode::NOT_FOUND, "{path}");
    }
}
