//! The typed client.

mod accounts;
mod admin;
mod live;
mod matches;
mod players;
mod tls;

use std::{sync::Arc, time::Duration};

pub use admin::Download;
pub use live::Live;
use reqwest::{Method, RequestBuilder, Response, Url, header, redirect};
use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::Mutex;

use crate::{Problem, RefreshToken, Tokens};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// The pool opens spare connections, and the server answers 408 on one that says nothing for 5 s.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3);

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(Box<Problem>),
    /// No answer came, so the request may or may not have been carried out.
    #[error("The server does not answer: {0}")]
    Unreachable(String),
    #[error("The answer is not Recreo's: {0}")]
    Unexpected(String),
    #[error("{0:?} is not a server's address, such as http://127.0.0.1:8080")]
    BadUrl(String),
}

impl Error {
    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Refused(problem) = self { Some(problem) } else { None }
    }

    pub fn code(&self) -> Option<&str> {
        self.problem().map(|problem| problem.code.as_str())
    }

    fn of_refusal(status: u16, body: &[u8]) -> Self {
        serde_json::from_slice(body)
            .map_or_else(|_| Self::Unexpected(format!("HTTP status {status}")), Self::Refused)
    }

    fn unreachable(error: &(dyn std::error::Error + 'static)) -> Self {
        let root_cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        Self::Unreachable(root_cause.to_string())
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        Self::unreachable(&error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Unexpected(error.to_string())
    }
}

/// One caller of one server. Clones are cheap, and share their connections and their sign-in.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    tls: Arc<rustls::ClientConfig>,
    base: Url,
    identity: Identity,
    idempotency_key: Option<String>,
    expected_version: Option<u64>,
}

#[derive(Clone)]
enum Identity {
    Anonymous,
    Token(String),
    /// Refreshed when the access token expires.
    SignedIn(Arc<Mutex<Tokens>>),
}

impl Client {
    /// An anonymous caller.
    pub fn new(url: &str) -> Result<Self> {
        let base = Url::parse(url).ok().filter(|base| matches!(base.scheme(), "http" | "https"));
        let base = base.ok_or_else(|| Error::BadUrl(url.to_owned()))?;
        let tls = tls::config(&base).map_err(|error| Error::unreachable(&error))?;
        let http = reqwest::Client::builder()
            .connect_timeout(CONNECT_TIMEOUT)
            .pool_idle_timeout(IDLE_TIMEOUT)
            // The API has no redirects, and following one could hand a password to another host.
            .redirect(redirect::Policy::none())
            .tls_backend_preconfigured(rustls::ClientConfig::clone(&tls));
        Ok(Self {
            http: http.build()?,
            tls,
            base,
            identity: Identity::Anonymous,
            idempotency_key: None,
            expected_version: None,
        })
    }

    pub fn url(&self) -> &str {
        self.base.as_str().trim_end_matches('/')
    }

    pub fn anonymous(&self) -> Self {
        Self { identity: Identity::Anonymous, ..self.clone() }
    }

    /// The holder of a guest token, or of an access token that is not to be refreshed.
    pub fn with_token(&self, token: &str) -> Self {
        Self { identity: Identity::Token(token.to_owned()), ..self.clone() }
    }

    pub fn with_tokens(&self, tokens: Tokens) -> Self {
        Self { identity: Identity::SignedIn(Arc::new(Mutex::new(tokens))), ..self.clone() }
    }

    /// The same caller, whose one next change can be sent again safely.
    pub fn with_idempotency_key(&self, key: &str) -> Self {
        Self { idempotency_key: Some(key.to_owned()), ..self.clone() }
    }

    /// The same caller, whose changes are refused unless the match is at this version.
    pub fn if_version(&self, version: u64) -> Self {
        Self { expected_version: Some(version), ..self.clone() }
    }

    /// The bearer token that requests carry at the moment.
    pub async fn token(&self) -> Option<String> {
        match &self.identity {
            Identity::Anonymous => None,
            Identity::Token(token) => Some(token.clone()),
            Identity::SignedIn(tokens) => Some(tokens.lock().await.access_token.clone()),
        }
    }

    /// Each part is one segment of the path, whatever characters it has.
    fn locate(&self, path: &[&str]) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(path);
        }
        url
    }

    fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let mut request = self.http.request(method, self.locate(path));
        if let Some(key) = &self.idempotency_key {
            request = request.header("Idempotency-Key", key);
        }
        if let Some(version) = self.expected_version {
            request = request.header(header::IF_MATCH, format!("\"{version}\""));
        }
        request
    }

    async fn get<T: DeserializeOwned>(
        &self,
        path: &[&str],
        query: &impl Serialize,
        page: &impl Serialize,
    ) -> Result<T> {
        self.json(|| self.request(Method::GET, path).query(query).query(page)).await
    }

    async fn read<T: DeserializeOwned>(&self, path: &[&str]) -> Result<T> {
        self.call(Method::GET, path).await
    }

    async fn call<T: DeserializeOwned>(&self, method: Method, path: &[&str]) -> Result<T> {
        self.json(|| self.request(method.clone(), path)).await
    }

    async fn submit<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &[&str],
        body: &impl Serialize,
    ) -> Result<T> {
        self.json(|| self.request(method.clone(), path).json(body)).await
    }

    async fn delete(&self, path: &[&str]) -> Result<()> {
        self.send(|| self.request(Method::DELETE, path)).await.map(drop)
    }

    async fn json<T: DeserializeOwned>(&self, request: impl Fn() -> RequestBuilder) -> Result<T> {
        Ok(serde_json::from_slice(&self.send(request).await?.bytes().await?)?)
    }

    async fn send(&self, request: impl Fn() -> RequestBuilder) -> Result<Response> {
        self.authorised(|token| accepted(token.into_iter().fold(request(), RequestBuilder::bearer_auth)))
            .await
    }

    /// Makes an attempt with the caller's token and, if that has expired, one more with a new one.
    async fn authorised<T, F: Future<Output = Result<T>>>(
        &self,
        attempt: impl Fn(Option<String>) -> F,
    ) -> Result<T> {
        let token = self.token().await;
        let outcome = attempt(token.clone()).await;
        let has_expired = outcome.as_ref().is_err_and(|error| error.code() == Some(Problem::TOKEN_EXPIRED));
        let (Identity::SignedIn(tokens), true) = (&self.identity, has_expired) else { return outcome };
        drop(outcome);

        let mut tokens = tokens.clone().lock_owned().await;
        let body = RefreshToken { refresh_token: tokens.refresh_token.clone() };
        let request = self.request(Method::POST, &["v1", "auth", "refresh"]).json(&body);
        // On a task of its own: abandoning a refresh halfway would lose the only valid token.
        let refresh = tokio::spawn(async move {
            if token.as_ref() == Some(&tokens.access_token) {
                *tokens = serde_json::from_slice(&accepted(request).await?.bytes().await?)?;
            }
            Ok::<_, Error>(tokens.access_token.clone())
        });
        attempt(Some(refresh.await.map_err(|error| Error::unreachable(&error))??)).await
    }
}

async fn accepted(request: RequestBuilder) -> Result<Response> {
    let response = request.send().await?;
    match response.status() {
        status if status.is_success() => Ok(response),
        status => Err(Error::of_refusal(status.as_u16(), &response.bytes().await?)),
    }
}
