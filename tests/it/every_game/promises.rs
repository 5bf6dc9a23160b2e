//! What the runtime promises of every game's matches.

use std::{collections::BTreeMap, time::Duration};

use itertools::Itertools;
use recreo_domain::{maintenance, store::Commit};
use recreo_games::{Game, RealTime, Status};
use recreo_openapi::{MatchFilter, PageQuery, ReplayQuery};
use recreo_tests::{Players, Raw, TestServer, call, eventually, next_match, next_problem, refusal, request};
use uuid::Uuid;

use super::play::{Club, MOVES, opening, setups};
use crate::document::{document, examples};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub async fn the_documented_examples_work_as_they_stand<G: Game>() {
    let club = Club::open(1).await;
    let create = format!("POST /v1/{}/matches", G::KIND);
    let (setups, commands) = (examples(&create), examples(&format!("{create}/{{id}}/commands")));
    for setup in &setups {
        assert_eq!(call(&club.ana, &create, setup).await.status, 201, "{setup}");
    }

    // Input needs a running live match, which a game that has any tests by itself.
    let created = call(&club.ana.anonymous(), &create, &setups[0]).await.json();
    let guest = club.ana.with_token(created["guest_token"].as_str().unwrap());
    let send = format!("{create}/{}/commands", created["id"].as_str().unwrap());
    for command in commands.iter().filter(|text| !G::Clock::is_input(&serde_json::from_str(text).unwrap())) {
        let reply = call(&guest, &send, command).await;
        assert_eq!(reply.status, 200, "{command}: {}", reply.text);
    }

    let schema = &document()["components"]["schemas"][&*<G::Command as utoipa::ToSchema>::name()];
    for variant in schema["oneOf"].as_array().unwrap() {
        let tag = format!(r#""type":{}"#, variant["properties"]["type"]["enum"][0]);
        assert!(commands.iter().any(|command| command.contains(&tag)), "no example has {tag}");
    }
}

pub async fn any_frame_of_a_replay_is_what_the_player_saw_then<G: Game>() {
    let mut club = Club::open(2).await;
    let one = |step| ReplayQuery { from: Some(step), limit: Some(1) };
    let mut played = Vec::new();
    for setup in setups::<G>() {
        let seated = club.seat::<G>(&setup).await;
        let mut seen = BTreeMap::new();
        for turn in 0..=MOVES {
            let view = if turn < MOVES { seated.view::<G>().await } else { seated.finish::<G>().await };
            let frames = seated.players[0].replay::<G>(seated.id, one(0)).await.unwrap().total;
            seen.insert(frames - 1, view.state);
            let (player, command) = club.any_move::<G>(&seated);
            _ = player.command::<G>(seated.id, &command).await;
        }
        played.push((seated, seen));
    }
    assert!(played[0].1.len() > 5, "too few commands were accepted to prove anything");

    club.server.restart().await;
    for (seated, seen) in played {
        let replay = async |query| seated.players[0].replay::<G>(seated.id, query).await.unwrap();
        let whole = replay(ReplayQuery::default()).await;
        assert_eq!((whole.frames.len() as u64, whole.next), (whole.total, None));
        assert_eq!(whole.frames.last().unwrap().state, seated.view::<G>().await.state);
        for (step, view) in seen {
            let page = replay(one(step)).await;
            assert_eq!((page.frames[0].step, &page.frames[0].state), (step, &view));
            assert_eq!(page.frames[0], whole.frames[step as usize]);
            assert_eq!(page.next, Some(step + 1).filter(|&next| next < whole.total));
        }
        assert_eq!(replay(one(u64::MAX)).await.frames, []);
    }
}

pub async fn a_refused_command_changes_nothing<G: Game>() {
    let mut club = Club::open(3).await;
    let mut codes = Vec::new();
    for setup in setups::<G>() {
        let seated = club.seat::<G>(&setup).await;
        for _ in 0..MOVES {
            let (player, command) = club.any_move::<G>(&seated);
            let before = club.admin.view::<G>(seated.id).await.unwrap();
            match player.command::<G>(seated.id, &command).await {
                Ok(reply) => assert_eq!(reply.version, before.version + 1),
                refused => {
                    codes.push(refusal(refused).code);
                    assert_eq!(club.admin.view::<G>(seated.id).await.unwrap(), before);
                }
            }
        }
        let finished = seated.finish::<G>().await;
        assert_eq!(
            refusal(seated.players[0].command::<G>(seated.id, &opening::<G>().1).await).code,
            "match_over"
        );
        assert_eq!(seated.view::<G>().await, finished);
    }
    assert!(codes.iter().any(|code| code != "match_over"), "the game's own rules refused nothing");
}

pub async fn rebuilt_read_models_equal_the_live_ones<G: Game>() {
    let mut club = Club::open(4).await;
    for (setup, ending) in
        setups::<G>().iter().cartesian_product(["unplayed", "open", "cancelled", "finished"])
    {
        if ending == "unplayed" {
            club.ana.create::<G>(setup).await.unwrap();
            continue;
        }
        let seated = club.seat::<G>(setup).await;
        for _ in 0..MOVES {
            let (player, command) = club.any_move::<G>(&seated);
            _ = player.command::<G>(seated.id, &command).await;
        }
        club.server.wait(Duration::from_secs(1));
        if ending == "cancelled" {
            _ = club.admin.cancel_match(G::KIND, seated.id).await;
        } else if ending == "finished" {
            seated.finish::<G>().await;
            seated.players[0].share::<G>(seated.id).await.unwrap();
        }
    }
    let live = club.server.contents().await;

    // The last key is a read model's. Without it, a rebuild that did nothing could not pass.
    let (data, mut damage) = (club.server.data().await, Commit::default());
    damage.delete(live.last().unwrap().0);
    data.store().commit(damage).await.unwrap();
    maintenance::rebuild(data.store(), data.world(), &|_, _| {}).await.unwrap();
    drop(data);
    assert!(club.server.contents().await == live);
}

pub async fn a_retry_applies_once_for_a_day_and_across_a_restart<G: Game>() {
    let mut server = TestServer::start().await;
    let (setup, command) = opening::<G>();
    let guessable = server.anonymous().with_idempotency_key("1");
    assert_eq!(refusal(guessable.create::<G>(&setup).await).code, "invalid_idempotency_key");

    let creator = server.anonymous().with_idempotency_key(&Uuid::new_v4().to_string());
    let (created, twin) = tokio::try_join!(creator.create::<G>(&setup), creator.create::<G>(&setup)).unwrap();
    assert_eq!(created, twin);
    let (id, guest) = (created.id, server.anonymous().player_of(&created));
    let (mover, leaver) = (guest.with_idempotency_key("move"), guest.with_idempotency_key("leave"));
    let (moved, twin) =
        tokio::try_join!(mover.command::<G>(id, &command), mover.command::<G>(id, &command)).unwrap();
    assert_eq!((moved.version, &moved), (2, &twin));
    let left = leaver.leave::<G>(id).await.unwrap();

    server.wait(DAY - Duration::from_secs(1));
    server.restart().await;
    assert_eq!(creator.create::<G>(&setup).await.unwrap(), created);
    assert_eq!(mover.command::<G>(id, &command).await.unwrap(), moved);
    assert_eq!(leaver.leave::<G>(id).await.unwrap(), left);
    assert_eq!(refusal(mover.leave::<G>(id).await).code, "idempotency_key_reused");
    let leave = request(&guest, &format!("POST /v1/{}/matches/{id}/leave", G::KIND)).await;
    let repeat = Raw::of(leave.header("Idempotency-Key", "leave")).await;
    assert_eq!((repeat.header("idempotent-replayed"), repeat.header("etag")), (Some("true"), Some("\"3\"")));
    assert_eq!(guest.view::<G>(id).await.unwrap(), left);

    let other = server.anonymous().create::<G>(&setup).await.unwrap();
    let same_key = mover.player_of(&other).command::<G>(other.id, &command).await.unwrap();
    assert_eq!((same_key.id, same_key.version), (other.id, 2));

    server.wait(Duration::from_secs(1));
    assert_ne!(creator.create::<G>(&setup).await.unwrap().id, id);
}

pub async fn of_two_commands_racing_from_one_version_one_wins<G: Game>() {
    let server = TestServer::start().await;
    let (setup, command) = opening::<G>();
    let created = server.anonymous().create::<G>(&setup).await.unwrap();
    let (id, guest) = (created.id, server.anonymous().player_of(&created));
    for version in 1..=3 {
        let racer = guest.if_version(version);
        let outcomes =
            <[_; 2]>::from(tokio::join!(racer.command::<G>(id, &command), racer.command::<G>(id, &command)));
        let lost = outcomes.into_iter().filter(Result::is_err).map(|lost| refusal(lost).status).collect_vec();
        assert_eq!((lost, guest.view::<G>(id).await.unwrap().version), (vec![412], version + 1));
    }
}

pub async fn a_socket_shows_the_match_and_each_change_and_takes_commands<G: Game>() {
    let club = Club::open(5).await;
    let (setup, command) = opening::<G>();
    let seated = club.seat::<G>(&setup).await;
    let (id, player) = (seated.id, &seated.players[0]);
    assert_eq!(refusal(club.bea.live::<G>(id).await).code, "match_not_found");
    let (mut socket, mut watching) =
        (player.live::<G>(id).await.unwrap(), club.admin.live::<G>(id).await.unwrap());
    assert_eq!(next_match(&mut socket).await, seated.view::<G>().await);
    assert_eq!(next_match(&mut watching).await, club.admin.view::<G>(id).await.unwrap());

    watching.send(&command).await.unwrap();
    assert_eq!(next_problem(&mut watching).await, "not_seated");
    socket.send(&command).await.unwrap();
    let moved = next_match(&mut socket).await;
    assert_eq!((moved.version, &moved), (2, &seated.view::<G>().await));
    assert_eq!(next_match(&mut watching).await, club.admin.view::<G>(id).await.unwrap());

    let finished = seated.finish::<G>().await;
    assert_eq!(next_match(&mut socket).await, finished);
    socket.send(&command).await.unwrap();
    assert_eq!(next_problem(&mut socket).await, "match_over");
}

pub async fn a_link_shows_a_finished_match_to_anyone_until_it_is_withdrawn<G: Game>() {
    let mut club = Club::open(6).await;
    let (setup, command) = opening::<G>();
    let seated = club.seat::<G>(&setup).await;
    let (id, player, anyone) = (seated.id, &seated.players[0], club.server.anonymous());
    let open = async |token: &str| anyone.shared_replay::<G>(token, ReplayQuery::default()).await;
    player.command::<G>(id, &command).await.unwrap();
    assert_eq!(refusal(player.share::<G>(id).await).code, "match_not_finished");
    seated.finish::<G>().await;

    let link = player.share::<G>(id).await.unwrap();
    club.server.restart().await;
    assert_eq!(player.share::<G>(id).await.unwrap(), link);
    let own = player.replay::<G>(id, ReplayQuery::default()).await.unwrap();
    let shared = open(&link.token).await.unwrap();
    assert_eq!(
        (shared.total, shared.summary.status, shared.summary.your_seat),
        (own.total, Status::Finished, None)
    );
    assert_eq!(link.url, format!("{}/v1/{}/shared/{}", club.server.url, G::KIND, link.token));
    assert_eq!(refusal(open(&id.to_string()).await).code, "link_not_found");
    assert_eq!(refusal(anyone.with_token(&link.token).view::<G>(id).await).code, "invalid_token");

    player.unshare::<G>(id).await.unwrap();
    assert_eq!(refusal(open(&link.token).await).code, "link_not_found");
    let anew = player.share::<G>(id).await.unwrap();
    assert!(open(&anew.token).await.is_ok() && open(&link.token).await.is_err());
}

pub async fn a_guests_match_goes_after_seven_idle_days_unless_it_is_shared<G: Game>() {
    let server = TestServer::start().await;
    let (admin, anyone, (setup, command)) = (server.admin().await, server.anonymous(), opening::<G>());
    let create = async || anyone.create::<G>(&setup).await.unwrap();
    let [idle, played, shared] = [create().await, create().await, create().await];
    assert_eq!(refusal(anyone.player_of(&idle).view::<G>(played.id).await).code, "match_not_found");
    anyone.player_of(&shared).leave::<G>(shared.id).await.unwrap();
    anyone.player_of(&shared).share::<G>(shared.id).await.unwrap();

    server.wait(7 * DAY - Duration::from_secs(1));
    anyone.player_of(&played).command::<G>(played.id, &command).await.unwrap();
    server.wait(DAY);
    eventually("only the idle match is deleted, with nobody asking for it", async || {
        let listed = admin.matches(&MatchFilter::default(), &PageQuery::default()).await.unwrap().items;
        listed.iter().map(|summary| summary.id).eq([shared.id, played.id])
    })
    .await;
    assert_eq!(refusal(anyone.player_of(&idle).view::<G>(idle.id).await).code, "match_not_found");
    assert!(anyone.player_of(&shared).view::<G>(shared.id).await.is_ok());
}
