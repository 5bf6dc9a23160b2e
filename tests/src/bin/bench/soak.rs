//! Full load with no pause, reported minute by minute.

use std::time::Duration;

use crate::{
    load::{self, CONNECTIONS},
    report::{figure, heading, percent, row},
    scale::disk_bytes,
    scene::{SIGNED_IN, Scene},
    workloads::UNDER_LOAD,
    yardstick::Yardstick,
};

/// The visitors share these out: guesses with and without keys, and reads of matches and profiles.
const MIX: [usize; 4] = [0, 1, 4, 5];
const MIX_WITHOUT_KEYS: [usize; 4] = [0, 0, 4, 5];

pub async fn run(minutes: u32, has_keys: bool) -> anyhow::Result<()> {
    let mix = if has_keys { MIX } else { MIX_WITHOUT_KEYS };
    let (scene, yardstick) = (Scene::filled_with(SIGNED_IN, 10 * SIGNED_IN).await?, Yardstick::start()?);
    heading(&["minute", "requests/s", "of yardstick", "p99 ms", "server MiB", "disk MiB"]);
    for minute in 1..=minutes {
        let result = load::measure(scene.target()?, CONNECTIONS, Duration::from_secs(60), async |visitor| {
            (UNDER_LOAD[mix[visitor.number % mix.len()]].script)(&scene, visitor).await
        });
        let result = result.await?;
        let bare = yardstick.measure(Duration::from_secs(3)).await?;
        let disk = disk_bytes(&scene.server.data)? as f64 / f64::from(1 << 20);
        let costs = [result.p99_micros / 1e3, result.server_mebibytes, disk].map(figure);
        row(
            &minute.to_string(),
            [figure(result.per_second), percent(result.per_second / bare.per_second)]
                .into_iter()
                .chain(costs),
        );
    }
    Ok(())
}
