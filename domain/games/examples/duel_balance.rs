//! Prints the balance table of `docs/duel.md`: scripted players against each kind and difficulty.

use recreo_games::duel::{
    BotSetup, Difficulty, Kind, Refusal, Setup,
    sparring::{Style, Trial},
};
use strum::VariantArray;

const SEEDS: u32 = 200;

fn main() -> Result<(), Refusal> {
    let styles: String = Style::VARIANTS.iter().map(|style| format!(" {style} |")).collect();
    println!("| difficulty | enemy |{styles}");
    println!("|{}", " --- |".repeat(2 + Style::VARIANTS.len()));
    for &difficulty in Difficulty::VARIANTS {
        for kind in Kind::VARIANTS.iter().copied().map(Some).chain([None]) {
            let enemies = kind.map(|kind| vec![BotSetup::of(kind)]);
            let setup = Setup { difficulty, enemies, ..Setup::default() };
            print!(
                "| `{difficulty}` | {} |",
                kind.map_or("the series".to_owned(), |kind| format!("`{kind}`"))
            );
            for &style in Style::VARIANTS {
                let trial = Trial::run(&setup, style, SEEDS)?;
                let seconds = trial.mean(|won| won.time_to_kill_ms.unwrap_or_default() as f64 / 1e3);
                let points = trial.mean(|won| won.points as f64 / won.kills as f64);
                let kill =
                    seconds.zip(points).map(|(seconds, points)| format!(", {seconds:.1} s, {points:.0}"));
                print!(" {}%{} |", trial.win_percent(), kill.unwrap_or_default());
            }
            println!();
        }
    }
    Ok(())
}
