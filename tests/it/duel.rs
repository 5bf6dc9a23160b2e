//! The duel on the stepped clock, over REST.

use std::time::Duration;

use recreo_games::{
    Verdict,
    duel::{
        Action, Clock, Command, Duel, Ending, Notice, Setup, StepTicks,
        sparring::{Player, Style},
    },
};
use recreo_openapi::{Client, MatchOf, ReplayQuery};
use recreo_tests::{Players, TestServer, call, refusal};
use serde_json::json;

pub fn setup(fields: serde_json::Value) -> Setup {
    serde_json::from_value(fields).unwrap()
}

/// Plays a tick at a time, until the duel is over or has run for `ticks`.
async fn spar(client: &Client, setup: &Setup, ticks: u32) -> MatchOf<Duel> {
    let (mut duel, mut player) = (client.create::<Duel>(setup).await.unwrap(), Player::new(Style::Quick, 0));
    while duel.status.is_open() && duel.state.tick < ticks {
        let step = Command::Step { ticks: StepTicks::MIN, actions: player.act(&duel.state) };
        duel = client.command::<Duel>(duel.id, &step).await.unwrap();
    }
    duel
}

fn one_easy_enemy() -> Setup {
    setup(json!({"clock": "stepped", "seed": 7, "enemies": [{"difficulty": "easy", "hp": 100}]}))
}

#[tokio::test]
async fn a_solo_duel_is_won_over_rest_and_its_seed_repeats_it() {
    let mut server = crate::program();
    server.start().await;
    let [ana] = server.players(["ana"]).await;
    let (won, again) = (spar(&ana, &one_easy_enemy(), 1200).await, spar(&ana, &one_easy_enemy(), 1200).await);
    assert_eq!((won.results[0], won.state.result.unwrap().ending), (Verdict::Won, Ending::Cleared));
    assert!(won.state.points.unwrap() > 0);

    let frames = async |id| ana.replay::<Duel>(id, ReplayQuery::default()).await.unwrap().frames;
    let played = frames(won.id).await;
    assert_eq!((played.len(), &played), (won.state.tick as usize + 1, &frames(again.id).await));
    let events = Vec::from_iter(played.iter().flat_map(|frame| &frame.events));
    assert_eq!(events.iter().filter(|event| matches!(event, Notice::Hit { fighter: 0, .. })).count(), 2);
    assert!(events.contains(&&Notice::Died { fighter: 1 }));
}

#[tokio::test]
async fn points_the_score_sheet_and_progress_are_their_owners_alone() {
    let server = TestServer::start().await;
    let (admin, [ana, bea]) = (server.admin().await, server.players(["ana", "bea"]).await);
    let id = spar(&ana, &one_easy_enemy(), 1200).await.id;
    let link = ana.share::<Duel>(id).await.unwrap().token;
    let shows_points = async |caller, path: &str| {
        let reply = call(caller, &format!("GET /v1/{path}"), "").await;
        assert_eq!(reply.status, 200, "{path}");
        reply.text.contains("points")
    };

    for path in
        [format!("duel/matches/{id}"), format!("duel/matches/{id}/replay"), "me/duel/sessions".to_owned()]
    {
        assert!(shows_points(&ana, &path).await && !shows_points(&admin, &path).await, "{path}");
    }
    assert!(!shows_points(&ana, &format!("duel/shared/{link}")).await);
    assert!(!shows_points(&bea, "me/duel/sessions").await && !shows_points(&admin, "matches").await);
    assert_eq!(bea.profile("ana").await.unwrap().lingo.points, 0);
    assert_eq!(refusal(bea.replay::<Duel>(id, ReplayQuery::default()).await).code, "match_not_found");
}

#[tokio::test]
async fn duels_half_an_hour_apart_are_separate_sessions_and_stepped_ones_are_no_progress() {
    let server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    for minutes in [0, 29, 30, 30, 1, 1] {
        server.wait(Duration::from_mins(minutes));
        ana.leave::<Duel>(spar(&ana, &one_easy_enemy(), 1).await.id).await.unwrap();
    }
    let sessions = crate::lists::all(async |page| ana.duel_sessions(page).await).await;
    assert_eq!(Vec::from_iter(sessions.iter().map(|session| session.duels.len())), [3, 1, 2]);
    assert_eq!(ana.duel_progress().await.unwrap().totals.duels, 0);
}

/// A record for every tick is the worst case: the live clock stores one for every ten.
#[tokio::test]
async fn a_minute_of_a_solo_duel_is_stored_in_under_20_kb() {
    let mut server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    let before = server.stored_bytes().await;
    let enemies = ["melee", "mage", "hybrid"].map(|kind| json!({"kind": kind, "hp": 800}));
    let duel =
        spar(&ana, &setup(json!({"clock": "stepped", "seed": 1, "hp": 800, "enemies": enemies})), 1200).await;
    assert_eq!(ana.leave::<Duel>(duel.id).await.unwrap().state.tick, 1200);

    let stored = server.stored_bytes().await - before;
    println!("{stored} bytes");
    assert!(stored < 20_000, "{stored} bytes");
}

#[tokio::test]
async fn each_clock_takes_its_own_command_and_live_input_takes_no_conditions() {
    let server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    let create = async |clock| ana.create::<Duel>(&Setup { clock, ..Setup::default() }).await.unwrap().id;
    let (live, stepped) = (create(Clock::Live).await, create(Clock::Stepped).await);
    let act = Command::Act { actions: vec![Action::CHARGE] };
    let step = Command::Step { ticks: StepTicks::MIN, actions: Vec::new() };
    for (caller, id, command, code) in [
        (ana.clone(), stepped, &act, "clock_is_stepped"),
        (ana.clone(), live, &step, "clock_is_live"),
        (ana.clone(), live, &act, "duel_paused"),
        (ana.with_idempotency_key("once"), live, &act, "input_takes_no_conditions"),
        (ana.if_version(1), live, &act, "input_takes_no_conditions"),
    ] {
        assert_eq!(refusal(caller.command::<Duel>(id, command).await).code, code);
    }
}
