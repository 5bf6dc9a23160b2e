//! Times the named steps of a tour that is made several times.

use std::time::Instant;

use crate::report::median;

#[derive(Default)]
pub struct Stopwatch(Vec<(String, Vec<f64>)>);

impl Stopwatch {
    pub async fn time<T>(&mut self, step: &str, work: impl Future<Output = T>) -> T {
        let started = Instant::now();
        let outcome = work.await;
        self.note(step, started.elapsed().as_secs_f64() * 1e3);
        outcome
    }

    pub fn note(&mut self, step: &str, millis: f64) {
        match self.0.iter_mut().find(|(name, _)| name == step) {
            Some((_, times)) => times.push(millis),
            None => self.0.push((step.to_owned(), vec![millis])),
        }
    }

    /// In milliseconds, and in the order of the tour.
    pub fn medians(self) -> impl Iterator<Item = (String, f64)> {
        self.0.into_iter().map(|(step, times)| (step, median(times)))
    }
}
