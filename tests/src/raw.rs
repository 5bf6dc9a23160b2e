//! HTTP without the typed client, for what that would not send and for the bytes of a reply.

use recreo_openapi::Client;
use reqwest::{RequestBuilder, header::HeaderMap};
use serde_json::Value;

#[derive(Debug)]
pub struct Raw {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

/// A request with the caller's token. `line` is a method and a path, as in `GET /v1/me`.
pub async fn request(caller: &Client, line: &str) -> RequestBuilder {
    let (method, path) = line.split_once(' ').unwrap();
    // Reading the system's certificates would take longer than the request.
    let http = reqwest::Client::builder().tls_certs_only([]).build().unwrap();
    let request = http.request(method.parse().unwrap(), format!("{}{path}", caller.url()));
    caller.token().await.into_iter().fold(request, RequestBuilder::bearer_auth)
}

pub async fn call(caller: &Client, line: &str, body: impl ToString) -> Raw {
    Raw::of(request(caller, line).await.body(body.to_string())).await
}

impl Raw {
    pub async fn of(request: RequestBuilder) -> Self {
        let reply = request.send().await.unwrap();
        Self {
            status: reply.status().as_u16(),
            headers: reply.headers().clone(),
            text: reply.text().await.unwrap(),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }
}
