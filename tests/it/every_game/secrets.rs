//! Secrets, searched for in the bytes that a player can get. Each game's own tests show besides that
//! two matches which differ only in a secret look the same.

use recreo_games::{Game, GameKind};
use recreo_tests::{call, next_match};
use serde_json::Value;

use super::play::{Club, MOVES, setups};

/// The secrets of a match in play as they would be written, given what an administrator sees of it
/// at that moment and once it is over.
fn secrets(game: GameKind, now: &Value, over: &Value) -> Vec<String> {
    match game {
        GameKind::Lingo => vec![now["words"].as_array().unwrap().last().unwrap()["answer"].to_string()],
        GameKind::Race => vec![over["rival"]["track"].to_string(), over["rival"]["times"].to_string()],
        GameKind::Duel => vec![over["seed"].to_string()],
    }
}

pub async fn no_reply_frame_replay_or_error_gives_a_secret_away<G: Game>() {
    let mut club = Club::open(7).await;
    for setup in setups::<G>() {
        // A seed that the player chose is no secret.
        let mut setup = serde_json::to_value(setup).unwrap();
        setup.as_object_mut().unwrap().remove("seed");
        let seated = club.seat::<G>(&serde_json::from_value(setup).unwrap()).await;
        let path = format!("/v1/{}/matches/{}", G::KIND, seated.id);
        let inspect = async |club: &Club| call(&club.admin, &format!("GET {path}"), "").await.json();

        let (mut moments, mut replayed) = (Vec::new(), 0);
        for _ in 0..MOVES {
            let (player, command) = club.any_move::<G>(&seated);
            let mut texts = Vec::new();
            for (line, body) in [
                (format!("POST {path}/commands"), serde_json::to_string(&command).unwrap()),
                (format!("POST {path}/commands"), r#"{"type": "reveal"}"#.to_owned()),
                (format!("POST {path}/share"), String::new()),
                (format!("GET {path}"), String::new()),
            ] {
                texts.push(call(&player, &line, body).await.text);
            }
            let replay = call(&player, &format!("GET {path}/replay?from={replayed}"), "").await;
            replayed = replay.json()["total"].as_u64().unwrap() - 1;
            texts.push(replay.text);
            let pushed = next_match(&mut player.live::<G>(seated.id).await.unwrap()).await;
            texts.push(serde_json::to_string(&pushed).unwrap());
            moments.push((inspect(&club).await, texts));
        }

        seated.finish::<G>().await;
        let over = inspect(&club).await;
        let told_at_the_end = call(&seated.players[0], &format!("GET {path}/replay"), "").await.text;
        moments.retain(|(now, _)| now["status"] == "playing");
        assert!(!moments.is_empty());
        for (now, texts) in moments {
            for secret in secrets(G::KIND, &now["state"], &over["state"]) {
                assert!(told_at_the_end.contains(&secret), "{secret} is not how the secret is written");
                assert_eq!(texts.iter().find(|text| text.contains(&secret)), None, "{secret} shows");
            }
        }
    }
}
