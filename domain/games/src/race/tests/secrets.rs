use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::{Status, Viewer};

/// Everything that the player and a spectator are sent, from the start and through these commands.
fn sent(rival_track: &str, commands: &[Command]) -> Vec<serde_json::Value> {
    let mut sent = Vec::new();
    for perspective in [Perspective::Seat(0), Perspective::Spectator] {
        let viewer = Viewer { perspective, status: Status::Playing, names: &[] };
        let mut game = given(rival_track);
        sent.push(json!(game.view(perspective)));
        for command in commands {
            let events = game.play(command);
            sent.extend(events.iter().map(|event| json!(Race::notice(&game.state, event, &viewer))));
            sent.push(json!(game.view(perspective)));
        }
    }
    sent
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn games_that_differ_only_in_hidden_kinds_differ_only_in_the_total_that_a_run_shows(
        one in "[SDIsdi]{1,9}",
        kinds in "[sdi]{9}",
    ) {
        let swap = |(kept, kind): (char, char)| if kept.is_lowercase() { kind } else { kept };
        let other: String = one.chars().zip(kinds.chars()).map(swap).collect();
        // This track is too slow to end the game with a perfect score.
        let mut commands = vec![Command::choose("caterpie"), set("ISISISIS")];
        if given(&one).state.opening.rival.total() == given(&other).state.opening.rival.total() {
            commands.extend([RUN, Command::ClearTrack {}]);
        }
        prop_assert_eq!(sent(&one, &commands), sent(&other, &commands));
    }
}

#[test]
fn times_are_withheld_along_the_streak_that_follows_a_hidden_obstacle() {
    let times = given("SSdDDII").seen().rival.times;
    assert_eq!(times, [Some(5), Some(4), None, None, None, Some(5), Some(4)]);
}

#[test]
fn an_administrator_sees_during_play_what_everyone_sees_at_the_end() {
    let mut game = given("SsD");
    assert_eq!(game.seen().rival.time, None);
    let rival = game.view(Perspective::Administrator).rival;
    assert_eq!(json!(rival.track), json!(track("SSD")));
    assert_eq!(json!([rival.times, rival.time, rival.hidden]), json!([[5, 4, 5], 14, [1]]));

    game.play(&FINISH);
    assert_eq!(game.seen().rival, rival);
    assert_eq!(game.view(Perspective::Spectator).rival, rival);
}
