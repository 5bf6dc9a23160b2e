//! The roster as a CSV file.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Pokemon, Race, Roster};
use crate::{
    files::{BadLines, Column, Layout, Loaded, Row, SettingsFile},
    text::{identity, quoted},
};

const LONGEST_NAME: usize = 40;

const LAYOUT: Layout<4> = Layout {
    columns: [
        Column { names: &["name", "nombre", "pokémon"], required: true },
        Column { names: &["strength", "fuerza"], required: true },
        Column { names: &["dexterity", "destreza"], required: true },
        Column { names: &["intelligence", "inteligencia"], required: true },
    ],
    stands_alone: |_| false,
};

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("a name has at most {LONGEST_NAME} characters")]
    LongName,
    #[error("the name holds the invisible character U+{0:04X}; type it again")]
    InvisibleCharacter(u32),
    #[error("a name cannot begin with =, +, - or @, because a spreadsheet would run it as a formula")]
    Formula,
    #[error("the name {name} is already on line {first}")]
    Repeated { name: String, first: usize },
    #[error("the {column} {reason}")]
    Attribute { column: &'static str, reason: String },
    #[error("a roster needs at least {} Pokémon: a rival, and one for the player", Roster::SMALLEST)]
    TooFew,
    #[error("a roster holds at most {} Pokémon, and this is one more", Roster::LARGEST)]
    TooMany,
}

impl SettingsFile for Race {
    const NAME: &'static str = "roster";
    const EXTENSION: &'static str = "csv";
    const EXAMPLE: &'static str =
        "name,strength,dexterity,intelligence\nAbra,1,7,9\nOnix,8,5,2\nPikachu,5,10,9\n";

    fn read(text: &str) -> Result<Loaded<Roster>, BadLines> {
        let mut bad = BadLines::default();
        let table = LAYOUT.read(text, &mut bad);
        check_repeats(&table.rows, &mut bad);
        let pokemon = table.rows.iter().filter_map(|row| entry(row, &mut bad)).collect_vec();
        if let Some(row) = table.rows.get(Roster::LARGEST) {
            bad.add(row.line, Fault::TooMany);
        }
        // Mending a bad line may be all that a short roster needs.
        if bad.is_empty() && pokemon.len() < Roster::SMALLEST {
            bad.add(table.rows.last().map_or(1, |row| row.line), Fault::TooFew);
        }
        let pokemon = bad.or(pokemon)?;

        let mut warnings = table.warnings;
        if pokemon.iter().all(Pokemon::is_flawless) {
            warnings.push("Every attribute is 10, so every run will take no time and score 100.".to_owned());
        }
        Ok(Loaded { value: Roster::sorted(pokemon), warnings })
    }

    fn write(roster: &Roster) -> String {
        let header = LAYOUT.columns.iter().map(|column| column.names[0]).join(",") + "\n";
        let lines = roster.pokemon().iter().map(|Pokemon { name, strength, dexterity, intelligence }| {
            format!("{},{strength},{dexterity},{intelligence}\n", cell(name))
        });
        std::iter::once(header).chain(lines).collect()
    }
}

pub(super) fn shipped() -> Roster {
    Race::read(include_str!("roster.csv")).expect("the shipped roster is valid").value
}

/// The row's Pokémon, or else nothing, having noted each of its faults.
fn entry(row: &Row<4>, bad: &mut BadLines) -> Option<Pokemon> {
    let name = bad.check(row.line, name(&row.cells[0]));
    let [strength, dexterity, intelligence] = [1, 2, 3].map(|at| {
        let fault = |reason| Fault::Attribute { column: LAYOUT.columns[at].names[0], reason };
        bad.check(row.line, row.cells[at].parse().map_err(fault))
    });
    Some(Pokemon { name: name?, strength: strength?, dexterity: dexterity?, intelligence: intelligence? })
}

fn name(cell: &str) -> Result<String, Fault> {
    if cell.chars().count() > LONGEST_NAME {
        Err(Fault::LongName)
    } else if let Some(character) = cell.chars().find(|&character| is_invisible(character)) {
        Err(Fault::InvisibleCharacter(character.into()))
    } else if identity(cell).starts_with(['=', '+', '-', '@']) {
        Err(Fault::Formula)
    } else {
        Ok(cell.to_owned())
    }
}

fn is_invisible(character: char) -> bool {
    let has_no_width = matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}');
    let steers_the_text = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || has_no_width || steers_the_text
}

fn check_repeats(rows: &[Row<4>], bad: &mut BadLines) {
    let mut first_lines = HashMap::new();
    for Row { line, cells: [name, ..] } in rows {
        let first = *first_lines.entry(identity(name)).or_insert(*line);
        if first != *line {
            bad.add(*line, Fault::Repeated { name: quoted(name), first });
        }
    }
}

/// Quoted if it holds anything that a reader might take for a separator.
fn cell(name: &str) -> String {
    if name.contains(['"', ',', ';', '|']) {
        format!("\"{}\"", name.replace('"', "\"\""))
    } else {
        name.to_owned()
    }
}
