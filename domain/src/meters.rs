//! What the domain measures of itself. A measurement is a few atomic additions.

use std::time::Instant;

use prometheus::{Histogram, HistogramOpts, IntGauge, Registry};

/// The edges of every histogram's buckets, in seconds.
pub const BUCKETS: [f64; 15] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];

pub struct Meters {
    pub(crate) tick_lateness: Histogram,
    commit_time: Histogram,
    commits_waiting: IntGauge,
}

/// A commit that counts as waiting until this is dropped.
pub(crate) struct Waiting<'a>(&'a Meters, Instant);

impl Meters {
    pub(crate) fn new() -> Self {
        const VALID: &str = "the names and the buckets are constants";
        let histogram = |name, help| {
            Histogram::with_opts(HistogramOpts::new(name, help).buckets(BUCKETS.into())).expect(VALID)
        };
        Self {
            tick_lateness: histogram("recreo_tick_lateness_seconds", "How long after its time a tick began."),
            commit_time: histogram(
                "recreo_commit_duration_seconds",
                "From queueing a commit until it is durable.",
            ),
            commits_waiting: IntGauge::new("recreo_commit_queue_depth", "Commits that wait for the store.")
                .expect(VALID),
        }
    }

    pub fn register(&self, registry: &Registry) -> prometheus::Result<()> {
        registry.register(Box::new(self.tick_lateness.clone()))?;
        registry.register(Box::new(self.commit_time.clone()))?;
        registry.register(Box::new(self.commits_waiting.clone()))
    }

    pub(crate) fn commit(&self) -> Waiting<'_> {
        self.commits_waiting.inc();
        Waiting(self, Instant::now())
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        let Self(meters, since) = self;
        meters.commits_waiting.dec();
        meters.commit_time.observe(since.elapsed().as_secs_f64());
    }
}
