//! A bot that plays a live duel as a guest.
//!
//! `cargo run -p recreo-openapi --example duel_bot -- http://127.0.0.1:8080 '{"difficulty": "easy"}'`

use recreo_openapi::{
    Client, LiveMessage, MatchOf, Result,
    games::duel::{
        Action, Command, Duel, Setup,
        sparring::{Player, Style},
    },
};

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let argument = |number, default: &str| std::env::args().nth(number).unwrap_or_else(|| default.to_owned());
    let run = async {
        let setup = serde_json::from_str(&argument(2, "{}"))?;
        let duel = play(&Client::new(&argument(1, "http://127.0.0.1:8080"))?, &setup).await?;
        let figures = duel.state.summary.map(|summary| summary.figures);
        println!("{}: {}", duel.summary.results[0], serde_json::to_string_pretty(&figures)?);
        Ok::<_, Box<dyn std::error::Error>>(())
    };
    if let Err(error) = run.await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

/// Plays until the duel is over, and returns it.
pub async fn play(client: &Client, setup: &Setup) -> Result<MatchOf<Duel>> {
    let mut duel = client.create::<Duel>(setup).await?;
    let mut socket = client.player_of(&duel).live::<Duel>(duel.id).await?;
    let mut player = Player::new(Style::Quick, 0);

    while duel.status.is_open() {
        match socket.next().await? {
            Some(LiveMessage::Match { whole }) => duel = whole,
            Some(LiveMessage::Frame { frame }) => {
                duel.state.apply(&frame);
                let is_dead = duel.state.me().is_some_and(|me| me.revive_by.is_some());
                let actions = if is_dead { vec![Action::Revive {}] } else { player.act(&duel.state) };
                if !actions.is_empty() {
                    socket.send(&Command::Act { actions }).await?;
                }
            }
            Some(LiveMessage::Problem { problem }) => eprintln!("{problem}"),
            None => return Err(recreo_openapi::Error::Unreachable("it closed the socket".to_owned())),
        }
    }
    Ok(duel)
}
