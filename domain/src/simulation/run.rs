//! One run: several lives of a server, each ended by a crash, and then a reckoning.

use std::{sync::Arc, time::Duration};

use futures_util::future::try_join_all;
use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use recreo_games::{GameKind, Status, Verdict as Ending};
use tokio::time::{sleep, timeout};

use super::{
    Flaw, Verdict,
    client::{AnyClient, Client},
    faulty::Faulty,
    in_virtual_time,
    models::{Frames, Guesses, Ticks, Track},
    past::{self, DAWN, NAMES},
};
use crate::{
    Paging, Recreo, World,
    maintenance::verify,
    matches::{Filter, Summary},
    store::memory::{Image, MemoryStore},
};

const LIVES: usize = 8;

/// The store at the end of the run, if every promise held.
pub fn simulate(seed: u64, flaw: Option<Flaw>) -> Verdict<Image> {
    let rng = &mut StdRng::seed_from_u64(seed);
    let kinds =
        [Client::<Guesses>::boxed, Client::<Track>::boxed, Client::<Ticks>::boxed, Client::<Frames>::boxed];
    let mut clients: Vec<_> = kinds.repeat(2).into_iter().map(|client| client(rng, flaw)).collect();
    let mut disk = past::image();
    for _ in 0..LIVES {
        disk = in_virtual_time(live(disk, &mut clients, rng, flaw))?;
    }
    in_virtual_time(reckon(disk, &mut clients))
}

/// What is on the disk at the crash. The runtime goes with it, and with that every task.
async fn live(
    disk: Image,
    clients: &mut [Box<dyn AnyClient>],
    rng: &mut StdRng,
    flaw: Option<Flaw>,
) -> Verdict<Image> {
    let disk = MemoryStore::holding(disk);
    let store = Arc::new(Faulty::new(disk.clone(), rng.random(), rng.random_range(0.0..0.08), flaw));
    let world =
        Arc::new(World::simulated(rng.random(), DAWN + Duration::from_secs(rng.random_range(0..3600))));
    let recreo = loop {
        if let Ok(recreo) = Recreo::open(store.clone(), world.clone()).await {
            break recreo;
        }
    };

    let (span, mut unsynced) = (Duration::from_millis(rng.random_range(1..15_000)), disk.image());
    let clock = async {
        loop {
            sleep(Duration::from_millis(500)).await;
            // Back or forward, and within the day for which a receipt is kept.
            let jump = rng.random_bool(0.03).then(|| DAWN + Duration::from_secs(rng.random_range(0..7200)));
            world.travel_to(jump.unwrap_or(world.now() + Duration::from_millis(500)));
            _ = recreo.fire_alarms().await;
            if flaw == Some(Flaw::SyncsLate) {
                unsynced = disk.image();
            }
        }
    };
    let play = try_join_all(clients.iter_mut().map(|client| client.play(&recreo)));
    tokio::select! {
        biased;
        outcome = timeout(span, play) => { outcome.ok().transpose()?; }
        () = clock => {}
    }
    Ok(if flaw == Some(Flaw::SyncsLate) { unsynced } else { disk.image() })
}

/// With no more faults: the store has the clients' matches and no others, and the figures that follow.
async fn reckon(disk: Image, clients: &mut [Box<dyn AnyClient>]) -> Verdict<Image> {
    let disk = MemoryStore::holding(disk);
    let recreo = past::open(disk.clone()).await.unwrap();
    let played = try_join_all(clients.iter_mut().map(|client| client.settle(&recreo))).await?.concat();

    let admin = past::member(&recreo, crate::accounts::FIRST_ADMINISTRATOR);
    let listed = recreo.list_matches(&admin, &Filter::default(), &Paging::first(10_000)).await.unwrap().items;
    let listed = listed.into_iter().map(|described| described.summary);
    if !listed.eq(played.iter().cloned().sorted_by_key(|summary| summary.id).rev()) {
        return Err("the matches listed are not those that were acknowledged".into());
    }
    NAMES.iter().try_for_each(|name| check_tally(&recreo, name, &played))?;

    let findings = verify(&*disk, &MemoryStore::default(), recreo.world(), &|_, _| {}).await;
    match findings.map_err(|error| error.to_string())? {
        findings if findings.faults > 0 => Err(format!("{findings:?}")),
        _ => Ok(disk.image()),
    }
}

fn check_tally(recreo: &Recreo, name: &str, played: &[Summary]) -> Verdict {
    let player = past::member(recreo, name).id();
    let finished =
        played.iter().filter(|summary| (summary.game, summary.status) == (GameKind::Lingo, Status::Finished));
    let endings: Vec<_> =
        finished.filter_map(|summary| Some(summary.verdicts[summary.seat_of(player)?])).collect();
    let expected = [Ending::Won, Ending::Drawn, Ending::Lost]
        .map(|ending| endings.iter().filter(|&&other| other == ending).count() as u32);
    match recreo.standings.lingo(player) {
        (tally, _) if [tally.won, tally.drawn, tally.lost] == expected => Ok(()),
        (tally, _) => Err(format!("{name} won, drew and lost {expected:?}, and has {tally:?}")),
    }
}
