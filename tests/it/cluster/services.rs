//! A PostgreSQL and an nginx of a test's own, for it to stop and start.

use std::{
    fs::{self, File},
    net::TcpListener,
    os::unix::{
        fs::{PermissionsExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{Child, Command},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use recreo_domain::store::ScratchSchema;
use recreo_openapi::Client;
use recreo_tests::{Players, Process};
use tempfile::TempDir;

use super::eventually;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

/// It takes only connections that use TLS, with a certificate for `localhost`.
pub struct Postgres {
    pub port: u16,
    programs: PathBuf,
    user: Option<u32>,
    folder: TempDir,
}

pub struct Nginx {
    url: String,
    process: Child,
    _folder: TempDir,
}

/// Below the range from which the system picks, so that nobody takes it while its server is down.
fn spare_port() -> u16 {
    let is_free = |&port: &u16| TcpListener::bind(("127.0.0.1", port)).is_ok();
    std::iter::repeat_with(|| rand::random_range(20_000..30_000)).find(is_free).unwrap()
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

impl Postgres {
    /// None if the tests on PostgreSQL are skipped.
    pub async fn new() -> Option<Self> {
        ScratchSchema::for_test()?;
        let user = (output_of(Command::new("id").arg("-u")) == "0").then_some(NOBODY);
        let programs = output_of(Command::new("pg_config").arg("--bindir")).into();
        let server = Self { port: spare_port(), programs, user, folder: TempDir::new().unwrap() };
        chown(server.folder.path(), user, user).unwrap();
        server.run(server.programs.join("initdb"), "--pgdata=data --username=recreo --no-sync").await;
        let certify = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost \
                       -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE \
                       -keyout data/server.key -out data/server.crt";
        server.run("openssl".into(), certify).await;

        let settings = format!(
            "port = {}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nssl = on\n",
            server.port
        );
        fs::write(server.file("postgresql.auto.conf"), settings).unwrap();
        fs::write(server.file("pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n").unwrap();
        server.start().await;
        Some(server)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join("data").join(name)
    }

    pub fn url(&self) -> String {
        format!("postgres://recreo@127.0.0.1:{}/postgres", self.port)
    }

    pub async fn start(&self) {
        self.run(self.programs.join("pg_ctl"), "start --pgdata=data --log=log").await;
    }

    /// `fast` is a clean stop, and `immediate` a crash.
    pub async fn stop(&self, mode: &str) {
        self.run(self.programs.join("pg_ctl"), &format!("stop --pgdata=data --mode={mode}")).await;
    }

    async fn run(&self, program: PathBuf, arguments: &str) {
        let mut command = self.command(&program, arguments);
        tokio::task::spawn_blocking(move || output_of(&mut command)).await.unwrap();
    }

    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        _ = self.command(&self.programs.join("pg_ctl"), "stop --pgdata=data --mode=immediate").output();
    }
}

impl Nginx {
    /// With the configuration that `compose.yaml` uses, but for the addresses.
    pub async fn before(nodes: &[Process]) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), spare_port());
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        let mut site = include_str!("../../../deploy/nginx.conf")
            .replace("listen 8080", &format!("listen 127.0.0.1:{port}"));
        for (number, node) in (1..).zip(nodes) {
            site = site.replace(&format!("node{number}:8080"), node.url.trim_start_matches("http://"));
        }
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let whole = format!("daemon off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site} }}");
        fs::write(folder.path().join("nginx.conf"), whole).unwrap();

        let log = File::create(folder.path().join("log")).unwrap();
        let mut command = Command::new("nginx");
        let process = command
            .arg("-p")
            .arg(folder.path())
            .args(["-c", "nginx.conf", "-e", "stderr"])
            .stderr(log)
            .spawn()
            .unwrap();
        let nginx = Self { url: format!("http://127.0.0.1:{port}"), process, _folder: folder };
        eventually(async || nginx.anonymous().ready().await.ok()).await;
        nginx
    }
}

impl Players for Nginx {
    fn anonymous(&self) -> Client {
        Client::new(&self.url).unwrap()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        _ = kill(Pid::from_raw(self.process.id() as i32), Signal::SIGTERM);
        _ = self.process.wait();
    }
}
