//! The workloads beside the yardstick.

use std::time::{Duration, Instant};

use itertools::Itertools;
use nix::sys::signal::Signal;
use recreo_tests::Players;

use crate::{
    Plan, duels,
    load::{self, CONNECTIONS, Measurement},
    report::{figure, heading, median, medians, percent, row},
    scene::{self, SIGNED_IN, Scene},
    usage::Usage,
    workloads::{ALONE, UNDER_LOAD, Workload},
    yardstick::{Yardstick, write_and_sync_micros},
};

const MATCHES: usize = 10 * SIGNED_IN;

impl Workload {
    pub async fn measure(
        &self,
        scene: &Scene,
        connections: usize,
        duration: Duration,
    ) -> anyhow::Result<Measurement> {
        load::measure(scene.target()?, connections, duration, async |visitor| {
            (self.script)(scene, visitor).await
        })
        .await
    }
}

pub async fn run(plan: &Plan) -> anyhow::Result<()> {
    let yardstick = Yardstick::start()?;
    if plan.includes("idle") {
        idle().await?;
    }
    under_load(plan, &yardstick).await?;
    alone(plan).await?;
    if plan.includes("live duels") {
        live(plan, &yardstick).await?;
    }
    Ok(())
}

async fn idle() -> anyhow::Result<()> {
    const WATCHED: Duration = Duration::from_secs(5);
    let mut server = scene::server()?;
    heading(&["idle server", "ready, ms", "MiB", "CPU, ms in 5 s"]);
    for name in ["first start", "later start"] {
        let started = Instant::now();
        server.start().await;
        server.anonymous().ready().await?;
        let (ready, before) = (started.elapsed(), Usage::once_idle(server.id()).await);
        tokio::time::sleep(WATCHED).await;
        let after = Usage::of(server.id());
        row(
            name,
            [ready.as_secs_f64() * 1e3, after.mebibytes(), (after.cpu - before.cpu).as_secs_f64() * 1e3]
                .map(figure),
        );
        server.stop(Signal::SIGTERM);
    }
    Ok(())
}

/// Each measurement follows one of the yardstick, and is compared with that one.
async fn under_load(plan: &Plan, yardstick: &Yardstick) -> anyhow::Result<()> {
    let chosen = UNDER_LOAD.iter().filter(|workload| plan.includes(workload.name)).collect_vec();
    if chosen.is_empty() {
        return Ok(());
    }
    let scene = Scene::filled_with(SIGNED_IN, MATCHES).await?;
    let mut results = vec![Vec::new(); chosen.len()];
    for _ in 0..plan.rounds {
        for (workload, results) in chosen.iter().zip(&mut results) {
            let bare = yardstick.measure(plan.duration() / 2).await?;
            results.push((workload.measure(&scene, CONNECTIONS, plan.duration()).await?, bare));
        }
    }

    let columns =
        ["requests/s", "of yardstick", "p50 ms", "p99 ms", "server CPU µs", "generator CPU µs", "server MiB"];
    heading(&[&["64 connections"][..], &columns].concat());
    let bare = results.iter().flatten().map(|&(_, bare)| (bare, bare)).collect_vec();
    for (name, results) in ["yardstick"]
        .into_iter()
        .chain(chosen.iter().map(|workload| workload.name))
        .zip([&bare].into_iter().chain(&results))
    {
        let of = |part: fn(&Measurement) -> f64| figure(median(results.iter().map(|(own, _)| part(own))));
        row(
            name,
            [
                of(|own| own.per_second),
                percent(median(results.iter().map(|(own, bare)| own.per_second / bare.per_second))),
                of(|own| own.p50_micros / 1e3),
                of(|own| own.p99_micros / 1e3),
                of(|own| own.server_cpu_micros),
                of(|own| own.generator_cpu_micros),
                of(|own| own.server_mebibytes),
            ],
        );
    }
    Ok(())
}

async fn alone(plan: &Plan) -> anyhow::Result<()> {
    let all = UNDER_LOAD.iter().chain(ALONE);
    let chosen = all.filter(|workload| plan.includes(&format!("alone: {}", workload.name))).collect_vec();
    if chosen.is_empty() {
        return Ok(());
    }
    let scene = Scene::filled_with(SIGNED_IN, MATCHES).await?;
    heading(&["one connection", "p50 µs", "p99 µs", "p50 in bare syncs"]);
    let mut syncs = Vec::new();
    for workload in chosen {
        let mut rounds = Vec::new();
        for _ in 0..plan.rounds {
            let sync = *syncs.push_mut(write_and_sync_micros()?);
            let own = workload.measure(&scene, 1, plan.duration() / 8).await?;
            rounds.push(vec![own.p50_micros, own.p99_micros, own.p50_micros / sync]);
        }
        row(workload.name, medians(&rounds));
    }
    row("bare write and `fdatasync`", [figure(median(syncs)), String::new(), figure(1.0)]);
    Ok(())
}

async fn live(plan: &Plan, yardstick: &Yardstick) -> anyhow::Result<()> {
    heading(&[
        "live duels",
        "lateness p50 ms",
        "p99 ms",
        "action to frame p50 ms",
        "p99 ms",
        "CPU a tick, µs",
        "in yardstick requests",
        "generator CPU µs",
        "KiB each",
    ]);
    let mut results = vec![Vec::new(); plan.duels.len()];
    for _ in 0..plan.rounds {
        for (&count, rounds) in plan.duels.iter().zip(&mut results) {
            let scene = Scene::filled_with(SIGNED_IN, 0).await?;
            let bare = yardstick.measure(plan.duration()).await?;
            let held = duels::hold(&scene, count).await?;
            let times = [&held.lateness, &held.action_delay].into_iter().cartesian_product([0.5, 0.99]);
            let times = times.map(|(micros, quantile)| micros.value_at_quantile(quantile) as f64 / 1e3);
            let cpu = held.server_cpu_micros;
            let costs = [cpu, cpu / bare.server_cpu_micros, held.generator_cpu_micros, held.kibibytes_each];
            rounds.push(times.chain(costs).collect());
        }
    }
    plan.duels.iter().zip(results).for_each(|(count, rounds)| row(&count.to_string(), medians(&rounds)));
    Ok(())
}
