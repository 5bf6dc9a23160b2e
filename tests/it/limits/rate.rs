use std::time::Duration;

use futures_util::future::join_all;
use recreo_games::{
    duel::{self, Duel},
    lingo::{Command, Lingo, Setup},
};
use recreo_openapi::LiveMessage;
use recreo_tests::{PASSWORD, Players, TestServer, refusal};

use super::{Proxy, behind_a_proxy, limited_to, told_to_wait, with_default_limits};

const SECOND: Duration = Duration::from_secs(1);

/// How many requests pass, of thirty, when each is forwarded from this.
async fn passed(proxy: &Proxy, from: impl Fn(usize) -> String) -> usize {
    let replies = join_all((0..30).map(async |n| proxy.get(&from(n), "/v1/games").await.status())).await;
    replies.iter().filter(|status| status.is_success()).count()
}

#[tokio::test]
async fn a_caller_gets_two_seconds_of_requests_at_once_and_then_the_rate() {
    let server = TestServer::start_with(0, limited_to(5)).await;
    let proxy = Proxy::to(&server.url);
    assert_eq!(passed(&proxy, |_| String::new()).await, 10);

    let refused = proxy.get("", "/v1/games").await;
    assert_eq!(refused.status(), 429);
    assert_eq!(told_to_wait(refused).await, ("rate_limited".to_owned(), 1));
    assert_eq!(refusal(server.anonymous().with_token("made-up").me().await).code, "rate_limited");
    for page in ["/healthz", "/readyz", "/docs/"] {
        assert_eq!(proxy.get("", page).await.status(), 200);
    }

    server.wait(SECOND);
    assert_eq!(passed(&proxy, |_| String::new()).await, 5);
}

#[tokio::test]
async fn callers_behind_one_address_do_not_spend_each_others_rate() {
    let server = TestServer::start_with(0, limited_to(5)).await;
    let [ana, bea] = server.players(["ana", "bea"]).await;
    for _ in 0..10 {
        ana.me().await.unwrap();
    }
    assert_eq!(refusal(ana.me().await).code, "rate_limited");
    bea.me().await.unwrap();
    server.anonymous().game::<Lingo>().await.unwrap();
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let own_address = |n| format!("192.0.2.{n}");
    let direct = TestServer::start_with(0, limited_to(5)).await;
    assert_eq!(passed(&Proxy::to(&direct.url), own_address).await, 10);

    let server = behind_a_proxy(5).await;
    let proxy = Proxy::to(&server.url);
    assert_eq!(passed(&proxy, own_address).await, 30);
    assert_eq!(passed(&proxy, |n| format!("192.0.2.{n}:4711, 127.0.0.2")).await, 30, "two proxies");
    assert_eq!(passed(&proxy, |n| format!("192.0.2.{n}, 198.51.100.1")).await, 10, "the client's own entry");
    assert_eq!(passed(&proxy, |n| format!("2001:db8::{n}")).await, 10, "one IPv6 network");
    assert_eq!(passed(&proxy, |n| format!("::ffff:203.0.113.{n}")).await, 30, "IPv4 written as IPv6");
}

#[tokio::test]
async fn messages_on_a_socket_count_as_requests_and_it_stays_open() {
    let server = TestServer::start_with(0, limited_to(1)).await;
    let training = server.anonymous().create::<Lingo>(&Setup::training()).await.unwrap();
    let mut live = server.anonymous().player_of(&training).live::<Lingo>(training.id).await.unwrap();
    live.next().await.unwrap();
    let mut guess = async || {
        live.send(&Command::guess("zzzzz")).await.unwrap();
        match live.next().await.unwrap().unwrap() {
            LiveMessage::Problem { problem } => Err(problem.code),
            _ => Ok(()),
        }
    };
    assert_eq!([guess().await, guess().await], [Ok(()), Err("rate_limited".to_owned())]);
    server.wait(SECOND);
    assert_eq!(guess().await, Ok(()));
}

#[tokio::test]
async fn an_address_starts_only_so_many_matches_whatever_guest_tokens_it_has() {
    let server = TestServer::start_with(0, limited_to(100_000)).await;
    let (anonymous, setup) = (server.anonymous(), Setup::training());
    let mut guest = anonymous.clone();
    for _ in 0..40 {
        let created = join_all((0..50).map(|_| guest.create::<Lingo>(&setup))).await;
        guest = anonymous.player_of(&created.into_iter().map(Result::unwrap).next_back().unwrap());
    }
    assert_eq!(refusal(guest.create::<Lingo>(&setup).await).code, "too_many_new_matches");
    server.wait(SECOND);
    anonymous.create::<Lingo>(&setup).await.unwrap();
}

#[tokio::test]
async fn a_class_of_forty_behind_one_address_loads_signs_in_and_plays_in_one_instant() {
    let server = with_default_limits().await;
    let names = Vec::from_iter((0..40).map(|n| format!("pupil{n}")));
    let class_list = String::from_iter(names.iter().map(|name| format!("{name},{PASSWORD}\n")));
    server.admin().await.import_users(class_list.as_bytes(), false).await.unwrap();

    let (browser, anonymous) = (Proxy::to(&server.url), server.anonymous());
    join_all(names.iter().map(async |name| {
        for file in ["/", "/web/messages/es.json"].repeat(25) {
            assert_eq!(browser.get("", file).await.status(), 200);
        }
        assert_eq!(browser.get("", "/v1/games").await.status(), 200);
        for slip in ["oops", "oops!"] {
            assert_eq!(refusal(anonymous.login(name, slip).await).code, "invalid_credentials");
        }
        anonymous.sign_in(name, PASSWORD).await.unwrap().profile(name).await.unwrap();

        let duel = anonymous.create::<Duel>(&duel::Setup::default()).await.unwrap();
        anonymous.player_of(&duel).live::<Duel>(duel.id).await.unwrap().next().await.unwrap();
        let training = anonymous.create::<Lingo>(&Setup::training()).await.unwrap();
        for _ in 0..25 {
            anonymous
                .player_of(&training)
                .command::<Lingo>(training.id, &Command::guess("zzzzz"))
                .await
                .unwrap();
        }
    }))
    .await;
}
