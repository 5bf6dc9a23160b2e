use proptest::prelude::*;

use super::*;
use crate::Stored;

/// The stored bytes, which must read back as the value.
fn stored<T: Stored>(value: &T) -> Vec<u8> {
    let bytes = minicbor::to_vec(value).unwrap();
    assert_eq!(&minicbor::decode::<T>(&bytes).unwrap(), value);
    bytes
}

fn hex(value: &impl Stored) -> String {
    stored(value).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_stored_form_never_changes() {
    let mut game = given("Sd");
    assert_eq!(hex(&game.state.opening), "830302828465446974746f05050582830105f4830205f5");
    for (command, bytes) in [
        (Command::choose("eevee"), "83008465456576656505050583450504030201450504030201450504030201"),
        (Command::ClearTrack {}, "8104"),
        (set("SDISD"), "8201427902"),
        (Command::AddObstacle { obstacle: Obstacle::Intelligence, position: None }, "83020503"),
        (Command::RemoveObstacle { position: 0 }, "820300"),
        (RUN, "8205840118190a191652"),
        (FINISH, "820602"),
    ] {
        assert_eq!(hex(&game.play(&command)[0]), bytes, "{command:?}");
    }
    let mut records = Records::default();
    Race::credit(&mut records, &game.state, 0);
    assert_eq!(hex(&records), "84f6f6f68319165201191652");
    assert_eq!(hex(&roster("A,1,2,3\nB,4,5,6")), "8182846141010203846142040506");
}

#[test]
fn on_the_longest_track_an_edit_takes_six_bytes_and_the_whole_track_a_quarter_byte_an_obstacle() {
    assert_eq!(stored(&Event::Added { position: 9_999, obstacle: Obstacle::Strength }).len(), 6);
    assert_eq!(stored(&Event::Removed { position: 9_999 }).len(), 5);
    assert_eq!(stored(&Event::TrackSet(Track(track(&"SDII".repeat(2_500))))).len(), 2_505);
}

#[test]
fn a_stored_roster_with_nobody_to_draw_is_refused() {
    assert!(minicbor::decode::<Roster>(&[0x81, 0x80]).is_err());
}

#[test]
fn events_that_no_game_would_store_still_fold_and_show() {
    let mut game = given("S");
    let run = Event::Ran(Run { number: 0, time: u32::MAX, rival_time: 0, score: Score::PERFECT });
    let edits =
        [Event::Removed { position: 7 }, Event::Added { position: usize::MAX, obstacle: Obstacle::Strength }];
    game.apply(|_, _| [vec![run; 9], edits.to_vec()].concat());
    assert_eq!((game.seen().player.track, game.seen().runs_left), (track("S"), 0));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_track_of_any_length_reads_back(letters in "[SDI]{0,40}") {
        stored(&Track(track(&letters)));
    }
}
