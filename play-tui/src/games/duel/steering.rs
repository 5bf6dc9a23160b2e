//! Which way the player wants to walk, from whatever the terminal tells of its keys.
//!
//! One that reports releases gives the keys that are down. The others only repeat the latest key
//! after a delay, so there a press is one step, quick repeats are a key held, and Shift keeps walking.

use std::time::{Duration, Instant};

use recreo_openapi::games::duel::Direction;

/// Key repeats come closer together than this, and a finger's taps do not.
const REPEAT_GAP: Duration = Duration::from_millis(100);
/// Another key silences the repeats of one that is still down. This is how long the walk outlasts that.
const COAST: Duration = Duration::from_millis(450);

#[derive(Default)]
pub struct Steering {
    reports_releases: bool,
    /// Latest last.
    down: Vec<Direction>,
    /// A press that has not had its step yet.
    tapped: Option<Direction>,
    latest: Option<(Direction, Instant)>,
    repeating_until: Option<Instant>,
    running: Option<Direction>,
}

impl Steering {
    pub fn press(&mut self, direction: Direction, is_shifted: bool, now: Instant) {
        let is_repeat = if self.reports_releases {
            self.down.contains(&direction)
        } else {
            self.latest.is_some_and(|(latest, at)| latest == direction && now < at + REPEAT_GAP)
        };
        if !is_repeat {
            self.tapped = Some(direction);
            self.down.extend(self.reports_releases.then_some(direction));
        }
        self.latest = Some((direction, now));
        self.repeating_until = (is_repeat && !self.reports_releases).then_some(now + REPEAT_GAP);
        self.running = (is_shifted && !self.reports_releases).then_some(direction);
    }

    /// Any key's release shows that this terminal reports them.
    pub fn release(&mut self, direction: Option<Direction>) {
        (self.reports_releases, self.repeating_until, self.running) = (true, None, None);
        self.down.retain(|&held| Some(held) != direction);
    }

    /// A key that is not a direction was pressed.
    pub fn interrupt(&mut self, now: Instant) {
        let was_repeating = self.latest.is_some_and(|(_, at)| now < at + REPEAT_GAP);
        self.repeating_until =
            self.repeating_until.map(|until| if was_repeating { now + COAST } else { until });
    }

    /// The keys' releases will not be seen.
    pub fn let_go(&mut self) {
        *self = Self { reports_releases: self.reports_releases, ..Self::default() };
    }

    /// The way of the step that is due now.
    pub fn step(&mut self, now: Instant) -> Option<Direction> {
        let repeated = self.latest.filter(|_| self.repeating_until.is_some_and(|until| now < until));
        self.tapped
            .take()
            .or(self.down.last().copied())
            .or(repeated.map(|(direction, _)| direction))
            .or(self.running)
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Left, Up};

    use super::*;

    fn clock() -> impl Fn(u64) -> Instant {
        let start = Instant::now();
        move |millis| start + Duration::from_millis(millis)
    }

    #[test]
    fn without_releases_a_tap_is_one_step_and_a_held_key_stops_when_its_repeats_do() {
        let (mut steering, at) = (Steering::default(), clock());
        steering.press(Up, false, at(0));
        assert_eq!([steering.step(at(150)), steering.step(at(350))], [Some(Up), None]);
        for millis in (400..=700).step_by(30) {
            steering.press(Up, false, at(millis));
        }
        assert_eq!([700, 750, 850].map(|millis| steering.step(at(millis))), [Some(Up), Some(Up), None]);
    }

    #[test]
    fn without_releases_an_attack_does_not_stop_a_walk_dead_and_shift_keeps_walking() {
        let (mut steering, at) = (Steering::default(), clock());
        [0, 30].into_iter().for_each(|millis| steering.press(Up, false, at(millis)));
        steering.interrupt(at(50));
        assert_eq!([60, 400, 600].map(|millis| steering.step(at(millis))), [Some(Up), Some(Up), None]);
        steering.press(Left, true, at(700));
        assert_eq!([700, 9000].map(|millis| steering.step(at(millis))), [Some(Left); 2]);
        steering.press(Up, false, at(9100));
        assert_eq!([9100, 9300].map(|millis| steering.step(at(millis))), [Some(Up), None]);
    }

    #[test]
    fn with_releases_the_latest_key_that_is_down_wins() {
        let (mut steering, at) = (Steering::default(), clock());
        steering.release(None);
        [Up, Left].into_iter().for_each(|direction| steering.press(direction, false, at(0)));
        assert_eq!([0, 5000].map(|millis| steering.step(at(millis))), [Some(Left); 2]);
        steering.release(Some(Left));
        assert_eq!(steering.step(at(5200)), Some(Up));
        steering.let_go();
        assert_eq!(steering.step(at(5400)), None);
    }
}
