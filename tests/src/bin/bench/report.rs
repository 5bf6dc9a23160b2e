//! Results, as Markdown.

use itertools::Itertools;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

pub fn machine() -> anyhow::Result<()> {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()))?;
    let brand = system.cpus().first().map_or("", |cpu| cpu.brand());
    println!("{} cores, {brand}, {}", system.cpus().len(), System::kernel_long_version()?);
    Ok(())
}

/// Begins a table.
pub fn heading(columns: &[&str]) {
    println!("\n| {} |\n| --- |{}", columns.join(" | "), " ---: |".repeat(columns.len() - 1));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", cells.into_iter().join(" | "));
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let sorted = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
    sorted.get(sorted.len() / 2).copied().unwrap_or(f64::NAN)
}

/// The median of each column.
pub fn medians(rounds: &[Vec<f64>]) -> impl Iterator<Item = String> {
    (0..rounds[0].len()).map(|column| figure(median(rounds.iter().map(|round| round[column]))))
}

/// Three significant digits: the fourth is noise.
pub fn figure(value: f64) -> String {
    let magnitude = if value > 0.0 { value.log10().floor() as i32 } else { 2 };
    let unit = 10_f64.powi(magnitude - 2);
    format!("{:.*}", (2 - magnitude).clamp(0, 3) as usize, (value / unit).round() * unit)
}

pub fn percent(ratio: f64) -> String {
    format!("{:.0}%", ratio * 100.0)
}
