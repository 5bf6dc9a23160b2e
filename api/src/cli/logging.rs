use std::io::IsTerminal;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::{Layer, filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use super::log_buffer::{Flusher, LogBuffer};

#[derive(clap::Args)]
pub struct Logging {
    /// The least that is logged: error, warn, info (a line for each request), debug or off
    #[arg(long, env = "RECREO_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    log_level: LevelFilter,
    /// How each line is written
    #[arg(long, env = "RECREO_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Logging {
    /// Logs to standard error. Dropping the guard writes out what is waiting.
    pub fn start(&self) -> Flusher {
        let (writer, guard) = LogBuffer::start();
        let is_coloured = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(is_coloured).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        let levels = Targets::new()
            .with_target("recreo", self.log_level)
            // It reports as an error every stranger who sends bytes that are not HTTP.
            .with_target("actix_http::h1::dispatcher", LevelFilter::OFF)
            .with_default(self.log_level.min(LevelFilter::WARN));
        tracing_subscriber::registry().with(lines).with(levels).init();
        guard
    }
}
