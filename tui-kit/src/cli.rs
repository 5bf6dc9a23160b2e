//! What both command lines have.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Args, CommandFactory};
use recreo_openapi::Client;

use crate::format::harmless_lines;

#[derive(Args)]
pub struct Server {
    /// The server's address
    #[arg(long = "url", value_name = "URL", env = "RECREO_URL", global = true)]
    #[arg(default_value = "http://127.0.0.1:8080", value_parser = Client::new)]
    pub client: Client,
}

#[derive(Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn print<Cli: CommandFactory>(&self) -> io::Result<()> {
        let (mut command, mut script) = (Cli::command(), Vec::new());
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        io::stdout().write_all(&script)
    }
}

/// Runs a program's work, and reports how it failed. Replies are read on a second thread, so that a
/// long one never holds up a key.
pub fn main(work: impl Future<Output = anyhow::Result<()>>) -> ExitCode {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let Err(error) = runtime.map_err(Into::into).and_then(|runtime| runtime.block_on(work)) else {
        return ExitCode::SUCCESS;
    };
    // A reader such as `head` has had all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    _ = writeln!(io::stderr(), "{}", harmless_lines(&format!("{error:#}")));
    match error.downcast_ref() {
        Some(recreo_openapi::Error::Unreachable(_)) => ExitCode::from(3),
        _ => ExitCode::FAILURE,
    }
}
