//! A table from a spreadsheet or a text editor, with or without a header and a title.

use itertools::Itertools;

use super::{BadLines, numbered_lines};
use crate::text::{quoted, sort_key};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// What a kind of file holds.
pub struct Layout<const N: usize> {
    /// In the order that a file without a header follows.
    pub columns: [Column; N],
    /// Whether a line that has only this cell could be an entry. If not, it may be a title.
    pub stands_alone: fn(&str) -> bool,
}

pub struct Column {
    /// What a header may call it; case and accents do not count. Messages use the first.
    pub names: &'static [&'static str],
    pub required: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Table<const N: usize> {
    pub rows: Vec<Row<N>>,
    /// What was passed over, so that nothing is dropped in silence.
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Row<const N: usize> {
    pub line: usize,
    /// Trimmed, in the layout's order, and empty where an optional cell is missing.
    pub cells: [String; N],
}

/// A line that is not blank, without its empty cells at the end.
struct Line {
    number: usize,
    cells: Vec<String>,
}

/// For each column, the letters of its names.
type Names<const N: usize> = [Vec<String>; N];

/// Where a file keeps each column, and how many cells a line may have.
struct Shape<const N: usize> {
    positions: [Option<usize>; N],
    width: usize,
}

impl<const N: usize> Layout<N> {
    /// The well-formed rows. The others go to `bad`, where the caller adds those whose values are wrong.
    pub fn read(&self, text: &str, bad: &mut BadLines) -> Table<N> {
        let lines = split(text, bad);
        let known =
            self.columns.each_ref().map(|column| column.names.iter().map(|name| letters_of(name)).collect());
        let header =
            lines.iter().enumerate().find_map(|(at, line)| Some((at, self.shape_of_header(line, &known)?)));
        let titles = self.count_titles(&lines, header.as_ref().map(|(at, _)| *at));
        let mut warnings: Vec<_> = lines[..titles]
            .iter()
            .map(|line| {
                format!("Line {} was read as a title: {}.", line.number, quoted(&line.cells.join(" ")))
            })
            .collect();

        let shape = match header.filter(|(at, _)| *at == titles) {
            Some((at, shape)) => {
                let unused = |position: &usize| !shape.positions.contains(&Some(*position));
                let names = (0..shape.width).filter(unused).map(|position| &lines[at].cells[position]);
                let names = names.filter(|name| !name.is_empty());
                warnings.extend(names.map(|name| format!("The column {} was not used.", quoted(name))));
                shape
            }
            None => Shape { positions: std::array::from_fn(Some), width: N },
        };
        if let Some(first) = lines.get(titles)
            && let Some(missing) = self.missing_from_header(first, &known)
        {
            bad.add(first.number, format!("the header has no {missing} column"));
            return Table { rows: Vec::new(), warnings };
        }
        // Lists that were pasted one after another repeat their header.
        let entries = lines[titles..].iter().filter(|line| self.shape_of_header(line, &known).is_none());
        let rows = entries.filter_map(|line| bad.check(line.number, self.row(line, &shape))).collect();
        Table { rows, warnings }
    }

    /// A header names every required column.
    fn shape_of_header(&self, line: &Line, known: &Names<N>) -> Option<Shape<N>> {
        let names = line.cells.iter().map(|cell| letters_of(cell)).collect_vec();
        let positions = known
            .each_ref()
            .map(|known| known.iter().find_map(|known| names.iter().position(|name| name == known)));
        let complete =
            self.columns.iter().zip(positions).all(|(column, at)| at.is_some() || !column.required);
        complete.then_some(Shape { positions, width: names.len() })
    }

    /// The required column that a line of nothing but columns' names leaves out. Without this, a
    /// column of passwords would be read as usernames.
    fn missing_from_header(&self, line: &Line, known: &Names<N>) -> Option<&'static str> {
        let names = line.cells.iter().map(|cell| letters_of(cell)).collect_vec();
        let is_header = names.iter().all(|name| known.iter().flatten().contains(name));
        let mut unnamed = self
            .columns
            .iter()
            .zip(known)
            .filter(|(_, known)| !names.iter().any(|name| known.contains(name)));
        unnamed.find(|(column, _)| is_header && column.required).map(|(column, _)| column.names[0])
    }

    /// Above a header, everything is a title. With no header, a title is a lone cell that cannot be
    /// an entry and that stands out from the entries: by a blank line, or by their having more cells.
    fn count_titles(&self, lines: &[Line], header: Option<usize>) -> usize {
        const MOST: usize = 10;
        let required = self.columns.iter().filter(|column| column.required).count();
        let fills_the_columns = |line: &Line| required > 1 && line.cells.len() >= required;
        let could_be_entry = |line: &Line| fills_the_columns(line) || (self.stands_alone)(&line.cells[0]);
        let is_lone = |line: &Line| line.cells.len() == 1;
        let entries_above = |at: usize| lines[..at].iter().any(|line| !is_lone(line) && could_be_entry(line));
        if let Some(at) = header.filter(|&at| at <= MOST && !entries_above(at)) {
            return at;
        }
        let count = lines.iter().take(MOST).take_while(|line| is_lone(line) && !could_be_entry(line)).count();
        match lines.split_at(count) {
            ([.., title], entries @ [first, ..])
                if first.number > title.number + 1 || !entries.iter().all(is_lone) =>
            {
                count
            }
            _ => 0,
        }
    }

    fn row(&self, line: &Line, shape: &Shape<N>) -> Result<Row<N>, String> {
        let cells =
            shape.positions.map(|at| at.and_then(|at| line.cells.get(at)).cloned().unwrap_or_default());
        let expected = || self.columns.iter().map(|column| column.names[0]).join(", ");
        let found = line.cells.len();
        if found > shape.width {
            return Err(format!(
                "there are {found} cells, more than the {} expected ({})",
                shape.width,
                expected()
            ));
        }
        match self.columns.iter().zip(&cells).find(|(column, cell)| column.required && cell.is_empty()) {
            Some((column, _)) => {
                Err(format!("the {} is missing (the cells are {})", column.names[0], expected()))
            }
            None => Ok(Row { line: line.number, cells }),
        }
    }
}

fn letters_of(name: &str) -> String {
    sort_key(name).chars().filter(char::is_ascii_alphanumeric).collect()
}

/// No cell of these files holds a line break, so each line is split alone: a stray quote then
/// spoils its own line and not the rest of the file.
fn split(text: &str, bad: &mut BadLines) -> Vec<Line> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator(text) as u8).build();
    let mut lines = Vec::new();
    for (number, line) in numbered_lines(text) {
        match cells(&mut reader, line.trim_matches(' ')) {
            Some(cells) if cells.is_empty() => {}
            Some(cells) => lines.push(Line { number, cells }),
            None => bad.add(number, "a quote is opened and not closed"),
        }
    }
    lines
}

fn cells(reader: &mut csv_core::Reader, line: &str) -> Option<Vec<String>> {
    let input = format!("{line}\n");
    let (mut bytes, mut ends) = (vec![0; input.len()], vec![0; input.len()]);
    reader.reset();
    let (result, _, _, count) = reader.read_record(input.as_bytes(), &mut bytes, &mut ends);
    let bounds = std::iter::once(&0).chain(&ends[..count]).tuple_windows();
    let mut cells =
        bounds.map(|(&from, &to)| String::from_utf8_lossy(&bytes[from..to]).trim().to_owned()).collect_vec();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    (line.is_empty() || result == csv_core::ReadRecordResult::Record).then_some(cells)
}

/// The separator that ends the first cell of most lines. Later cells have no vote, because a
/// password may hold any character; a tie goes to the later line, because a title comes first.
fn separator(text: &str) -> char {
    let first_separator =
        |line: &str| line.split('"').step_by(2).flat_map(str::chars).find(|c| SEPARATORS.contains(c));
    let votes = numbered_lines(text).filter_map(|(_, line)| first_separator(line)).collect_vec();
    let counts = votes.iter().counts();
    votes.iter().max_by_key(|vote| counts[vote]).copied().unwrap_or(',')
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEOPLE: Layout<2> = Layout {
        columns: [
            Column { names: &["name", "nombre"], required: true },
            Column { names: &["motto", "lema"], required: false },
        ],
        stands_alone: |cell| !cell.contains(' '),
    };

    fn read(text: &str) -> (Vec<[String; 2]>, Vec<usize>) {
        let mut bad = BadLines::default();
        let rows = PEOPLE.read(text, &mut bad).rows.into_iter().map(|row| row.cells).collect();
        (rows, bad.lines().iter().map(|bad| bad.line).collect())
    }

    #[test]
    fn every_way_of_saving_a_table_gives_the_same_rows() {
        let expected = vec![["ana".to_owned(), "a,b;c".to_owned()], ["bea".to_owned(), String::new()]];
        for text in [
            "ana,\"a,b;c\"\nbea",
            "ana\ta,b;c\rbea\r",
            "NOMBRE;Lema\r\n ana ;\"a,b;c\"\r\n\r\nbea;\r\n;\r\n",
            "Class of 2027, group B\n\nname\tmotto\nana\ta,b;c\nbea\t\n",
            "Class of 2027;\nana;\"a,b;c\"\nbea;\n",
            "motto,age,name\n\"a,b;c\",9,ana\n,9,bea\n",
            "name,motto\nana,\"a,b;c\"\nname,motto\nbea,\n",
        ] {
            assert_eq!(read(text), (expected.clone(), vec![]), "{text:?}");
        }
    }

    #[test]
    fn a_title_and_an_unused_column_are_reported() {
        let table = PEOPLE.read("Group B\nname,age\nana,9", &mut BadLines::default());
        assert_eq!(
            table.warnings,
            ["Line 1 was read as a title: “Group B”.", "The column “age” was not used."]
        );
    }

    #[test]
    fn a_wrong_first_entry_is_not_mistaken_for_a_title() {
        assert_eq!(read("ana maria\nbea").0.len(), 2);
    }

    #[test]
    fn a_header_without_a_required_column_is_not_read_as_an_entry() {
        assert_eq!(read("Lema\nonward\nupward"), (vec![], vec![1]));
    }

    #[test]
    fn entries_above_a_late_header_are_kept() {
        assert_eq!(read("ana,x\nname,motto\nbea,y").0.len(), 2);
    }

    #[test]
    fn each_malformed_line_is_named_and_the_others_are_read() {
        let (rows, mut bad) = read("ana,x,y\n,x\n\"open,x\nbea,x");
        bad.sort_unstable();
        assert_eq!((rows.len(), bad), (1, vec![1, 2, 3]));
    }
}
