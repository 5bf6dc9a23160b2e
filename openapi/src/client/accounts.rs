use reqwest::Method;

use super::{Client, Identity, Result};
use crate::{Credentials, Health, PasswordChange, RefreshToken, Tokens, User};

impl Client {
    pub async fn ready(&self) -> Result<Health> {
        self.read(&["readyz"]).await
    }

    /// A client that is signed in, and refreshes its tokens by itself.
    pub async fn sign_in(&self, username: &str, password: &str) -> Result<Self> {
        Ok(self.with_tokens(self.login(username, password).await?))
    }

    pub async fn sign_out(&self) -> Result<()> {
        let Identity::SignedIn(tokens) = &self.identity else { return Ok(()) };
        let refresh_token = tokens.lock().await.refresh_token.clone();
        self.logout(&refresh_token).await
    }

    pub async fn login(&self, username: &str, password: &str) -> Result<Tokens> {
        let credentials = Credentials { username: username.to_owned(), password: password.to_owned() };
        self.anonymous().submit(Method::POST, &["v1", "auth", "login"], &credentials).await
    }

    pub async fn refresh(&self, refresh_token: &str) -> Result<Tokens> {
        let body = RefreshToken { refresh_token: refresh_token.to_owned() };
        self.anonymous().submit(Method::POST, &["v1", "auth", "refresh"], &body).await
    }

    pub async fn logout(&self, refresh_token: &str) -> Result<()> {
        let body = RefreshToken { refresh_token: refresh_token.to_owned() };
        self.anonymous()
            .send(|| self.request(Method::POST, &["v1", "auth", "logout"]).json(&body))
            .await
            .map(drop)
    }

    pub async fn me(&self) -> Result<User> {
        self.read(&["v1", "me"]).await
    }

    /// Ends every other sign-in. A client from [`sign_in`](Self::sign_in) stays signed in.
    pub async fn change_password(&self, current: &str, new: &str) -> Result<Tokens> {
        let change = PasswordChange { current_password: current.to_owned(), new_password: new.to_owned() };
        let new_tokens: Tokens = self.submit(Method::PUT, &["v1", "me", "password"], &change).await?;
        if let Identity::SignedIn(tokens) = &self.identity {
            *tokens.lock().await = new_tokens.clone();
        }
        Ok(new_tokens)
    }
}
