//! How long things take to get from one node to another.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Context;
use nix::sys::signal::Signal;
use recreo_domain::store::ScratchSchema;
use recreo_games::duel::{Clock, Duel};
use recreo_openapi::{Client, Live, UserChange};
use recreo_tests::{Players, Process};

use crate::{
    fill::lasting_duel,
    report::{figure, heading, row},
    scene::{self, until_frame},
};

pub async fn run(server: &str) -> anyhow::Result<()> {
    let database = Arc::new(ScratchSchema::on(server));
    let (mut failing, mut other) = (scene::server()?, scene::server()?);
    (failing.database, other.database) = (Some(database.clone()), Some(database));
    other.start().await;
    let [player] = other.players(["ana"]).await;

    heading(&["a duel's node is", "countdown on another node, ms", "fight goes on, ms"]);
    for (fate, signal) in
        [("stopped", Signal::SIGTERM), ("killed", Signal::SIGKILL), ("frozen", Signal::SIGSTOP)]
    {
        failing.start().await;
        let mut socket = relayed_duel(&failing, &player).await?;
        let since = Instant::now();
        failing.signal(signal);
        until_frame(&mut socket, true).await?;
        let countdown = since.elapsed();
        until_frame(&mut socket, false).await?;
        row(fate, [countdown, since.elapsed()].map(millis));
        failing.stop(Signal::SIGKILL);
    }

    failing.start().await;
    let (mut socket, admin) = (relayed_duel(&failing, &player).await?, failing.admin().await);
    let since = Instant::now();
    admin.change_user("ana", &UserChange { suspended: Some(true), ..UserChange::default() }).await?;
    while socket.next().await?.is_some() {}
    println!("\nFrom a suspension to the close of a socket on another node: {} ms", millis(since.elapsed()));
    Ok(())
}

/// The player's socket, on their own node, to a duel that is under way on `owner`.
async fn relayed_duel(owner: &Process, player: &Client) -> anyhow::Result<Live<Duel>> {
    let id = player.create::<Duel>(&lasting_duel(Clock::Live)).await?.id;
    let token = player.token().await.context("the player is signed in")?;
    let mut first = owner.anonymous().with_token(&token).live::<Duel>(id).await?;
    first.next().await?;
    let mut relayed = player.live::<Duel>(id).await?;
    until_frame(&mut relayed, false).await?;
    Ok(relayed)
}

fn millis(duration: Duration) -> String {
    figure(duration.as_secs_f64() * 1e3)
}
