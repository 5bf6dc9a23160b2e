//! A run, played out in a few seconds.

use std::time::Instant;

use recreo_openapi::games::race::View;

const SECONDS_A_UNIT: f64 = 0.15;
const SHORTEST_AND_LONGEST: (f64, f64) = (1.5, 5.0);
/// Both stand at the line for a moment before the score shows.
const PAUSE_AT_THE_LINE: f64 = 0.4;

pub struct Sprint {
    /// The game before the run, which does not give its result away.
    pub view: View,
    /// Each obstacle's time, for the rival and for the player.
    times: [Vec<f64>; 2],
    began: Instant,
    /// The race's units of time that pass in a second, and how many have passed.
    pace: f64,
    clock: f64,
    seconds: f64,
}

impl Sprint {
    pub fn new(before: View, after: &View, now: Instant) -> Option<Self> {
        let (run, lane) = (after.runs.last()?, after.last_run.as_ref()?);
        let longest = f64::from(run.time.max(run.rival_time).max(1));
        let seconds = (longest * SECONDS_A_UNIT).clamp(SHORTEST_AND_LONGEST.0, SHORTEST_AND_LONGEST.1);
        Some(Self {
            view: View { player: after.player.clone(), ..before },
            times: [
                shared_out(&after.rival.times, run.rival_time),
                lane.times.iter().copied().map(f64::from).collect(),
            ],
            began: now,
            pace: longest / seconds,
            clock: 0.0,
            seconds,
        })
    }

    /// Whether it goes on.
    pub fn advance(&mut self, now: Instant) -> bool {
        let elapsed = now.duration_since(self.began).as_secs_f64();
        self.clock = elapsed * self.pace;
        elapsed < self.seconds + PAUSE_AT_THE_LINE
    }

    /// How many obstacles the rival and the player have behind them.
    pub fn progress(&self) -> [f64; 2] {
        self.times.each_ref().map(|times| passed(times, self.clock))
    }
}

/// The obstacles whose times are hidden share what is missing from the total.
fn shared_out(times: &[Option<u8>], total: u32) -> Vec<f64> {
    let missing = f64::from(total) - times.iter().flatten().copied().map(f64::from).sum::<f64>();
    let share = missing / times.iter().filter(|time| time.is_none()).count() as f64;
    times.iter().map(|time| time.map_or(share, f64::from)).collect()
}

fn passed(times: &[f64], mut clock: f64) -> f64 {
    for (index, &time) in times.iter().enumerate() {
        if clock < time {
            return index as f64 + clock / time;
        }
        clock -= time;
    }
    times.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runner_reaches_the_line_at_its_total_whatever_is_hidden() {
        let times = shared_out(&[Some(4), None, Some(0), None], 10);
        assert_eq!([2.0, 4.0, 7.0, 10.0, 99.0].map(|clock| passed(&times, clock)), [0.5, 1.0, 3.0, 4.0, 4.0]);
    }
}
