//! Connections to PostgreSQL, none of which is ever waited on for long.

use std::time::Duration;

use sqlx::{
    ConnectOptions, Connection, PgConnection, PgPool, Postgres, SqlSafeStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
    postgres::{PgArguments, PgConnectOptions, PgPoolOptions, PgRow},
};
use tokio::time::{Instant, timeout};

use crate::store::{Result, StoreError};

pub type Query = sqlx::query::Query<'static, Postgres, PgArguments>;

/// In order. One that has been released never changes: add another.
const MIGRATIONS: [(&str, &str); 1] = [("schema", include_str!("schema.sql"))];

/// A database that takes longer than this to answer is away.
const PATIENCE: Duration = Duration::from_secs(5);
/// A connection that has been idle for longer is tested before use, as the server may have restarted.
const TRUSTED_FOR: Duration = Duration::from_millis(100);
const POOLED_CONNECTIONS: u32 = 4;

/// Every statement has one good plan, by the primary key. Left to its statistics, the planner would
/// settle on reading the whole table while that is small, and keep to it as the table grows.
const SETTINGS: [(&str, &str); 8] = [
    ("enable_seqscan", "off"),
    ("enable_bitmapscan", "off"),
    ("enable_hashjoin", "off"),
    ("enable_mergejoin", "off"),
    ("jit", "off"),
    ("plan_cache_mode", "force_generic_plan"),
    ("client_min_messages", "warning"),
    // What follows a lock must see all that its last holder did.
    ("default_transaction_isolation", "read committed"),
];

#[derive(Clone)]
pub struct Database(PgPool);

/// A connection of one task's own, which is made anew after any failure.
pub struct Session {
    database: Database,
    idle: Option<(PgConnection, Instant)>,
}

impl Database {
    pub fn at(url: &str) -> Result<Self> {
        let options = url.parse::<PgConnectOptions>()?.options(SETTINGS).disable_statement_logging();
        let pool = PgPoolOptions::new()
            .max_connections(POOLED_CONNECTIONS)
            .acquire_timeout(PATIENCE)
            .test_before_acquire(false)
            .before_acquire(|connection, state| {
                Box::pin(async move { Ok(state.idle_for < TRUSTED_FOR || connection.ping().await.is_ok()) })
            });
        Ok(Self(pool.connect_lazy_with(options.application_name("recreo"))))
    }

    /// Brings the tables up to date. Nodes that start together take turns.
    pub async fn migrate(&self) -> Result<()> {
        let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let mut migrator = Migrator::with_migrations(migrations.collect());
        migrator.dangerous_set_table_name("recreo_migrations");
        let mut connection = self.connect().await?;
        migrator.run_direct(None, &mut connection, false).await?;
        Ok(connection.close().await?)
    }

    /// A connection outside the pool.
    pub async fn connect(&self) -> Result<PgConnection> {
        in_time(self.0.connect_options().connect()).await
    }

    pub fn session(&self) -> Session {
        Session { database: self.clone(), idle: None }
    }

    pub async fn fetch(&self, query: Query) -> Result<Vec<PgRow>> {
        let mut connection = self.0.acquire().await?;
        // The pool would wait without end for a dead connection to finish its statement.
        in_time(query.fetch_all(&mut *connection)).await.inspect_err(|_| drop(connection.detach()))
    }
}

impl Session {
    /// Runs a statement that gives one row.
    pub async fn fetch(&mut self, query: Query) -> Result<PgRow> {
        let mut connection = match self.sound_connection().await {
            Some(connection) => connection,
            None => self.database.connect().await?,
        };
        let row = in_time(query.fetch_one(&mut connection)).await?;
        self.idle = Some((connection, Instant::now()));
        Ok(row)
    }

    async fn sound_connection(&mut self) -> Option<PgConnection> {
        let (mut connection, since) = self.idle.take()?;
        (since.elapsed() < TRUSTED_FOR || in_time(connection.ping()).await.is_ok()).then_some(connection)
    }
}

pub async fn in_time<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    let silent = |_| StoreError::Unavailable(format!("no answer in {} s", PATIENCE.as_secs()));
    Ok(timeout(PATIENCE, work).await.map_err(silent)??)
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Unavailable(match error {
            sqlx::Error::Database(refusal) => refusal.message().to_owned(),
            sqlx::Error::Io(error) => error.to_string(),
            error => error.to_string(),
        })
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(found) => {
                Self::UnknownFormat { found: found as u32, known: MIGRATIONS.len() as u32 }
            }
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            error => Self::Unavailable(error.to_string()),
        }
    }
}
