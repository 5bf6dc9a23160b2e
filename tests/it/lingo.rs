//! Lingo, end to end.

use recreo_games::{
    Id, SeatStatus, Status, Verdict,
    lingo::{Command, Hint, Letters, Lingo, Options, Setup, Tally, WordsEach},
};
use recreo_openapi::{Client, PageQuery, RankingOrder, ReplayQuery};
use recreo_tests::{Players, TestServer, refusal};

/// The word in play, which only an administrator sees.
pub async fn answer(admin: &Client, id: Id) -> String {
    admin.view::<Lingo>(id).await.unwrap().state.words.pop().unwrap().answer.unwrap()
}

/// A match in play, in which it is the challenger's turn.
pub async fn versus(challenger: &Client, rival: &Client) -> Id {
    let id = challenger.create::<Lingo>(&Setup::versus(None)).await.unwrap().id;
    rival.join::<Lingo>(id).await.unwrap().id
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

#[tokio::test]
async fn of_two_racing_joins_or_winning_guesses_one_wins() {
    let server = TestServer::start().await;
    let (admin, [ana, bea, carla]) = (server.admin().await, server.players(["ana", "bea", "carla"]).await);
    let id = ana.create::<Lingo>(&Setup::versus(None)).await.unwrap().id;
    let codes = |outcomes: [recreo_openapi::Result<_>; 2]| {
        Vec::from_iter(outcomes.into_iter().filter(Result::is_err).map(|lost| refusal(lost).code))
    };
    assert_eq!(codes(tokio::join!(bea.join::<Lingo>(id), carla.join::<Lingo>(id)).into()), ["match_full"]);

    let guess = Command::guess(&answer(&admin, id).await);
    let outcomes = tokio::join!(ana.command::<Lingo>(id, &guess), ana.command::<Lingo>(id, &guess));
    assert_eq!(codes(outcomes.into()), ["not_your_turn"]);
    assert_eq!(ana.view::<Lingo>(id).await.unwrap().state.scores, [5, 0]);
}

#[tokio::test]
async fn matches_that_finish_together_all_count() {
    let server = TestServer::start().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let mut ids = Vec::new();
    for _ in 0..20 {
        ids.push(versus(&ana, &bea).await);
    }
    futures_util::future::try_join_all(ids.iter().map(|&id| bea.leave::<Lingo>(id))).await.unwrap();
    assert_eq!(ana.profile("ana").await.unwrap().lingo.won, 20);
    assert_eq!(ana.head_to_head("bea", "ana").await.unwrap().lingo.lost, 20);
}

#[tokio::test]
async fn leaving_declines_cancels_or_resigns_whatever_the_score() {
    let server = TestServer::start().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    for leaver in [&ana, &bea] {
        let challenge = ana.create::<Lingo>(&Setup::versus(Some("BEA"))).await.unwrap();
        assert_eq!(challenge.seats, [SeatStatus::Taken, SeatStatus::Invited]);
        assert_eq!(leaver.leave::<Lingo>(challenge.id).await.unwrap().status, Status::Cancelled);
        assert_eq!(refusal(bea.join::<Lingo>(challenge.id).await).code, "match_over");
    }
    assert_eq!(ana.profile("ana").await.unwrap().lingo, Tally::default());

    let id = versus(&ana, &bea).await;
    ana.command::<Lingo>(id, &Command::WordHint {}).await.unwrap();
    assert_eq!(ana.leave::<Lingo>(id).await.unwrap().results, [Verdict::Lost, Verdict::Won]);
    assert_eq!(ana.profile("ana").await.unwrap().lingo, Tally { won: 0, drawn: 0, lost: 1, points: 2 });
}

#[tokio::test]
async fn a_challenge_names_an_active_player_other_than_oneself() {
    let server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    for (name, code) in
        [("nadie", "unknown_opponent"), ("admin", "unknown_opponent"), ("Ana", "seated_twice")]
    {
        assert_eq!(refusal(ana.create::<Lingo>(&Setup::versus(Some(name))).await).code, code);
    }
}

#[tokio::test]
async fn an_administrator_sees_every_word_attempt_and_hint() {
    let server = TestServer::start().await;
    let (admin, [ana, bea]) = (server.admin().await, server.players(["ana", "bea"]).await);
    let id = versus(&ana, &bea).await;
    ana.command::<Lingo>(id, &Command::guess(" zzzzz ")).await.unwrap();
    ana.command::<Lingo>(id, &Command::LetterHint {}).await.unwrap();

    let inspected = admin.view::<Lingo>(id).await.unwrap();
    let mut word = inspected.state.words[0].clone();
    assert_eq!(
        (&inspected.players[..], &inspected.state.scores[..]),
        (&["ana", "bea"].map(String::from)[..], &[-1, 0][..])
    );
    assert_eq!((word.attempts[0].guess.as_deref(), &word.hints[..]), (Some("ZZZZZ"), &[Hint::Letter][..]));
    assert!(word.answer.take().unwrap().starts_with(word.known.trim_end_matches('_')));
    assert_eq!(bea.view::<Lingo>(id).await.unwrap().state.words, [word]);
}

#[tokio::test]
async fn a_match_keeps_the_settings_and_the_words_that_it_was_created_with() {
    let mut server = TestServer::start().await;
    let (admin, [ana, bea]) = (server.admin().await, server.players(["ana", "bea"]).await);
    admin.load_file::<Lingo>(b"5 1 no\nkoala\n6\nciervo").await.unwrap();
    let id = ana.create::<Lingo>(&Setup::versus(None)).await.unwrap().id;
    admin.load_file::<Lingo>(b"5 1 no\ncoche\n6\nmaleta").await.unwrap();
    let options = Options { letters: Letters::MAX, words: WordsEach::MAX, first_letter: true };
    assert_eq!(admin.set_lingo_settings(&options).await.unwrap(), options);
    server.restart().await;

    assert_eq!(bea.join::<Lingo>(id).await.unwrap().state.words[0].known, "_____");
    ana.command::<Lingo>(id, &Command::guess("koala")).await.unwrap();
    let finished = bea.command::<Lingo>(id, &Command::guess("koala")).await.unwrap();
    assert_eq!(finished.results, [Verdict::Drawn; 2]);
    assert_eq!(ana.create::<Lingo>(&Setup::training()).await.unwrap().state.words[0].known, "M_____");
    assert_eq!(admin.lingo_settings().await.unwrap(), options);
}
