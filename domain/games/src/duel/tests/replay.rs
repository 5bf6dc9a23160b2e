//! What is stored: its size, and that it means the same for good.

use super::*;

/// Logs of the first stored format, with a digest of the JSON of ana's replay. Never rewrite one.
///
/// They were played with another grid, step, damage and points formula than any version has shipped.
const FROZEN: [(&[u8], u64); 2] = [
    (include_bytes!("fixtures/series-v1.cbor"), 0xe84b_ad15_8312_e4d5),
    (include_bytes!("fixtures/teams-v1.cbor"), 0x8af7_1aac_ac8f_1407),
];

/// FNV-1a.
fn digest(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A digest changes with the wire types too. Update it only for a change to those.
#[test]
fn a_frozen_duel_replays_byte_for_byte_with_no_decision_code() {
    for (stored, expected) in FROZEN {
        let (opening, log) = load(stored);
        let json = serde_json::to_vec(&replay(&opening, &log, Perspective::Seat(ANA))).unwrap();
        assert_eq!(digest(&json), expected);
        assert_eq!(store(&opening, &log), stored);
    }
}

#[test]
fn the_frozen_duels_hold_every_event_and_were_played_under_other_rules() {
    let duels = FROZEN.map(|(stored, _)| load(stored));
    let events = || duels.iter().flat_map(|(_, log)| log);
    assert_eq!(events().map(std::mem::discriminant).collect::<std::collections::HashSet<_>>().len(), 20);
    assert!(duels.iter().all(|(opening, _)| opening.rules != Rules::CURRENT));
    assert!(events().any(|event| matches!(event, Event::Struck { damage, .. } if *damage != rules::DAMAGE)));
}

/// The bytes stored of a minute in which ana runs in a square and holds every key down.
fn busy_minute(setup: Value) -> usize {
    let mut duel = Match::of(setup).running();
    for tick in 0..1200 {
        let way = [Up, Right, Down, Left][tick / 16 % 4];
        duel.act(ANA, &[go(way), HIT, POTION, CHARGE, cast(9, 7), REVIVE]).unwrap();
        duel.tick();
    }
    assert_eq!(duel.view().tick, 1200);
    store(&duel.scenario.state.opening, &duel.log).len()
}

#[test]
fn a_busy_minute_takes_under_twelve_kilobytes_and_under_twenty_with_the_largest_crowd() {
    let series = busy_minute(json!({"seed": 1, "difficulty": "impossible"}));
    let crowd = busy_minute(json!({"seed": 1, "arrival": "all_at_once", "enemies": vec![json!({}); 20]}));
    assert!(series < 12_000 && crowd < 20_000, "{series} and {crowd} bytes");
}
