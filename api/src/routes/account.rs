//! Signing in and out, and one's own account.

use actix_web::HttpRequest;
use recreo_domain::{Denial, accounts::Member};
use recreo_openapi::{Credentials, PasswordChange, RefreshToken, Tokens, User};
use serde_json::json;

use super::users::{self, EXAMPLE_PLAYERS};
use crate::{
    extract::Json,
    http::Api,
    problem::{Failure, Rejection, Result},
    state::App,
};

pub fn register(api: &mut Api) {
    let login = api
        .route("POST /v1/auth/login", login)
        .listed("account", "login", "Sign in")
        .explained("Players cannot register: an administrator adds them.")
        .example(
            "admin",
            "The administrator: fill in the password",
            json!({"username": "admin", "password": ""}),
        )
        .refuses([Denial::InvalidCredentials, Denial::AccountSuspended])
        .refuses([Rejection::TooManyWrongPasswords { seconds: 0 }]);
    for (username, password) in EXAMPLE_PLAYERS {
        let summary = format!("{username}, once the administrator has added her");
        login.example(username, &summary, json!({"username": username, "password": password}));
    }

    api.route("POST /v1/auth/refresh", refresh)
        .listed("account", "refresh", "Trade a refresh token for new tokens")
        .explained("Each refresh token works once. A second use ends the sign-in, as one of its two users has stolen it.")
        .refuses([Denial::InvalidToken]);

    api.route("POST /v1/auth/logout", logout)
        .listed("account", "logout", "Sign out")
        .explained("The sign-in's access tokens and sockets stop working at once.");

    api.route("GET /v1/me", me).listed("account", "get_me", "Read one's own account");

    api.route("PUT /v1/me/password", change_password)
        .listed("account", "change_password", "Change one's password")
        .explained("Ends every sign-in, this one too, and returns the tokens of a new one.")
        .example(
            "ana",
            "ana's new password",
            json!({"current_password": EXAMPLE_PLAYERS[0].1, "new_password": "tortuga-roja-9"}),
        )
        .refuses([Denial::WrongPassword, Denial::InvalidPassword])
        .refuses([Rejection::TooManyWrongPasswords { seconds: 0 }]);
}

async fn login(app: App, request: HttpRequest, Json(credentials): Json<Credentials>) -> Result<Json<Tokens>> {
    let Credentials { username, password } = &credentials;
    let attempt = app.recreo.accounts.sign_in(username, password);
    app.tokens_for(app.limits.try_password(&request, username, attempt).await?).map(Json)
}

async fn refresh(app: App, Json(body): Json<RefreshToken>) -> Result<Json<Tokens>> {
    app.tokens_for(app.recreo.accounts.refresh(&body.refresh_token).await?).map(Json)
}

async fn logout(app: App, Json(body): Json<RefreshToken>) -> Result<()> {
    Ok(app.recreo.accounts.sign_out(&body.refresh_token).await?)
}

async fn me(member: Member) -> Result<Json<User>> {
    Ok(Json(users::user(member.account())))
}

async fn change_password(
    app: App,
    member: Member,
    request: HttpRequest,
    Json(change): Json<PasswordChange>,
) -> Result<Json<Tokens>> {
    let new =
        change.new_password.parse().map_err(|denial: Denial| Failure::from(denial).at("new_password"))?;
    let attempt = app.recreo.accounts.change_password(&member, &change.current_password, &new);
    app.tokens_for(app.limits.try_password(&request, member.account().username.as_str(), attempt).await?)
        .map(Json)
}
