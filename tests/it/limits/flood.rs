//! A measurement, so it runs on demand and on a quiet machine. docs/limits.md has its figures.

use std::{cell::Cell, time::Duration};

use futures_util::future::join_all;
use recreo_games::duel::{Duel, Setup};
use recreo_tests::Players;
use serde_json::json;
use tokio::time::sleep;

use super::Proxy;

const CLIENTS: usize = 500;
const HALF: Duration = Duration::from_secs(10);
const METRICS_TOKEN: &str = "the-scraper's-own-token";

/// The number that follows `name`.
fn figure(text: &str, name: &str) -> f64 {
    let rest = text.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

#[tokio::test]
#[ignore = "timed"]
async fn a_flood_of_sign_ins_leaves_a_live_duel_on_time_and_memory_flat() {
    let mut server = crate::program();
    let settings = [
        ("RECREO_RATE_LIMIT", "500"),
        ("RECREO_TRUSTED_PROXY", "127.0.0.1"),
        ("RECREO_METRICS_TOKEN", METRICS_TOKEN),
    ];
    server.environment.extend(settings.map(|(name, value)| (name, value.to_owned())));
    server.start().await;
    let setup: Setup = serde_json::from_value(
        json!({"hp": 800, "enemies": [{"difficulty": "easy", "attack_interval_ms": 5000}]}),
    )
    .unwrap();
    let duel = server.anonymous().create::<Duel>(&setup).await.unwrap();
    let mut live = server.anonymous().player_of(&duel).live::<Duel>(duel.id).await.unwrap();

    let (proxy, hashed, shed) = (Proxy::to(&server.url), Cell::new(0), Cell::new(0));
    let flood = join_all((0..CLIENTS).map(async |client| {
        sleep(Duration::from_millis(2 * client as u64)).await;
        for attempt in 0.. {
            let (from, name) = (format!("2001:db8:{client:x}::1"), format!("name{client}-{attempt}"));
            if proxy.login(&from, &name, "a-long-guess").await.status() == 503 {
                shed.update(|count| count + 1);
                sleep(Duration::from_secs(1)).await;
            } else {
                hashed.update(|count| count + 1);
            }
        }
    }));
    let peak_mib_after = async |wait| {
        sleep(wait).await;
        figure(&std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap(), "VmHWM:") / 1024.0
    };
    let (halfway, at_the_end) = tokio::select! {
        peaks = async { (peak_mib_after(HALF).await, peak_mib_after(HALF).await) } => peaks,
        _ = flood => unreachable!(),
        () = async { while live.next().await.unwrap().is_some() {} } => panic!("the socket closed"),
    };

    let metrics = proxy.0.get(format!("{}/metrics", server.url)).bearer_auth(METRICS_TOKEN).send();
    let metrics = metrics.await.unwrap().text().await.unwrap();
    let ticks = figure(&metrics, "recreo_tick_lateness_seconds_count");
    let on_time = figure(&metrics, r#"recreo_tick_lateness_seconds_bucket{le="0.025"}"#);
    println!("{} hashed, {} shed; {on_time} of {ticks} ticks within 25 ms", hashed.get(), shed.get());
    println!("peak memory {halfway:.0} MiB halfway, {at_the_end:.0} MiB at the end");
    assert!(shed.get() > 0 && ticks >= 390.0 && on_time >= 0.99 * ticks && at_the_end <= 1.2 * halfway);
}
