//! The documented nginx set-up, which `.ci/proxy` starts.

use recreo_games::duel::{Duel, Setup};
use recreo_openapi::{Client, LiveMessage};
use recreo_tests::refusal;
use serde_json::json;

fn url() -> String {
    std::env::var("RECREO_URL").unwrap()
}

#[tokio::test]
#[ignore = "run by .ci/proxy"]
async fn a_live_duel_is_played_and_shared_over_tls() {
    let anonymous = Client::new(&url()).unwrap();
    let duel = anonymous.create::<Duel>(&Setup::default()).await.unwrap();
    let guest = anonymous.player_of(&duel);
    let mut live = guest.live::<Duel>(duel.id).await.unwrap();
    while !matches!(live.next().await.unwrap().unwrap(), LiveMessage::Frame { .. }) {}
    live.send(&serde_json::from_value(json!({"type": "step", "ticks": 1})).unwrap()).await.unwrap();
    while !matches!(live.next().await.unwrap().unwrap(), LiveMessage::Problem { .. }) {}

    guest.leave::<Duel>(duel.id).await.unwrap();
    let link = guest.share::<Duel>(duel.id).await.unwrap().url;
    assert!(link.starts_with(&url()), "{link}");
    assert_eq!(reqwest::get(link).await.unwrap().status(), 200);
}

#[tokio::test]
#[ignore = "run by .ci/proxy"]
async fn a_certificate_for_another_name_is_refused() {
    let error = Client::new(&url().replace("localhost", "127.0.0.1")).unwrap().ready().await.unwrap_err();
    assert!(error.to_string().contains("invalid peer certificate"), "{error}");
}

#[tokio::test]
#[ignore = "run by .ci/proxy"]
async fn a_file_that_is_too_large_gets_the_servers_own_refusal() {
    let password = std::env::var("RECREO_ADMIN_PASSWORD").unwrap();
    let admin = Client::new(&url()).unwrap().sign_in("admin", &password).await.unwrap();
    assert_eq!(refusal(admin.import_users(&vec![b'a'; 5 << 20], true).await).code, "body_too_large");
}

#[tokio::test]
#[ignore = "run by .ci/proxy"]
async fn each_client_is_limited_by_its_own_address_whatever_it_claims() {
    let guess = async |from: [u8; 4], claim: u8| {
        let http = reqwest::Client::builder().local_address(Some(from.into())).build().unwrap();
        let request =
            http.post(url() + "/v1/auth/login").header("x-forwarded-for", format!("192.0.2.{claim}"));
        request.json(&json!({"username": "ana", "password": "wrong"})).send().await.unwrap().status()
    };
    for claim in 0..10 {
        assert_eq!(guess([127, 0, 0, 2], claim).await, 401);
    }
    assert_eq!(guess([127, 0, 0, 2], 10).await, 429);
    assert_eq!(guess([127, 0, 0, 3], 0).await, 401);
}
