//! Paging, ordering and filtering.

use itertools::Itertools;
use recreo_games::{
    GameKind, Status,
    lingo::{Command, Lingo, Setup},
    race::{self, Race},
};
use recreo_openapi::{Client, MatchFilter, Page, PageQuery, RankingOrder, Result};
use recreo_tests::{Players, TestServer};

use crate::lingo::versus;

/// The whole list, having checked that pages of two give the same as one long page.
pub async fn all<T: PartialEq + std::fmt::Debug>(
    list: impl AsyncFn(&PageQuery) -> Result<Page<T>>,
) -> Vec<T> {
    let (mut items, mut next) = (Vec::new(), Some(PageQuery::first(2)));
    while let Some(query) = next {
        let page = list(&query).await.unwrap();
        next = query.after(&page);
        assert!(page.items.len() == 2 || (page.items.len() < 2 && next.is_none()));
        items.extend(page.items);
    }
    assert_eq!(items, list(&PageQuery::first(PageQuery::MAX_LIMIT)).await.unwrap().items);
    items
}

#[tokio::test]
async fn the_ranking_goes_by_wins_then_points_then_name_or_by_name_as_spanish_does() {
    let server = TestServer::start().await;
    let [zoe, nuria, bea, ..] = server.players(["zoe", "nuria", "Bea", "ñato", "Álvaro", "olga"]).await;
    let id = versus(&zoe, &bea).await;
    zoe.command::<Lingo>(id, &Command::WordHint {}).await.unwrap();
    bea.leave::<Lingo>(id).await.unwrap();
    let id = versus(&nuria, &bea).await;
    bea.leave::<Lingo>(id).await.unwrap();

    let ranking = async |order| {
        let rows = all(async |page| zoe.ranking(order, page).await).await;
        rows.iter().map(|row| format!("{} {}", row.rank, row.username)).join(", ")
    };
    assert_eq!(ranking(RankingOrder::Wins).await, "1 zoe, 2 nuria, 3 Álvaro, 4 Bea, 5 ñato, 6 olga");
    assert_eq!(ranking(RankingOrder::Name).await, "3 Álvaro, 4 Bea, 2 nuria, 5 ñato, 6 olga, 1 zoe");
}

#[tokio::test]
async fn users_are_found_by_the_start_of_their_names_whatever_the_case_and_accents() {
    let server = TestServer::start().await;
    let (admin, [ana, ..]) = (server.admin().await, server.players(["ana", "Álvaro", "abel", "bea"]).await);
    let users = all(async |page| admin.users("A", page).await).await;
    assert_eq!(users.iter().map(|user| &user.username).join(" "), "abel admin Álvaro ana");
    let players = all(async |page| ana.players("", page).await).await;
    assert_eq!(players.iter().map(|player| &player.username).join(" "), "abel Álvaro ana bea");
    assert_eq!(all(async |page| admin.audit(page).await).await.len(), 5);
}

#[tokio::test]
async fn a_player_lists_their_own_matches_and_open_challenges_and_an_administrator_all() {
    let server = TestServer::start().await;
    let (admin, [ana, bea, carla]) = (server.admin().await, server.players(["ana", "bea", "carla"]).await);
    let training = ana.create::<Lingo>(&Setup::training()).await.unwrap().id;
    let race = ana.create::<Race>(&race::Setup::default()).await.unwrap().id;
    let (own, others) = (versus(&ana, &bea).await, versus(&bea, &carla).await);
    let invitation = carla.create::<Lingo>(&Setup::versus(Some("ana"))).await.unwrap().id;
    let open = bea.create::<Lingo>(&Setup::versus(None)).await.unwrap().id;
    ana.leave::<Race>(race).await.unwrap();

    let listed = async |caller: &Client, game, status, player: Option<&str>| {
        let filter = MatchFilter { game, status, player: player.map(str::to_owned) };
        all(async |page| caller.matches(&filter, page).await).await.iter().map(|found| found.id).collect_vec()
    };
    assert_eq!(listed(&ana, None, None, None).await, [open, invitation, own, race]);
    assert_eq!(listed(&ana, Some(GameKind::Race), None, None).await, [race]);
    assert_eq!(listed(&ana, None, Some(Status::Waiting), None).await, [open, invitation]);
    assert_eq!(listed(&ana, None, None, Some("bea")).await, [open, own]);
    assert_eq!(listed(&admin, None, None, None).await, [open, invitation, others, own, race, training]);
    assert_eq!(listed(&admin, None, Some(Status::Playing), Some("bea")).await, [others, own]);
}

#[tokio::test]
async fn a_cursor_neither_skips_nor_repeats_while_matches_come_and_change() {
    let server = TestServer::start().await;
    let [ana] = server.players(["ana"]).await;
    let create = async || ana.create::<Race>(&race::Setup::default()).await.unwrap().id;
    let [oldest, middle, newest] = [create().await, create().await, create().await];
    let (everything, query) = (MatchFilter::default(), PageQuery::first(2));
    let first = ana.matches(&everything, &query).await.unwrap();

    create().await;
    tokio::try_join!(ana.leave::<Race>(oldest), ana.leave::<Race>(middle)).unwrap();
    let second = ana.matches(&everything, &query.after(&first).unwrap()).await.unwrap();
    assert_eq!(
        first.items.iter().chain(&second.items).map(|found| found.id).collect_vec(),
        [newest, middle, oldest]
    );
}
