//! One node on PostgreSQL, beside `pgbench` making one single-row insert a transaction.

use std::{process::Command, sync::Arc, time::Duration};

use anyhow::Context;
use itertools::Itertools;
use recreo_domain::{
    World,
    maintenance::{Backup, BackupReader, restore},
    store::{PostgresStore, ScratchSchema, SledStore},
};
use recreo_games::GameKind;
use strum::VariantArray;

use crate::{
    Plan, duels, failover, fill,
    load::CONNECTIONS,
    program::output_of,
    report::{figure, heading, medians, row},
    scene::{self, SIGNED_IN, Scene},
    usage::Usage,
    workloads::{UNDER_LOAD, Workload},
};

const COMMANDS: [&str; 4] =
    ["Lingo guess", "Lingo guess with a key", "race edit, track of 10", "create a match"];
const READS: [&str; 2] = ["read a match in play", "ranking by wins"];
/// The connections that a node has open when it serves lists too.
const MOST_OF_A_NODE: usize = 6;
const DUELS: usize = 1000;

struct Bench {
    scene: Scene,
    database: Arc<ScratchSchema>,
}

pub async fn run(plan: &Plan, server: &str) -> anyhow::Result<()> {
    let bench = Bench::on(server).await?;
    println!("PostgreSQL {}", bench.ask("SHOW server_version")?);
    for (clients, names) in
        [(CONNECTIONS, [&COMMANDS[..], &READS].concat()), (4 * CONNECTIONS, COMMANDS.into())]
    {
        let costs = [&format!("{clients} clients"), "requests/s", "p99 ms", "node CPU µs", "database CPU µs"];
        heading(&[&costs[..], &["connections in use", "times pgbench with as many", "with 6"]].concat());
        for workload in UNDER_LOAD
            .iter()
            .filter(|workload| names.contains(&workload.name) && plan.includes(workload.name))
        {
            let mut rounds = Vec::new();
            for _ in 0..plan.rounds {
                rounds.push(bench.round(workload, clients, plan.duration()).await?);
            }
            row(workload.name, medians(&rounds).pad_using(7, |_| String::new()));
        }
    }

    if plan.includes("live duels") {
        heading(&["live duels", "lateness p99 ms", "node CPU µs a tick", "database CPU µs a tick"]);
        let (held, share) = bench.sharing_cpu(duels::hold(&bench.scene, DUELS)).await?;
        let lateness = held.lateness.value_at_quantile(0.99) as f64 / 1e3;
        row(
            &DUELS.to_string(),
            [lateness, held.server_cpu_micros, held.server_cpu_micros * share].map(figure),
        );
    }
    drop(bench);
    if plan.includes("failover") { failover::run(server).await } else { Ok(()) }
}

impl Bench {
    /// The data comes the way that an operator's does: in a backup from sled.
    async fn on(server: &str) -> anyhow::Result<Self> {
        let (mut node, database, world) =
            (scene::server()?, Arc::new(ScratchSchema::on(server)), World::real());
        fill::fill(&node.data, SIGNED_IN, 10 * SIGNED_IN, GameKind::VARIANTS).await?;
        let (mut backup, mut file) =
            (Backup::of(&SledStore::open(&node.data)?, world.now()).await?, Vec::new());
        while let Some(piece) = backup.next().await? {
            file.extend(piece);
        }
        restore(&PostgresStore::open(&database.url).await?, &world, BackupReader::open(file.as_slice())?)
            .await?;
        database.run("CREATE TABLE yardstick (id bigserial PRIMARY KEY, bytes bytea)")?;

        node.database = Some(database.clone());
        node.start().await;
        Ok(Self { scene: Scene::on(node).await?, database })
    }

    /// What the work gives, and the database's CPU time for each unit of the node's meanwhile.
    async fn sharing_cpu<T>(
        &self,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<(T, f64)> {
        let processes: Vec<u32> =
            self.ask("SELECT pid FROM pg_stat_activity")?.lines().map(str::parse).try_collect()?;
        let used = || {
            processes
                .iter()
                .copied()
                .chain([self.scene.server.id()])
                .map(|id| Usage::of(id).cpu)
                .collect_vec()
        };
        let (before, outcome) = (used(), work.await?);
        let mut spent =
            used().into_iter().zip(before).map(|(after, before)| after.saturating_sub(before).as_secs_f64());
        let node = spent.next_back().unwrap_or(f64::NAN);
        Ok((outcome, spent.sum::<f64>() / node))
    }

    async fn round(
        &self,
        workload: &Workload,
        clients: usize,
        duration: Duration,
    ) -> anyhow::Result<Vec<f64>> {
        let began = self.ask("SELECT now()")?;
        let (own, share) = self.sharing_cpu(workload.measure(&self.scene, clients, duration)).await?;
        // Not the one that prunes the feed, with one statement in ten seconds.
        let in_use = format!(
            "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'recreo' AND query_start > '{began}'
             AND query NOT LIKE '%DELETE FROM recreo_feed%'"
        );
        let in_use: usize = self.ask(&in_use)?.parse()?;
        let mut figures = vec![own.per_second, own.p99_micros / 1e3, own.server_cpu_micros];
        figures.extend([own.server_cpu_micros * share, in_use as f64]);
        for connections in [in_use, MOST_OF_A_NODE].into_iter().filter(|_| COMMANDS.contains(&workload.name))
        {
            figures.push(own.per_second / self.pgbench(connections, duration)?);
        }
        Ok(figures)
    }

    /// Transactions a second, with a prepared statement and a row the size of a move.
    fn pgbench(&self, connections: usize, duration: Duration) -> anyhow::Result<f64> {
        let script = tempfile::NamedTempFile::new()?;
        std::fs::write(&script, format!("INSERT INTO yardstick (bytes) VALUES ('{}')", "x".repeat(170)))?;
        let mut command = Command::new("pgbench");
        command.args(["--no-vacuum", "--protocol=prepared", "--jobs=2", &format!("--client={connections}")]);
        command.arg(format!("--time={}", duration.as_secs().max(1))).arg("--file").arg(script.path());
        let report = output_of(command.arg(&self.database.url))?;
        let rate =
            report.lines().find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok());
        rate.context("pgbench gave no rate")
    }

    fn ask(&self, query: &str) -> anyhow::Result<String> {
        output_of(Command::new("psql").args(["-XAt", "--command", query, &self.database.url]))
    }
}
