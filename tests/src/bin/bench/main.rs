//! The benchmark. It starts the release server and a bare actix-web handler, and loads them in turn
//! on loopback. Every reply is checked: an error ends the run, and never counts as a request.

mod connection;
mod duels;
mod failover;
mod fill;
mod load;
mod postgres;
mod program;
mod report;
mod routes;
mod scale;
mod scene;
mod screens;
mod soak;
mod speed;
mod stopwatch;
mod usage;
mod workloads;
mod yardstick;

use std::{process::ExitCode, time::Duration};

use clap::{Parser, Subcommand};
use recreo_domain::store::ScratchSchema;

/// The same allocator as the real program's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The benchmark runs itself as its servers, with this variable saying as which.
const ROLE: &str = "BENCH_ROLE";

/// Measures Recreo beside a bare actix-web handler.
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    plan: Plan,
}

#[derive(Subcommand)]
enum Command {
    /// Every workload at 64 connections, then live duels. This is the default
    Speed,
    /// Every route and screen, start-up and maintenance, on a large store and on one a hundredth its size
    Scale {
        #[arg(long, default_value_t = 1_000_000)]
        matches: usize,
    },
    /// One node on a PostgreSQL of this computer, beside `pgbench`
    Postgres {
        /// The benchmark works in a schema of its own there, and drops it
        #[arg(long, env = ScratchSchema::SERVER_VARIABLE, hide_env_values = true)]
        database_url: String,
    },
    /// Full load for a long time, to show any drift
    Soak {
        #[arg(long, default_value_t = 10)]
        minutes: u32,
        /// Sends no `Idempotency-Key`, so that no receipts pile up
        #[arg(long)]
        without_keys: bool,
    },
}

#[derive(clap::Args)]
struct Plan {
    /// How long each measurement lasts
    #[arg(long, global = true, default_value_t = 2.0)]
    seconds: f64,
    /// How many interleaved measurements each median is taken from
    #[arg(long, global = true, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Only the workloads whose names contain one of these
    #[arg(long, global = true, value_delimiter = ',')]
    only: Vec<String>,
    /// The numbers of live duels to hold
    #[arg(long, global = true, value_delimiter = ',', default_value = "1000,3500,5000")]
    duels: Vec<usize>,
}

impl Plan {
    fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }

    fn includes(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| name.contains(part))
    }
}

fn main() -> anyhow::Result<ExitCode> {
    match std::env::var(ROLE).as_deref() {
        Ok("server") => return Ok(recreo_api::cli::main()),
        Ok(_) => yardstick::serve()?,
        Err(_) => {
            let Cli { command, plan } = Cli::parse();
            anyhow::ensure!(
                !cfg!(debug_assertions),
                "Figures from a debug build mean nothing: add --release."
            );
            usage::allow_many_sockets()?;
            report::machine()?;
            actix_web::rt::System::new().block_on(async {
                match command.unwrap_or(Command::Speed) {
                    Command::Speed => speed::run(&plan).await,
                    Command::Scale { matches } => scale::run(&plan, matches).await,
                    Command::Postgres { database_url } => postgres::run(&plan, &database_url).await,
                    Command::Soak { minutes, without_keys } => soak::run(minutes, !without_keys).await,
                }
            })?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
