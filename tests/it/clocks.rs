//! Deadlines, on a clock that the test moves. Lists only read what is stored, so a change that shows
//! in one was made by an alarm and not by the request.

use std::time::Duration;

use recreo_games::{
    Id, Status, Verdict,
    duel::{self, Duel},
    lingo::{ClockSeconds, Command, Ending, Lingo, Setup},
};
use recreo_openapi::{Client, MatchFilter, MatchSummary, PageQuery};
use recreo_tests::{Players, TestServer, eventually, next_match};

const CLOCK: Duration = Duration::from_secs(10);
/// An alarm may be late by a 256th of its wait.
const JUST_PAST: Duration = Duration::from_millis(10_040);

async fn timed_match(ana: &Client, bea: &Client) -> Id {
    let setup = Setup { clock_seconds: Some(ClockSeconds::MIN), ..Setup::versus(None) };
    bea.join::<Lingo>(ana.create::<Lingo>(&setup).await.unwrap().id).await.unwrap().id
}

async fn latest(player: &Client) -> MatchSummary {
    player.matches(&MatchFilter::default(), &PageQuery::default()).await.unwrap().items.remove(0)
}

#[tokio::test]
async fn a_clock_takes_an_attempt_with_no_traffic_and_three_in_a_row_lose_the_match() {
    let server = TestServer::start().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let mut socket = bea.live::<Lingo>(timed_match(&ana, &bea).await).await.unwrap();
    let mut seen = next_match(&mut socket).await;
    for lost in 1..=3 {
        assert_eq!(seen.state.deadline, Some(server.world.now() + CLOCK));
        server.wait(JUST_PAST);
        seen = next_match(&mut socket).await;
        assert_eq!(seen.state.words[0].attempts.len(), lost);
    }
    assert_eq!((seen.results[0], seen.state.ending), (Verdict::Lost, Some(Ending::TimedOut)));
    assert_eq!(bea.profile("bea").await.unwrap().lingo.won, 1);
}

#[tokio::test]
async fn a_guess_counts_until_the_deadline_and_at_it_the_attempt_is_lost_first() {
    let server = TestServer::start().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let id = timed_match(&ana, &bea).await;
    server.wait(CLOCK - Duration::from_millis(1));
    ana.command::<Lingo>(id, &Command::guess("xxxxx")).await.unwrap();
    server.wait(CLOCK);
    let word = ana.command::<Lingo>(id, &Command::guess("zzzzz")).await.unwrap().state.words.remove(0);
    let guesses = Vec::from_iter(word.attempts.iter().map(|attempt| attempt.guess.as_deref()));
    assert_eq!(guesses, [Some("XXXXX"), None, Some("ZZZZZ")]);
}

#[tokio::test]
async fn a_clock_survives_a_restart_and_a_long_stop_costs_one_attempt() {
    let mut server = TestServer::start().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let id = timed_match(&ana, &bea).await;
    server.restart().await;
    server.wait(JUST_PAST);
    eventually("an alarm from before the restart fires", async || latest(&ana).await.version == 3).await;

    server.stop();
    server.wait(50 * CLOCK);
    server.resume().await;
    eventually("an alarm that fell due meanwhile fires", async || latest(&ana).await.version == 4).await;
    let state = ana.view::<Lingo>(id).await.unwrap().state;
    assert_eq!((state.words[0].attempts.len(), state.deadline), (2, Some(server.world.now() + CLOCK)));
}

#[tokio::test]
async fn a_challenge_that_nobody_takes_up_is_cancelled_after_a_week() {
    let server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    ana.create::<Lingo>(&Setup::versus(None)).await.unwrap();
    server.wait(Duration::from_hours(7 * 24 + 1));
    eventually("it is cancelled", async || latest(&ana).await.status == Status::Cancelled).await;
}

#[tokio::test]
async fn a_solo_duel_that_is_left_paused_for_ten_minutes_is_lost() {
    let server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    let id = ana.create::<Duel>(&duel::Setup::default()).await.unwrap().id;
    server.wait(Duration::from_secs(599));
    assert!(ana.view::<Duel>(id).await.unwrap().status.is_open());
    server.wait(Duration::from_secs(5));
    eventually("it is lost", async || latest(&ana).await.results == [Verdict::Lost]).await;
}
