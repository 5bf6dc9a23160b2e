//! The real program, as a child process.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    sync::Arc,
};

use nix::{
    sys::signal::{self, Signal},
    unistd::Pid,
};
use recreo_domain::store::ScratchSchema;
use recreo_openapi::Client;
use tempfile::TempDir;

use crate::{ADMIN_PASSWORD, Players};

pub struct Process {
    pub url: String,
    /// Where the program's data is. A test may point it elsewhere before a start.
    pub data: PathBuf,
    /// If there is one, it is used and `data` is not.
    pub database: Option<Arc<ScratchSchema>>,
    /// Added to the environment of every run.
    pub environment: Vec<(&'static str, String)>,
    program: PathBuf,
    address: String,
    running: Option<(Child, BufReader<ChildStdout>)>,
    folder: TempDir,
}

impl Process {
    /// Not started yet. It has no limits on rate, as tests are quicker than people.
    pub fn new(program: impl AsRef<Path>) -> Self {
        let folder = TempDir::new().unwrap();
        Self {
            url: String::new(),
            data: folder.path().join("data"),
            database: None,
            environment: vec![
                ("RECREO_ADMIN_PASSWORD", ADMIN_PASSWORD.to_owned()),
                ("RECREO_RATE_LIMIT", "0".to_owned()),
            ],
            program: program.as_ref().to_owned(),
            address: "127.0.0.1:0".to_owned(),
            running: None,
            folder,
        }
    }

    /// The program on this data, with none of the caller's own `RECREO_*` settings.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("RECREO_"))
        {
            command.env_remove(name);
        }
        command
            .env("RECREO_DATA", &self.data)
            .env("RECREO_LISTEN", &self.address)
            .envs(self.database.iter().map(|database| ("RECREO_DATABASE_URL", &database.url)))
            .envs(self.environment.clone());
        command
    }

    /// Starts the server, at the address that it had if it ran before, and returns its greeting.
    pub async fn start(&mut self) -> String {
        let log = File::options().create(true).append(true).open(self.log_path()).unwrap();
        let mut child = self.command().stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        // Off the test's runtime, so that its clients meanwhile notice that their connections have gone.
        let read = tokio::task::spawn_blocking(|| {
            let mut greeting = String::new();
            while !greeting.contains("Only this computer") && output.read_line(&mut greeting).unwrap() > 0 {}
            (greeting, output)
        });
        let (greeting, output) = read.await.unwrap();
        self.running = Some((child, output));

        let address = greeting.lines().find_map(|line| Some(line.split_once("is listening on ")?.1));
        self.address =
            address.unwrap_or_else(|| panic!("the server did not start: {}", self.log())).to_owned();
        self.url = format!("http://{}", self.address);
        greeting
    }

    pub fn id(&self) -> u32 {
        self.running.as_ref().expect("the server is running").0.id()
    }

    pub fn signal(&self, signal: Signal) {
        signal::kill(Pid::from_raw(self.id().try_into().unwrap()), signal).unwrap();
    }

    /// Sends a signal, and waits for the end.
    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.wait()
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.running.take().expect("the server is running").0.wait().unwrap()
    }

    pub async fn kill_and_restart(&mut self) {
        self.stop(Signal::SIGKILL);
        self.start().await;
    }

    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.log_path()).unwrap()
    }

    fn log_path(&self) -> PathBuf {
        self.folder.path().join("log")
    }
}

impl Players for Process {
    fn anonymous(&self) -> Client {
        Client::new(&self.url).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.running.is_some() {
            self.stop(Signal::SIGKILL);
        }
    }
}
