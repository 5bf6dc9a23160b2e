use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// One page of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The `cursor` for the next page; null on the last.
    #[schema(required)]
    pub next: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
pub struct PageQuery {
    /// The most items to return.
    #[param(minimum = 1, maximum = 1000, default = 50)]
    pub limit: Option<usize>,
    /// The `next` of the page before.
    pub cursor: Option<String>,
}

impl PageQuery {
    pub const DEFAULT_LIMIT: usize = 50;
    pub const MAX_LIMIT: usize = 1000;

    pub fn first(limit: usize) -> Self {
        Self { limit: Some(limit), cursor: None }
    }

    /// The page after this reply, if there is one.
    pub fn after<T>(&self, page: &Page<T>) -> Option<Self> {
        Some(Self { limit: self.limit, cursor: Some(page.next.clone()?) })
    }
}
