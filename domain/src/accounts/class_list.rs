//! A class list: a username and an optional password on each line.

use foldhash::HashMap;
use futures_util::future::try_join_all;
use recreo_games::{
    files::{self, BadLines, Column, Layout, Loaded},
    text::quoted,
};

use super::{Accounts, Administrator, Password, Role, Username, password::Hasher};
use crate::{Denial, Result, audit::Action, error::retrying, store::Commit, upload};

/// Each password takes tens of milliseconds to hash, and the reply waits for them all.
const MOST_NAMES: usize = 2000;

const LAYOUT: Layout<2> = Layout {
    columns: [
        Column {
            names: &[
                "username",
                "usernames",
                "user",
                "users",
                "login",
                "usuario",
                "usuaria",
                "usuarios",
                "nombre de usuario",
                "name",
                "names",
                "nombre",
                "nombres",
                "student",
                "students",
                "alumno",
                "alumna",
                "alumno/a",
                "alumnos",
                "estudiante",
                "estudiantes",
                "player",
                "jugador",
            ],
            required: true,
        },
        Column {
            names: &[
                "password",
                "passwords",
                "pass",
                "contraseña",
                "contraseñas",
                "contrasena",
                "clave",
                "claves",
            ],
            required: false,
        },
    ],
    stands_alone: |cell| cell.parse::<Username>().is_ok(),
};

/// What an import did or, in a dry run, would do.
#[derive(Debug, Default)]
pub struct Import {
    pub created: Vec<Imported>,
    /// The names that exist already.
    pub skipped: Vec<Username>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub username: Username,
    /// Whether the file gave no password.
    pub is_generated: bool,
    /// None while a dry run has not generated it.
    pub password: Option<Password>,
}

impl Accounts {
    pub async fn preview_import(&self, _: &Administrator, file: &[u8]) -> Result<Import> {
        let Loaded { value, warnings } = upload::read(file, read).await?;
        let (taken, created): (Vec<_>, _) = value.into_iter().partition(|entry| self.is_taken(entry));
        Ok(Import { created, skipped: taken.into_iter().map(|entry| entry.username).collect(), warnings })
    }

    /// Makes all the accounts in one commit, or none.
    pub async fn import(&self, by: &Administrator, file: &[u8]) -> Result<Import> {
        let Import { mut created, skipped, warnings } = self.preview_import(by, file).await?;
        let mut hashes = Vec::with_capacity(created.len());
        // A few at a time, so that sign-ins take their turn in between.
        for few in created.chunks_mut(Hasher::cores()) {
            let passwords =
                few.iter_mut().map(|entry| &*entry.password.get_or_insert_with(|| self.generate_password()));
            hashes.extend(try_join_all(passwords.map(|password| self.hasher.hash(password))).await?);
        }

        retrying(|| async {
            let mut import =
                Import { created: Vec::new(), skipped: skipped.clone(), warnings: warnings.clone() };
            let mut commit = Commit::default();
            for (entry, hash) in created.iter().zip(&hashes) {
                if self.is_taken(entry) {
                    import.skipped.push(entry.username.clone());
                } else {
                    self.new_account(&entry.username, hash, Role::Player).insert(&mut commit);
                    import.created.push(entry.clone());
                }
            }
            self.core.audit(&mut commit, Some(by), Action::UsersImported(import.created.len()));
            self.core.commit(commit).await?;
            Ok(import)
        })
        .await
    }

    fn is_taken(&self, entry: &Imported) -> bool {
        self.by_name(entry.username.as_str()).is_ok()
    }
}

fn read(text: &str) -> std::result::Result<Loaded<Vec<Imported>>, BadLines> {
    let mut bad = BadLines::default();
    let table = LAYOUT.read(text, &mut bad);
    if let Some(row) = table.rows.get(MOST_NAMES) {
        bad.add(
            row.line,
            format!("a class list has {MOST_NAMES} names at most; send the rest in another file"),
        );
        return Err(bad);
    }
    if table.rows.is_empty() && bad.is_empty() {
        bad.add(1, "the file has no usernames");
    }

    let mut first_lines = HashMap::default();
    let mut entries = Vec::new();
    for files::Row { line, cells: [name, password] } in table.rows {
        let refused = |what: &str, rule: Denial| {
            format!("{what} is not valid. {}", rule.to_string().trim_end_matches('.'))
        };
        let username = name.parse::<Username>().map_err(|rule| refused(&quoted(&name), rule));
        // A reply may be logged or shown to a class, so it never repeats a password.
        let password = (!password.is_empty()).then(|| password.parse()).transpose();
        let password = password.map_err(|rule| refused("the password", rule));
        let (Some(username), Some(password)) = (bad.check(line, username), bad.check(line, password)) else {
            continue;
        };
        match *first_lines.entry(username.order()).or_insert(line) {
            first if first != line => bad.add(line, format!("{} is also on line {first}", quoted(&name))),
            _ => entries.push(Imported { username, is_generated: password.is_none(), password }),
        }
    }
    bad.or(Loaded { value: entries, warnings: table.warnings })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bad_lines(text: &str) -> Vec<usize> {
        read(text).unwrap_err().lines().iter().map(|bad| bad.line).collect()
    }

    #[test]
    fn a_list_as_people_save_it_equals_the_clean_one() {
        let clean = read("ana,caballo-verde-7\nÍñigo\nmaria.jose\n").unwrap().value;
        assert_eq!(clean.iter().map(|entry| entry.is_generated).collect::<Vec<_>>(), [false, true, true]);
        for text in [
            "Usuario;Contraseña\r\nana;caballo-verde-7\r\nÍñigo;\r\nmaria.jose;\r\n;\r\n",
            "Clase de 5.º B\nUSERNAME\tPASSWORD\n ana \t caballo-verde-7 \n\nÍñigo\nmaria.jose\t",
            "Lista de clase\nana;caballo-verde-7\nÍñigo\nmaria.jose",
            "Nombre,Clave,Usuario\nAna Gil,caballo-verde-7,ana\nÍñigo Paz,,Íñigo\nMaría José Sol,,maria.jose",
        ] {
            assert_eq!(read(text).unwrap().value, clean, "{text:?}");
        }
    }

    #[test]
    fn every_bad_line_is_named_and_no_password_is_repeated() {
        let text = "ana,secreto\nbea\nluis perez\nBEA\nceci,largo-y-bueno,extra";
        assert_eq!(bad_lines(text), [1, 3, 4, 5]);
        assert!(!read(text).unwrap_err().to_string().contains("secreto"));
    }

    #[test]
    fn a_list_is_neither_empty_nor_endless() {
        assert_eq!(bad_lines("usuario\n"), [1]);
        assert_eq!(
            bad_lines(&(0..=MOST_NAMES).map(|n| format!("u{n}\n")).collect::<String>()),
            [MOST_NAMES + 1]
        );
    }
}
