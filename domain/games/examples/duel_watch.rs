//! Prints a scripted player's duel as a strip of grids, one for each step's time.
//!
//! Arguments: a style (`quick`, `average`, `slow` or `standing`), a seed, and a set-up in JSON.

use std::{
    env,
    error::Error,
    io::{self, Write},
};

use itertools::Itertools;
use recreo_games::duel::sparring::{Bout, Picture, Player};

const GRIDS_IN_A_ROW: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index, default: &str| env::args().nth(index).unwrap_or_else(|| default.to_owned());
    let (style, seed) = (argument(1, "average").parse()?, argument(2, "0").parse()?);
    let mut bout = Bout::new(&serde_json::from_str(&argument(3, "{}"))?, seed)?;
    let (width, step) = (usize::from(bout.opening.rules.width), bout.opening.rules.intervals.step);

    let grids = bout.played_by(Player::new(style, seed)).step_by(step as usize).map(|view| {
        let health = view.fighters.iter().take(3).map(|fighter| fighter.hp).join(" ");
        format!("{:width$}\n{}", format!("t{} hp {health}", view.tick), Picture(&view))
    });
    for row in &grids.chunks(GRIDS_IN_A_ROW) {
        let row = row.collect_vec();
        for line in 0..row[0].lines().count() {
            writeln!(io::stdout(), "{}", row.iter().filter_map(|grid| grid.lines().nth(line)).join("  "))?;
        }
    }
    Ok(())
}
