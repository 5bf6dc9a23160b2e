//! A handler's arguments: each type parses itself from the request, and says so in the document.

mod auth;
mod body;
mod conditions;
mod path;
mod query;

use actix_web::HttpRequest;
pub use auth::{Creator, Scraper, TokenHolder, admit};
pub use body::{File, Json, parse_json};
pub use conditions::CreationKey;
pub use path::{Asset, LinkToken, MatchId, Opponent, Username};
pub use query::{Query, limit};

use crate::{document::Operation, http::Request, problem::Result, state::App};

pub trait Extract: Sized + 'static {
    fn describe(_operation: &mut Operation) {}

    async fn extract(request: &mut Request<'_>) -> Result<Self>;
}

impl Extract for App {
    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        Ok(request.app.clone())
    }
}

impl Extract for HttpRequest {
    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        Ok(request.http.clone())
    }
}

/// Where clients reach the server: `--public-url`, or else the address that this request was sent to.
pub struct PublicUrl(pub String);

impl Extract for PublicUrl {
    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        let config = &request.app.config;
        let asked = || format!("http://{}", request.header("host").unwrap_or(&config.listen));
        Ok(Self(config.public_url.clone().unwrap_or_else(asked)))
    }
}

/// Arguments are taken in order, so a handler that names its caller first reads no stranger's body.
macro_rules! arguments {
    ($($argument:ident)*) => {
        #[allow(unused_variables)]
        impl<$($argument: Extract),*> Extract for ($($argument,)*) {
            fn describe(operation: &mut Operation) {
                $($argument::describe(operation);)*
            }

            async fn extract(request: &mut Request<'_>) -> Result<Self> {
                Ok(($($argument::extract(request).await?,)*))
            }
        }
    };
}

arguments!();
arguments!(A);
arguments!(A B);
arguments!(A B C);
arguments!(A B C D);
arguments!(A B C D E);
