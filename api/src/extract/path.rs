use recreo_domain::Denial;
use recreo_games::Id;
use utoipa::{
    PartialSchema,
    openapi::{ObjectBuilder, Type, path::ParameterIn},
};

use super::Extract;
use crate::{document::Operation, http::Request, problem::Result};

pub struct MatchId(pub Id);

impl Extract for MatchId {
    fn describe(operation: &mut Operation) {
        operation.parameter(ParameterIn::Path, "id", "The match's `id`.", Id::schema());
        operation.refuses([Denial::MatchNotFound]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        Ok(Self(request.segment("id").parse().map_err(|_| Denial::MatchNotFound)?))
    }
}

macro_rules! text_segment {
    ($type:ident, $name:literal, $description:literal, $examples:expr, $unknown:expr) => {
        pub struct $type(pub String);

        impl Extract for $type {
            fn describe(operation: &mut Operation) {
                let examples: &[&str] = &$examples;
                let text = ObjectBuilder::new().schema_type(Type::String).examples(examples.iter().copied());
                operation.parameter(ParameterIn::Path, $name, $description, text.into());
                operation.refuses([$unknown]);
            }

            async fn extract(request: &mut Request<'_>) -> Result<Self> {
                Ok(Self(request.segment($name).into_owned()))
            }
        }
    };
}

text_segment!(Username, "username", "Case does not count.", ["ana"], Denial::UserNotFound);
text_segment!(Opponent, "other", "The opponent's username.", ["bea"], Denial::UserNotFound);
text_segment!(LinkToken, "token", "The `token` that sharing gave.", [], Denial::LinkNotFound);
text_segment!(Asset, "asset", "The path of a file.", [], crate::problem::Rejection::RouteNotFound);
