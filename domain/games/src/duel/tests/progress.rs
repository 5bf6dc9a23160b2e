use itertools::Itertools;

use super::*;
use crate::Id;

/// A minute's duel, won with one kill.
fn sheet(points: i64, kill_ms: u64) -> Sheet {
    let counts = Counts {
        duels: 1,
        won: 1,
        play_ms: 60_000,
        points,
        kills: 1,
        kill_ms,
        kill_actions: 5,
        attacks: 4,
        landed: 3,
        ..Counts::default()
    };
    Sheet {
        mode: Mode::Series,
        clock: Clock::Live,
        difficulty: Difficulty::Hard,
        scored: true,
        verdict: Won,
        counts,
        fastest_kill_ms: Some(kill_ms),
    }
}

fn finished(minute: u64, sheet: Sheet) -> Entry {
    (Id(minute), Time::from_unix_millis(minute * 60_000), sheet)
}

fn career<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> Career {
    let mut career = Career::default();
    sheets.into_iter().for_each(|sheet| career.add(sheet));
    career
}

#[test]
fn duels_less_than_thirty_minutes_apart_are_one_session() {
    let entries =
        [finished(100, sheet(10, 1000)), finished(70, sheet(20, 3000)), finished(39, sheet(40, 1000))];
    let found = sessions(entries).collect_vec();
    let outline =
        found.iter().map(|(session, oldest, _)| (session.duels.len(), session.totals.points, *oldest));
    assert_eq!(outline.collect_vec(), [(2, 30, Id(70)), (1, 40, Id(39))]);
    let Figures { time_to_kill_ms, actions_per_kill, accuracy, reaction_ms, .. } = found[0].0.totals;
    assert_eq!(
        (time_to_kill_ms, actions_per_kill, accuracy, reaction_ms),
        (Some(2000), Some(5.0), Some(0.75), None)
    );
}

#[test]
fn stepped_and_unscored_duels_are_on_the_score_sheet_but_in_no_figure() {
    let sheets = [
        Sheet { clock: Clock::Stepped, ..sheet(900, 50) },
        Sheet { scored: false, ..sheet(900, 50) },
        sheet(10, 4000),
        sheet(20, 5000),
    ];
    let entries =
        [200, 4, 3, 2].into_iter().zip(sheets).map(|(minute, sheet)| finished(minute, sheet)).collect_vec();
    let lines = sessions(entries.clone()).flat_map(|(session, ..)| session.duels);
    assert_eq!(lines.map(|line| line.counted).collect_vec(), [false, false, true, true]);

    let progress = Progress::of(&career(&sheets), entries);
    assert_eq!(progress.duels.iter().map(|line| line.figures.points).collect_vec(), [20, 10]);
    assert_eq!(progress.sessions.iter().map(|point| point.figures).collect_vec(), [progress.totals]);
    assert_eq!((progress.bests[0].points, progress.bests[0].fastest_kill_ms), (20, Some(4000)));
}

#[test]
fn a_career_is_the_same_in_whatever_order_its_duels_are_added() {
    let sheets = [
        sheet(10, 1000),
        sheet(-5, 500),
        Sheet { difficulty: Difficulty::Easy, ..sheet(7, 100) },
        Sheet { verdict: Lost, ..sheet(99, 1) },
    ];
    assert!(sheets.iter().permutations(4).map(career).all_equal());
    assert_eq!(career(&sheets).bests.iter().map(|bests| bests.points).collect_vec(), [7, 10]);
}

#[test]
fn a_finished_duel_gives_each_player_their_own_sheet() {
    let mut duel = Match::against_bea("live", (3, 7));
    assert_eq!(Duel::sheet(&duel.scenario.state, ANA), None);
    duel.act(ANA, &[POTION, HIT, CHARGE, cast(3, 7)]).unwrap();
    duel.tick();
    let [ana, bea] = [ANA, BEA].map(|seat| Duel::sheet(&duel.scenario.state, seat).unwrap());
    assert_eq!(
        (ana.verdict, ana.counts.kill_actions, ana.counts.landed, ana.fastest_kill_ms),
        (Won, 3, 2, Some(50))
    );
    assert_eq!((bea.verdict, bea.counts.deaths, bea.counts.points), (Lost, 1, 0));
}
