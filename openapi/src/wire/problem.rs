use recreo_games::files::BadLine;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Why a request was refused, as in RFC 9457.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    /// Always `about:blank`: `code` tells problems apart.
    #[serde(rename = "type")]
    pub kind: String,
    /// The name of the HTTP status.
    pub title: String,
    pub status: u16,
    /// Stable, for programs. Each route lists the codes that it can give.
    pub code: String,
    /// For people: what is wrong, and what to do.
    pub detail: String,
    /// The field or parameter at fault, where there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub field: Option<String>,
    /// For `bad_file`: each bad line, up to the first thousand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<BadLine>,
}

impl Problem {
    pub const MEDIA_TYPE: &str = "application/problem+json";
    /// The code for an access token that a refresh would replace.
    pub const TOKEN_EXPIRED: &str = "token_expired";
}
