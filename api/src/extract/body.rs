//! Bodies are read whatever their content type: `curl -d` sends JSON as a form, and as there are no
//! cookies, a form on another site gains nothing by that.

use actix_web::web::Bytes;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::Extract;
use crate::{
    document::Operation,
    http::Request,
    problem::{Rejection, Result},
};

/// The longest track, written with spaces and indented, is under half of this.
const MOST_JSON_BYTES: usize = 512 << 10;
const MOST_FILE_BYTES: usize = 4 << 20;
const MOST_COMMAND_FIELDS: usize = 8;

/// A JSON body, in a request or a reply.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned + ToSchema + 'static> Extract for Json<T> {
    fn describe(operation: &mut Operation) {
        let schema = operation.schemas.of::<T>();
        operation.takes("application/json", schema);
        operation.refuses([Rejection::MalformedJson { reason: String::new() }]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        parse_json(&request.body(MOST_JSON_BYTES).await?).map(Self)
    }
}

pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    // serde would also fill a struct from an array, by position.
    let is_object = bytes.trim_ascii_start().starts_with(b"{");
    match serde_json::from_slice(bytes) {
        Ok(value) if is_object => Ok(value),
        _ => Err(explain::<T>(bytes).into()),
    }
}

/// Reads a refused body again, slowly, to find the field at fault. The first error does not even
/// tell whether it is JSON: serde_json calls a number in the place of an enum a syntax error.
fn explain<T: DeserializeOwned>(bytes: &[u8]) -> Rejection {
    let not_an_object =
        || Rejection::InvalidValue { field: None, reason: "it must be a JSON object".to_owned() };
    match serde_json::from_slice::<Value>(bytes) {
        Err(error) => Rejection::MalformedJson { reason: error.to_string() },
        Ok(value) if value.is_object() => match serde_path_to_error::deserialize::<_, T>(&value) {
            Err(error) => match field_of_command::<T>(&value, error.inner()) {
                Some(field) => Rejection::unreadable(Some(field), error.inner()),
                None => error.into(),
            },
            // A `Value` keeps only the last of two fields with one name.
            Ok(_) => Rejection::InvalidValue { field: None, reason: "it has a field twice".to_owned() },
        },
        Ok(_) => not_an_object(),
    }
}

/// Inside a command, serde does not say which field it refuses. It is the one that, put beside the
/// command's `type`, brings the same error about.
fn field_of_command<'a, T: DeserializeOwned>(
    body: &'a Value,
    error: &serde_json::Error,
) -> Option<&'a String> {
    let fails_alike =
        |part| serde_json::from_value::<T>(part).is_err_and(|own| own.to_string() == error.to_string());
    let tag = body.get("type").filter(|tag| !fails_alike(json!({"type": tag})))?;
    let mut fields = body.as_object()?.iter().take(MOST_COMMAND_FIELDS);
    fields.find(|&(name, value)| fails_alike(json!({"type": tag, name: value}))).map(|(name, _)| name)
}

/// A file, as the raw body.
pub struct File(pub Bytes);

impl Extract for File {
    fn describe(operation: &mut Operation) {
        operation.takes("text/plain", <String as utoipa::PartialSchema>::schema());
        operation.refuses([recreo_domain::Denial::BadFile(Default::default())]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        request.body(MOST_FILE_BYTES).await.map(Self)
    }
}
