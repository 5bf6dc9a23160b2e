//! The obstacle race, end to end.

use std::iter;

use itertools::Itertools;
use recreo_games::{
    Status,
    race::{Command, Difficulty, Ending, Obstacle, Race, Record, Records, RivalObstacle, Score, Setup},
};
use recreo_openapi::{PageQuery, ReplayQuery};
use recreo_tests::{Players, TestServer, next_match, refusal};

const APPEND: Command = Command::AddObstacle { obstacle: Obstacle::Strength, position: None };

/// The shipped Pikachu takes one unit for each of these pairs.
fn track_of(units: u32) -> Command {
    let pairs = iter::repeat_n([Obstacle::Intelligence, Obstacle::Dexterity], units as usize);
    Command::SetTrack { track: pairs.flatten().collect() }
}

#[tokio::test]
async fn a_race_at_each_difficulty_is_won_on_its_second_run_and_enters_the_records() {
    let mut server = crate::program();
    server.start().await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    let mut records = Vec::new();
    for (difficulty, obstacles, hidden, runs) in [
        (Difficulty::Easy, 6, 1, 6),
        (Difficulty::Normal, 7, 2, 5),
        (Difficulty::Hard, 8, 4, 4),
        (Difficulty::Impossible, 9, 8, 3),
    ] {
        let created = ana.create::<Race>(&Setup { difficulty }).await.unwrap();
        let send = async |command| ana.command::<Race>(created.id, &command).await;
        let count_hidden =
            |track: &[RivalObstacle]| track.iter().filter(|&&kind| kind == RivalObstacle::Hidden).count();
        let rival = &created.state.rival;
        assert_eq!(
            (rival.track.len(), count_hidden(&rival.track), created.state.runs_left),
            (obstacles, hidden, runs)
        );
        assert_eq!(refusal(send(Command::choose(&rival.pokemon.name)).await).code, "pokemon_is_rival");

        send(track_of(100)).await.unwrap();
        send(Command::choose("PIKACHU")).await.unwrap();
        let first = send(Command::Run {}).await.unwrap().state;
        let run = first.runs[0];
        assert_eq!(
            (run.time, run.score, &first.rival.track),
            (100, Score::of(100, run.rival_time), &rival.track)
        );
        assert_eq!(refusal(send(Command::choose("Pikachu")).await).code, "pokemon_locked");

        send(track_of(run.rival_time)).await.unwrap();
        let won = send(Command::Run {}).await.unwrap();
        assert_eq!((won.status, won.state.ending), (Status::Finished, Some(Ending::Perfect)));
        let times = won.state.rival.times.iter().map(|time| u32::from(time.unwrap()));
        assert_eq!((count_hidden(&won.state.rival.track), times.sum()), (0, run.rival_time));
        records.push(Some(Record { best_score: Score::PERFECT, runs: 2, best_first_run_score: run.score }));
    }

    let Records { easy, normal, hard, impossible } = ana.race_records().await.unwrap();
    assert_eq!(records, [easy, normal, hard, impossible]);
    assert_eq!(bea.race_records().await.unwrap(), Records::default());
}

#[tokio::test]
async fn a_track_holds_ten_thousand_obstacles_and_an_edit_stores_only_itself() {
    const EDITS: usize = 20;
    let mut server = TestServer::start().await;
    let created = server.anonymous().create::<Race>(&Setup::default()).await.unwrap();
    let guest = server.anonymous().player_of(&created);
    let send = async |command| guest.command::<Race>(created.id, &command).await;
    let track = |length| Command::SetTrack { track: vec![Obstacle::Strength; length] };
    assert_eq!(refusal(send(track(10_001)).await).code, "track_too_long");
    send(track(10_000 - EDITS)).await.unwrap();

    let before = server.stored_bytes().await;
    for _ in 0..EDITS {
        send(APPEND).await.unwrap();
    }
    assert!(server.stored_bytes().await - before < 25 * EDITS);
    assert_eq!(refusal(send(APPEND).await).code, "track_full");

    send(Command::choose("pikachu")).await.unwrap();
    let ran = send(Command::Run {}).await.unwrap().state;
    assert_eq!((ran.player.times.len(), ran.runs[0].time), (10_000, 5 + 4 + 3 + 2 + 1));
    let last = ReplayQuery { from: Some(EDITS as u64 + 3), limit: None };
    assert_eq!(guest.replay::<Race>(created.id, last).await.unwrap().frames[0].state, ran);
}

#[tokio::test]
async fn a_reader_that_stops_delays_nobody_and_later_catches_up() {
    let server = TestServer::start().await;
    let created = server.anonymous().create::<Race>(&Setup::default()).await.unwrap();
    let (id, guest) = (created.id, server.anonymous().player_of(&created));
    let (mut stopped, mut reading) =
        (guest.live::<Race>(id).await.unwrap(), guest.live::<Race>(id).await.unwrap());

    // Some 9 MB of views go unread.
    let mut latest = guest.command::<Race>(id, &track_of(4_900)).await.unwrap();
    for _ in 0..70 {
        latest = guest.command::<Race>(id, &APPEND).await.unwrap();
        while next_match(&mut reading).await.version < latest.version {}
    }
    while next_match(&mut stopped).await != latest {}
}

#[tokio::test]
async fn a_new_roster_never_touches_a_game_in_play() {
    let mut server = TestServer::start().await;
    let (admin, [ana]) = (server.admin().await, server.players(["ana"]).await);
    let id = ana.create::<Race>(&Setup::default()).await.unwrap().id;
    admin.load_file::<Race>(b"zubat,1,1,1\nAbra,2,2,2\nmew,3,3,3").await.unwrap();
    server.restart().await;

    let in_force = crate::lists::all(async |page| ana.pokemon(None, page).await).await;
    assert_eq!(in_force.iter().map(|pokemon| &pokemon.name).join(" "), "Abra mew zubat");
    assert!(ana.pokemon(Some(id), &PageQuery::first(1000)).await.unwrap().items.len() >= 100);
    ana.command::<Race>(id, &Command::choose("pikachu")).await.unwrap();
    let later = ana.create::<Race>(&Setup::default()).await.unwrap().id;
    assert_eq!(
        refusal(ana.command::<Race>(later, &Command::choose("pikachu")).await).code,
        "unknown_pokemon"
    );
}
