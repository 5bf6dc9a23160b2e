//! Reading ranges of keys, as they are or as they were.

use std::ops::Bound::{Excluded, Included};

use async_trait::async_trait;
use sqlx::{PgConnection, Row, postgres::PgRow};
use tokio::sync::Mutex;

use super::database::{Database, Query, in_time};
use crate::store::{
    Key, KeyRange, Result, Source,
    source::{BATCH_BYTES, BATCH_ENTRIES},
};

/// Each row has a key, its value, and the last group that the statement saw.
pub const SCAN: &str = "
    SELECT key, string_agg(bytes, '' ORDER BY start), (SELECT max(number) FROM recreo_feed)
    FROM recreo_entries WHERE key BETWEEN $1 AND $2 GROUP BY key ORDER BY key LIMIT $3";

/// The same rows, up to the one that brings their values to `$4` bytes. A length is known unread.
const BATCH: &str = "
    WITH sizes AS (SELECT key, sum(octet_length(bytes)) AS size FROM recreo_entries
                   WHERE key BETWEEN $1 AND $2 GROUP BY key ORDER BY key LIMIT $3),
         places AS (SELECT key, sum(size) OVER (ORDER BY key) - size AS place FROM sizes)
    SELECT key, string_agg(bytes, '' ORDER BY start), (SELECT max(number) FROM recreo_feed) FROM recreo_entries
    WHERE key BETWEEN $1 AND (SELECT key FROM places WHERE place < $4 ORDER BY key DESC LIMIT 1)
    GROUP BY key ORDER BY key";

pub fn scan(range: KeyRange, limit: usize) -> Option<Query> {
    Some(within(SCAN, range)?.bind(i64::try_from(limit).unwrap_or(i64::MAX)))
}

pub fn batch(range: KeyRange) -> Option<Query> {
    Some(within(BATCH, range)?.bind(BATCH_ENTRIES as i64).bind(BATCH_BYTES as i64))
}

/// Nothing if the range is empty.
fn within(statement: &'static str, range: KeyRange) -> Option<Query> {
    let (first, last) = match range.bounds()? {
        (Included(first), Included(last)) => (first.to_vec(), last),
        (Excluded(after), Included(last)) => ([&*after, &[0]].concat(), last),
        _ => return None,
    };
    Some(sqlx::query(statement).bind(first).bind(&*last))
}

pub fn entries(rows: &[PgRow]) -> Result<Vec<(Key, Vec<u8>)>> {
    rows.iter().map(|row| Ok((row.try_get::<&[u8], _>(0)?.try_into()?, row.try_get(1)?))).collect()
}

/// It has a connection of its own, so that a slow backup takes none from play.
pub struct Transaction {
    connection: Mutex<PgConnection>,
    /// The last group that it sees.
    pub head: i64,
}

impl Transaction {
    pub async fn begin(database: &Database) -> Result<Self> {
        let mut connection = database.connect().await?;
        in_time(sqlx::query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").execute(&mut connection))
            .await?;
        let head = sqlx::query_scalar("SELECT max(number) FROM recreo_feed").fetch_one(&mut connection);
        Ok(Self { head: in_time(head).await?, connection: Mutex::new(connection) })
    }
}

#[async_trait]
impl Source for Transaction {
    async fn batch(&self, range: KeyRange) -> Result<Vec<(Key, Vec<u8>)>> {
        let Some(query) = batch(range) else { return Ok(Vec::new()) };
        entries(&in_time(query.fetch_all(&mut *self.connection.lock().await)).await?)
    }
}
