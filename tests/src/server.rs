//! The server inside the test's own process, on a clock that the test moves.

use std::{
    fs::File,
    path::Path,
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use recreo_api::{Config, Server};
use recreo_domain::{
    Recreo, World,
    store::{Key, KeyRange, PostgresStore, ScratchSchema, SledStore, Store},
};
use recreo_games::Time;
use recreo_openapi::Client;
use tempfile::TempDir;
use tokio::sync::oneshot;

use crate::{ADMIN_PASSWORD, Players};

/// 2030-01-01, at midnight.
const DAWN: Time = Time::from_unix_millis(1_893_456_000_000);

pub struct TestServer {
    pub url: String,
    pub world: Arc<World>,
    config: Config,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    folder: TempDir,
    /// Used in place of the folder when the environment names a PostgreSQL server.
    database: Option<Arc<ScratchSchema>>,
}

impl TestServer {
    pub async fn start() -> Self {
        Self::start_with(0, Config::on_any_port()).await
    }

    /// The seed decides every word, rival, id and generated password.
    pub async fn start_with(seed: u64, config: Config) -> Self {
        Self::start_on(ScratchSchema::for_test().map(Arc::new), seed, config).await
    }

    /// For a test that works on the data folder.
    pub async fn on_sled() -> Self {
        Self::start_on(None, 0, Config::on_any_port()).await
    }

    /// On this database, which other servers may share, or else on sled.
    pub async fn start_on(database: Option<Arc<ScratchSchema>>, seed: u64, config: Config) -> Self {
        let (world, folder) = (Arc::new(World::simulated(seed, DAWN)), TempDir::new().unwrap());
        let mut server = Self { url: String::new(), world, config, running: None, folder, database };
        server.resume().await;
        server
    }

    /// Moves the server's clock on. Alarms that are then due fire by themselves.
    pub fn wait(&self, duration: Duration) {
        self.world.travel_to(self.world.now() + duration);
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Stops cleanly, as on SIGTERM.
    pub fn stop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            assert!(thread.join().is_ok() || thread::panicking(), "the server failed");
            // Its workers end a moment later, and the last of them closes the store.
            _ = File::open(self.folder().join("lock")).and_then(|lock| lock.lock().and(lock.unlock()));
        }
    }

    /// Starts a stopped server again, with its data and at its address.
    pub async fn resume(&mut self) {
        let listener = self.config.bind().unwrap();
        self.config.listen = listener.local_addr().unwrap().to_string();
        self.url = format!("http://{}", self.config.listen);

        let (config, world, folder) = (self.config.clone(), self.world.clone(), self.folder().to_owned());
        let ((stop, stopped), (started, has_started)) = (oneshot::channel::<()>(), oneshot::channel());
        let database = self.database.clone();
        let serve = async move || {
            let recreo = Recreo::open(open(database.as_deref(), &folder).await, world).await.unwrap();
            let server =
                Server::new(config, listener, recreo, Some(&ADMIN_PASSWORD.parse().unwrap())).await.unwrap();
            started.send(()).unwrap();
            server.run(async { _ = stopped.await }).await.unwrap();
        };
        self.running = Some((stop, thread::spawn(move || actix_web::rt::System::new().block_on(serve()))));
        has_started.await.unwrap();
    }

    /// Stops the server, and opens its data as maintenance does. Drop that before resuming.
    pub async fn data(&mut self) -> Recreo {
        self.stop();
        Recreo::open(open(self.database.as_deref(), self.folder()).await, self.world.clone()).await.unwrap()
    }

    /// Every key in the store, with its value. Reading them restarts the server.
    pub async fn contents(&mut self) -> Vec<(Key, Vec<u8>)> {
        let contents = self.data().await.store().scan(KeyRange::under(Key::default()), usize::MAX).await;
        self.resume().await;
        contents.unwrap()
    }

    pub async fn stored_bytes(&mut self) -> usize {
        self.contents().await.iter().map(|(key, value)| key.len() + value.len()).sum()
    }

    pub async fn restart(&mut self) {
        self.stop();
        self.resume().await;
    }
}

async fn open(database: Option<&ScratchSchema>, folder: &Path) -> Arc<dyn Store> {
    match database {
        Some(database) => Arc::new(PostgresStore::open(&database.url).await.unwrap()),
        None => Arc::new(SledStore::open(folder).unwrap()),
    }
}

impl Players for TestServer {
    fn anonymous(&self) -> Client {
        Client::new(&self.url).unwrap()
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        self.stop();
    }
}
