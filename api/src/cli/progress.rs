//! How far a long job has come. It goes to standard error, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use recreo_domain::maintenance::Stage;

pub fn bytes_so_far(doing: &'static str) -> ProgressBar {
    styled("{spinner} {msg}: {bytes} in {elapsed}").with_message(doing)
}

pub fn bytes_of(total: u64, doing: &'static str) -> ProgressBar {
    let bar = styled("{msg} {wide_bar} {bytes} of {total_bytes}, {eta} left").with_message(doing);
    bar.set_length(total);
    bar
}

/// Counts the items of each stage of a job.
pub fn stages() -> impl Fn(Stage, usize) + Sync {
    let bar = styled("{spinner} {msg}: {human_pos} in {elapsed}");
    move |stage, items| {
        let doing = match stage {
            Stage::Clearing => "Entries cleared",
            Stage::Replaying => "Matches replayed",
            Stage::Comparing => "Entries compared",
        };
        if bar.message() != doing {
            bar.set_message(doing);
            bar.reset();
        }
        bar.inc(items as u64);
    }
}

fn styled(template: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates in this file are well formed");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}
