//! Lingo, end to end.

use recreo_games::{
    Id, Status, Verdict,
    lingo::{Command, Lingo, Setup, Tally},
};
use recreo_openapi::{Client, PageQuery, RankingOrder, ReplayQuery};
use recreo_tests::{Players, TestServer, refusal};

/// The word in play, which only an administrator sees.
pub async fn answer(admin: &Client, id: Id) -> String {
    admin.view::<Lingo>(id).await.unwrap().state.words.pop().unwrap().answer.unwrap()
}

#[tokio::test]
async fn a_versus_match_goes_on_after_a_kill_and_ends_in_the_profiles_the_ranking_and_the_replay() {
    let mut server = crate::program();
    server.start().await;
    let (admin, [ana, bea]) = (server.admin().await, server.players(["ana", "bea"]).await);
    let id = ana.create::<Lingo>(&Setup::versus(Some("bea"))).await.unwrap().id;
    bea.join::<Lingo>(id).await.unwrap();

    for word in 0..3 {
        ana.command::<Lingo>(id, &Command::guess(&answer(&admin, id).await)).await.unwrap();
        let before = bea.command::<Lingo>(id, &Command::guess("zzzzz")).await.unwrap();
        if word == 1 {
            server.kill_and_restart().await;
            assert_eq!(bea.view::<Lingo>(id).await.unwrap(), before);
        }
        bea.command::<Lingo>(id, &Command::guess(&answer(&admin, id).await)).await.unwrap();
    }

    let finished = ana.view::<Lingo>(id).await.unwrap();
    assert_eq!(
        (finished.status, &finished.results[..]),
        (Status::Finished, &[Verdict::Won, Verdict::Lost][..])
    );
    assert_eq!(bea.profile("ana").await.unwrap().lingo, Tally { won: 1, drawn: 0, lost: 0, points: 15 });
    assert_eq!(
        ana.head_to_head("bea", "ana").await.unwrap().lingo,
        Tally { won: 0, drawn: 0, lost: 1, points: 12 }
    );
    let ranking = ana.ranking(RankingOrder::Wins, &PageQuery::default()).await.unwrap().items;
    assert_eq!(
        Vec::from_iter(ranking.iter().map(|row| (row.rank, &*row.username))),
        [(1, "ana"), (2, "bea")]
    );
    let replay = ana.replay::<Lingo>(id, ReplayQuery::default()).await.unwrap();
    assert_eq!((replay.total, &replay.frames[9].state), (10, &finished.state));
}

#[tokio::test]
async fn a_training_is_anonymous_even_with_a_players_token() {
    let mut server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    let training = ana.create::<Lingo>(&Setup::training()).await.unwrap();
    let guest = ana.player_of(&training);
    server.restart().await;

    assert_eq!(refusal(ana.view::<Lingo>(training.id).await).code, "match_not_found");
    guest.command::<Lingo>(training.id, &Command::WordHint {}).await.unwrap();
    assert_eq!(guest.command::<Lingo>(training.id, &Command::Finish {}).await.unwrap().state.scores, [2]);
    assert_eq!(ana.profile("ana").await.unwrap().lingo, Tally::default());
}
