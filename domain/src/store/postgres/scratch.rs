//! For tests and the benchmark: an empty schema on a server that the environment names.

use std::{io::Write, sync::Once};

use sqlx::{AssertSqlSafe, Connection, PgConnection};

/// It is dropped together with all that it holds.
pub struct ScratchSchema {
    /// For `--database-url`.
    pub url: String,
    name: String,
}

impl ScratchSchema {
    pub const SERVER_VARIABLE: &str = "RECREO_TEST_DATABASE_URL";

    /// None if no server is named. The first time, that is said where the test runner does not hide it.
    pub fn for_test() -> Option<Self> {
        static SAID: Once = Once::new();
        let server = std::env::var(Self::SERVER_VARIABLE).ok().filter(|url| !url.is_empty());
        if server.is_none() {
            let notice =
                format!("\nSkipped the tests on PostgreSQL: {} names no server.", Self::SERVER_VARIABLE);
            SAID.call_once(|| _ = writeln!(std::io::stderr(), "{notice}"));
        }
        server.as_deref().map(Self::on)
    }

    /// # Panics
    ///
    /// If the server cannot be used.
    pub fn on(server: &str) -> Self {
        let name = format!("recreo_scratch_{:016x}", rand::random::<u64>());
        let joint = if server.contains('?') { '&' } else { '?' };
        let schema = Self { url: format!("{server}{joint}options=-csearch_path%3D{name}"), name };
        schema.run(&format!("CREATE SCHEMA {}", schema.name)).expect("the PostgreSQL server can be used");
        schema
    }

    /// Blocks, on a thread of its own, as the caller may or may not be in a runtime.
    pub fn run(&self, statements: &str) -> sqlx::Result<()> {
        let work = async {
            let mut connection = PgConnection::connect(&self.url).await?;
            sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut connection).await?;
            connection.close().await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::scope(|scope| scope.spawn(move || runtime.block_on(work)).join())
            .unwrap_or(Err(sqlx::Error::WorkerCrashed))
    }
}

impl Drop for ScratchSchema {
    fn drop(&mut self) {
        _ = self.run(&format!("SET lock_timeout = '2s'; DROP SCHEMA {} CASCADE", self.name));
    }
}
