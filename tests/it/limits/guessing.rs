use std::time::Duration;

use futures_util::future::join_all;
use recreo_api::DEFAULT_RATE_LIMIT;
use recreo_tests::{ADMIN_PASSWORD, Players, refusal};

use super::{Proxy, behind_a_proxy, told_to_wait, with_default_limits};

/// Too short to be hashed, which keeps the tests quick.
const WRONG: &str = "wrong";
const HOME: &str = "192.0.2.1";
const ELSEWHERE: &str = "198.51.100.1";

#[tokio::test]
async fn guesses_sent_together_are_counted_and_a_name_that_nobody_has_fares_the_same() {
    let server = behind_a_proxy(DEFAULT_RATE_LIMIT).await;
    let proxy = Proxy::to(&server.url);
    let mut refusals = Vec::new();
    for spellings in [["admin", " ADMIN"], ["nobody", " NOBODY"]] {
        let guesses =
            spellings.repeat(15).into_iter().map(|name| proxy.login(ELSEWHERE, name, "a-long-guess"));
        assert_eq!(join_all(guesses).await.iter().filter(|reply| reply.status() == 401).count(), 10);
        let refused = proxy.login(ELSEWHERE, spellings[0], ADMIN_PASSWORD).await;
        assert_eq!(refused.status(), 429);
        refusals.push(told_to_wait(refused).await);
    }
    assert_eq!(refusals, vec![("too_many_wrong_passwords".to_owned(), 30); 2]);

    assert_eq!(proxy.login(HOME, "admin", ADMIN_PASSWORD).await.status(), 200);
    server.wait(Duration::from_secs(30));
    assert_eq!(proxy.login(ELSEWHERE, "admin", ADMIN_PASSWORD).await.status(), 200);
}

#[tokio::test]
async fn guesses_from_many_addresses_are_slowed_and_the_owner_still_signs_in_at_home() {
    let server = behind_a_proxy(DEFAULT_RATE_LIMIT).await;
    let proxy = Proxy::to(&server.url);
    assert_eq!(proxy.login(HOME, "admin", ADMIN_PASSWORD).await.status(), 200);
    for n in 0..50 {
        assert_eq!(proxy.login(&format!("203.0.113.{n}"), "admin", WRONG).await.status(), 401);
    }
    assert_eq!(told_to_wait(proxy.login(ELSEWHERE, "admin", WRONG).await).await.1, 10);
    assert_eq!(proxy.login(HOME, "admin", ADMIN_PASSWORD).await.status(), 200);
}

#[tokio::test]
async fn an_address_that_tries_many_names_is_slowed() {
    let server = behind_a_proxy(DEFAULT_RATE_LIMIT).await;
    let proxy = Proxy::to(&server.url);
    for n in 0..200 {
        assert_eq!(proxy.login(ELSEWHERE, &format!("name{n}"), WRONG).await.status(), 401);
    }
    assert_eq!(told_to_wait(proxy.login(ELSEWHERE, "another", WRONG).await).await.1, 2);
    assert_eq!(proxy.login(HOME, "another", WRONG).await.status(), 401);
}

#[tokio::test]
async fn right_passwords_are_not_counted() {
    let server = with_default_limits().await;
    join_all((0..15).map(|_| server.admin())).await;
}

#[tokio::test]
async fn a_stolen_token_cannot_be_used_to_guess_the_password() {
    let server = with_default_limits().await;
    let thief = server.admin().await;
    let guess = async || refusal(thief.change_password(WRONG, "the-thief's-own").await).code;
    for _ in 0..10 {
        assert_eq!(guess().await, "wrong_password");
    }
    assert_eq!(guess().await, "too_many_wrong_passwords");
}
