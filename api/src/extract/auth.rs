//! Who is asking. A handler that takes a `Member` or an `Administrator` runs for nobody else.

use actix_web::http::header;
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

/// The caller that a bearer token stands for at this moment.
pub fn identify(state: &State, token: &str) -> Result<Caller> {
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
        operation.refuses([Denial::SignInRequired, Denial::InvalidToken]).refuses([Rejection::TokenExpired]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        let Some(authorization) = request.header(header::AUTHORIZATION) else { return Ok(Self::Anonymous) };
        match authorization.split_once(' ') {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                identify(request.app, token.trim())
            }
            _ => Err(Denial::SignInRequired.into()),
        }
    }
}

impl Extract for Member {
    fn describe(operation: &mut Operation) {
        Caller::describe(operation);
        operation.access(Access::TokenHolders);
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
