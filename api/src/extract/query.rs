use itertools::Itertools;
use recreo_domain::{Denial, Paging};
use recreo_openapi::PageQuery;
use serde::de::DeserializeOwned;
use utoipa::{IntoParams, openapi::path::ParameterIn};

use super::Extract;
use crate::{
    document::Operation,
    http::Request,
    problem::{Rejection, Result},
};

/// Some of the query's parameters. The router has refused any that no argument takes.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned + IntoParams + 'static> Extract for Query<T> {
    fn describe(operation: &mut Operation) {
        for mut parameter in T::into_params(|| Some(ParameterIn::Query)) {
            // utoipa has no field for this.
            parameter.extensions.get_or_insert_default().insert("allowEmptyValue".to_owned(), true.into());
            operation.parameters.push(parameter);
        }
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        // `?limit=&cursor=` is how a form, or a template, leaves a parameter out.
        let has_value = |pair: &&str| pair.split_once('=').is_some_and(|(_, value)| !value.is_empty());
        let query = request.http.query_string().split('&').filter(has_value).join("&");
        let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
        Ok(Self(serde_path_to_error::deserialize(pairs).map_err(Rejection::from)?))
    }
}

impl Extract for Paging {
    fn describe(operation: &mut Operation) {
        Query::<PageQuery>::describe(operation);
        operation.refuses([Denial::InvalidCursor]);
    }

    async fn extract(request: &mut Request<'_>) -> Result<Self> {
        let Query(PageQuery { limit: asked, cursor }) = Query::extract(request).await?;
        Ok(Self { limit: limit(asked, PageQuery::DEFAULT_LIMIT, PageQuery::MAX_LIMIT)?, cursor })
    }
}

pub fn limit(asked: Option<usize>, default: usize, most: usize) -> Result<usize> {
    match asked.unwrap_or(default) {
        limit if (1..=most).contains(&limit) => Ok(limit),
        limit => Err(Rejection::invalid("limit", format!("must be from 1 to {most}, not {limit}")).into()),
    }
}
