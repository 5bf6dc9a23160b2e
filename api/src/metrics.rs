//! The server's figures, for Prometheus. A request only adds to counters that are already at hand.

use std::time::Duration;

use actix_web::http::StatusCode;
use prometheus::{
    Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry, TextEncoder,
};
use recreo_domain::{Activity, Recreo, meters::BUCKETS};

pub struct Metrics {
    registry: Registry,
    /// By the first digit of the status.
    requests: [IntCounter; 5],
    request_time: Histogram,
    matches: IntGaugeVec,
    ticking: IntGaugeVec,
    pub sockets: IntGauge,
}

impl Metrics {
    pub fn new(recreo: &Recreo) -> prometheus::Result<Self> {
        let requests =
            IntCounterVec::new(Opts::new("recreo_requests_total", "Requests answered."), &["status"])?;
        let request_time =
            HistogramOpts::new("recreo_request_duration_seconds", "From a request's head to its reply.");
        let matches = Opts::new("recreo_matches", "Matches that have not ended.");
        let ticking = Opts::new("recreo_matches_ticking", "Live matches that this process is running.");
        let metrics = Self {
            registry: Registry::new(),
            requests: ["1xx", "2xx", "3xx", "4xx", "5xx"].map(|class| requests.with_label_values(&[class])),
            request_time: Histogram::with_opts(request_time.buckets(BUCKETS.into()))?,
            matches: IntGaugeVec::new(matches, &["game", "status"])?,
            ticking: IntGaugeVec::new(ticking, &["game"])?,
            sockets: IntGauge::new("recreo_sockets", "Open WebSockets.")?,
        };
        let registry = &metrics.registry;
        registry.register(Box::new(requests))?;
        registry.register(Box::new(metrics.request_time.clone()))?;
        registry.register(Box::new(metrics.matches.clone()))?;
        registry.register(Box::new(metrics.ticking.clone()))?;
        registry.register(Box::new(metrics.sockets.clone()))?;
        recreo.meters().register(registry)?;
        Ok(metrics)
    }

    pub fn count_request(&self, status: StatusCode, took: Duration) {
        self.requests[usize::from(status.as_u16() / 100).min(5) - 1].inc();
        self.request_time.observe(took.as_secs_f64());
    }

    /// How many requests have been answered, and how long they took in all.
    pub fn traffic(&self) -> (u64, Duration) {
        (self.request_time.get_sample_count(), Duration::from_secs_f64(self.request_time.get_sample_sum()))
    }

    pub fn text(&self, recreo: &Recreo) -> prometheus::Result<String> {
        for Activity { game, waiting, playing, ticking } in recreo.activity() {
            let game: &str = game.into();
            self.matches.with_label_values(&[game, "waiting"]).set(waiting as i64);
            self.matches.with_label_values(&[game, "playing"]).set(playing as i64);
            self.ticking.with_label_values(&[game]).set(ticking as i64);
        }
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}
