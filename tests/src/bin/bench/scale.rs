//! A large store beside one a hundredth its size.

use std::{
    fs, io,
    os::unix::fs::MetadataExt,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::ensure;
use futures_util::future::{LocalBoxFuture, try_join_all};
use nix::sys::signal::Signal;
use recreo_games::GameKind;
use recreo_tests::{Players, Process};
use strum::VariantArray;

use crate::{
    Plan, fill,
    report::{figure, heading, median, row},
    routes,
    scene::{self, SIGNED_IN, Scene},
    screens,
    stopwatch::Stopwatch,
    usage::Usage,
    workloads::{ALONE, UNDER_LOAD},
};

const MATCHES_FOR_EACH_PLAYER: usize = 10;

pub async fn run(plan: &Plan, matches: usize) -> anyhow::Result<()> {
    let sizes = [(matches / 100).max(SIGNED_IN * MATCHES_FOR_EACH_PLAYER), matches];
    let labels = sizes.map(|size| format!("{size} matches"));
    let table = |title| heading(&[title, &labels[0], &labels[1], "ratio"]);
    let compare = |name: &str, [small, large]: [f64; 2]| row(name, [small, large, large / small].map(figure));
    // The long fills come first, or the players' tokens would expire meanwhile.
    let lingo = [lingo_bytes(sizes[0] / 3).await?, lingo_bytes(sizes[1] / 3).await?];
    let mut scenes = [scene_of(sizes[1]).await?, scene_of(sizes[0]).await?];
    scenes.reverse();

    table("store");
    let mebibytes =
        |scene: &Scene| disk_bytes(&scene.server.data).map(|bytes| bytes as f64 / f64::from(1 << 20));
    compare("disk, MiB", [mebibytes(&scenes[0])?, mebibytes(&scenes[1])?]);
    compare("disk for a Lingo match, bytes", lingo);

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

    try_join_all(scenes.iter().map(Scene::add_history)).await?;
    type Tour = for<'a> fn(&'a Scene, &'a mut Stopwatch) -> LocalBoxFuture<'a, anyhow::Result<()>>;
    let tours: [(_, Tour); 4] = [
        ("the console, ms", |scene, watch| Box::pin(screens::console(scene, watch))),
        ("the terminal client, ms", |scene, watch| Box::pin(screens::terminal(scene, watch))),
        ("the browser client, ms", |scene, watch| Box::pin(screens::browser(scene, watch))),
        ("the other routes, ms", |scene, watch| Box::pin(routes::tour(scene, watch))),
    ];
    for (title, tour) in tours.into_iter().filter(|(title, _)| plan.includes(title)) {
        let mut watches = <[Stopwatch; 2]>::default();
        for _ in 0..3 * plan.rounds {
            for (scene, watch) in scenes.iter().zip(&mut watches) {
                tour(scene, watch).await?;
            }
        }
        table(title);
        let [small, large] = watches.map(Stopwatch::medians);
        small.zip(large).for_each(|((step, small), (_, large))| compare(&step, [small, large]));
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

    let [Scene { server: mut small, .. }, Scene { server: mut large, .. }] = scenes;
    for server in [&mut small, &mut large] {
        server.stop(Signal::SIGTERM);
    }
    // The smallest store fills no buffer, so this one shows whether memory goes on growing.
    let (middle, tenth) = (scene::server()?, matches / 10);
    fill::fill(&middle.data, tenth / MATCHES_FOR_EACH_PLAYER, tenth, GameKind::VARIANTS).await?;
    heading(&["maintenance", &labels[0], &format!("{tenth} matches"), &labels[1]]);
    for (job, has_file) in [("backup", true), ("verify", false), ("rebuild", false), ("restore", true)] {
        let run = |server: &Process| {
            let mut command = server.command();
            if job == "restore" {
                fs::remove_dir_all(&server.data)?;
            }
            command.arg(job).args(has_file.then(|| server.data.with_extension("backup")));
            seconds_and_mebibytes(&mut command)
        };
        let runs = [run(&small)?, run(&middle)?, run(&large)?];
        row(&format!("`{job}`, s"), runs.map(|(seconds, _)| figure(seconds)));
        row(&format!("`{job}`, most MiB"), runs.map(|(_, most)| figure(most)));
    }
    Ok(())
}

fn seconds_and_mebibytes(command: &mut Command) -> anyhow::Result<(f64, f64)> {
    let (started, mut most) = (Instant::now(), 0.0);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    while child.try_wait()?.is_none() {
        most = Usage::of(child.id()).mebibytes().max(most);
        thread::sleep(Duration::from_millis(10));
    }
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok((started.elapsed().as_secs_f64(), most))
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
