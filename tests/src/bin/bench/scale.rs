//! A large store beside one a hundredth its size.

use std::{fs, io, os::unix::fs::MetadataExt, path::Path, time::Instant};

use recreo_games::GameKind;
use recreo_tests::Players;

use crate::{
    Plan, fill,
    report::{figure, heading, median, row},
    scene::{self, SIGNED_IN, Scene},
    usage::Usage,
    workloads::{ALONE, UNDER_LOAD},
};

const MATCHES_FOR_EACH_PLAYER: usize = 10;

pub async fn run(plan: &Plan, matches: usize) -> anyhow::Result<()> {
    let sizes = [(matches / 100).max(SIGNED_IN * MATCHES_FOR_EACH_PLAYER), matches];
    let labels = sizes.map(|size| format!("{size} matches"));
    let table = |title| heading(&[title, &labels[0], &labels[1], "ratio"]);
    let compare = |name, [small, large]: [f64; 2]| row(name, [small, large, large / small].map(figure));
    let mut scenes = [scene_of(sizes[0]).await?, scene_of(sizes[1]).await?];

    table("store");
    let mebibytes =
        |scene: &Scene| disk_bytes(&scene.server.data).map(|bytes| bytes as f64 / f64::from(1 << 20));
    compare("disk, MiB", [mebibytes(&scenes[0])?, mebibytes(&scenes[1])?]);
    compare(
        "disk for a Lingo match, bytes",
        [lingo_bytes(sizes[0] / 3).await?, lingo_bytes(sizes[1] / 3).await?],
    );

    table("one connection, p50 µs");
    // Reads come first, while both stores are as they were filled.
    for workload in
        ALONE.iter().rev().chain(UNDER_LOAD.iter().rev()).filter(|workload| plan.includes(workload.name))
    {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..plan.rounds {
            for (scene, times) in scenes.iter().zip(&mut times) {
                times.push(workload.measure(scene, 1, plan.duration() / 20).await?.p50_micros);
            }
        }
        compare(workload.name, times.map(median));
    }

    table("server");
    compare(
        "memory after all that, MiB",
        scenes.each_ref().map(|scene| Usage::of(scene.server.id()).mebibytes()),
    );
    let mut seconds = [0.0; 2];
    for (Scene { server, .. }, seconds) in scenes.iter_mut().zip(&mut seconds) {
        let started = Instant::now();
        server.kill_and_restart().await;
        server.anonymous().ready().await?;
        *seconds = started.elapsed().as_secs_f64();
    }
    compare("ready after `kill -9`, s", seconds);
    compare("memory then, MiB", scenes.each_ref().map(|scene| Usage::of(scene.server.id()).mebibytes()));
    Ok(())
}

async fn scene_of(matches: usize) -> anyhow::Result<Scene> {
    eprintln!("Playing {matches} matches…");
    Scene::filled_with(matches / MATCHES_FOR_EACH_PLAYER, matches).await
}

/// All that a store of Lingo matches and their players takes, for each match.
async fn lingo_bytes(matches: usize) -> anyhow::Result<f64> {
    let server = scene::server()?;
    fill::fill(&server.data, matches / MATCHES_FOR_EACH_PLAYER, matches, &[GameKind::Lingo]).await?;
    Ok(disk_bytes(&server.data)? as f64 / matches as f64)
}

/// The blocks that a folder takes.
pub fn disk_bytes(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        fs::read_dir(path)?.map(|entry| disk_bytes(&entry?.path())).sum()
    } else {
        Ok(metadata.blocks() * 512)
    }
}
