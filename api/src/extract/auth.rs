//! Who is asking. A handler that takes a `Member` or an `Administrator` runs for nobody else.

use actix_web::http::header;
use constant_time_eq::constant_time_eq;
use recreo_domain::{
    Denial,
    accounts::{Administrator, Caller, Member},
};

use super::Extract;
use crate::{
    document::{Access, Operation},
    http::Request,
    problem::{Rejection, Result},
    state::State,
};

/// Identifies the caller, and counts the request against their rate.
pub fn admit(request: &Request<'_>, token: Result<Option<&str>>) -> Result<Caller> {
    let caller =
        token.and_then(|token| token.map_or(Ok(Caller::Anonymous), |token| identify(request.app, token)));
    request.app.limits.admit_request(caller.as_ref().ok().and_then(Caller::id), request.http)?;
    caller
}

fn bearer_token<'r>(request: &'r Request<'_>) -> Result<Option<&'r str>> {
    let Some(authorization) = request.header(header::AUTHORIZATION) else { return Ok(None) };
    match authorization.split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(Denial::SignInRequired.into()),
    }
}

/// The caller that a bearer token stands for at this moment.
fn identify(state: &State, token: &str) -> Result<Caller> {
    let accounts = &state.recreo.accounts;
    // A JWT has dots, and a guest's token has none.
    if !token.contains('.') {
        return Ok(accounts.guest(token)?);
    }
    let (account, sign_in) = state.access_tokens.verify(token, state.recreo.world().now())?;
    Ok(Caller::Member(accounts.member(account, sign_in)?))
}

impl Extract for Caller {
    fn describe(operation: &mut Operation) {
        operation.access(Access::Anyone);
        operation
            .refuses([Denial::SignInRequired, Denial::InvalidToken])
            .refuses([Rejection::TokenExpired, Rejection::RateLimited]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        admit(request, bearer_token(request))
    }
}

/// A member or a guest.
pub struct TokenHolder(pub Caller);

impl Extract for TokenHolder {
    fn describe(operation: &mut Operation) {
        Caller::describe(operation);
        operation.access(Access::TokenHolders);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        match Caller::extract(request).await? {
            Caller::Anonymous => Err(Denial::SignInRequired.into()),
            caller => Ok(Self(caller)),
        }
    }
}

impl Extract for Member {
    fn describe(operation: &mut Operation) {
        TokenHolder::describe(operation);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        Ok(Caller::extract(request).await?.member()?.clone())
    }
}

impl Extract for Administrator {
    fn describe(operation: &mut Operation) {
        Member::describe(operation);
        operation.refuses([Denial::AdministratorsOnly]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        Ok(Member::extract(request).await?.administrator()?)
    }
}

/// An administrator, or the holder of `--metrics-token`.
pub struct Scraper;

impl Extract for Scraper {
    fn describe(operation: &mut Operation) {
        Administrator::describe(operation);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        match (bearer_token(request), &request.app.config.metrics_token) {
            (Ok(Some(given)), Some(wanted)) if constant_time_eq(given.as_bytes(), wanted.as_bytes()) => {
                Ok(Self)
            }
            _ => Administrator::extract(request).await.map(|_| Self),
        }
    }
}

/// A caller who may start one more match.
pub struct Creator(pub Caller);

impl Extract for Creator {
    fn describe(operation: &mut Operation) {
        Caller::describe(operation);
        operation.refuses([Rejection::TooManyNewMatches]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        let caller = Caller::extract(request).await?;
        // Each new guest token would bring a new allowance, so a guest's address pays.
        let account = caller.member().ok().map(|member| member.id().0);
        request.app.limits.admit_new_match(account, request.http)?;
        Ok(Self(caller))
    }
}
