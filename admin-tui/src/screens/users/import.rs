//! Importing a class list: choose the file, see what it would do, and say where its passwords go.

use std::path::PathBuf;

use ratatui::text::Line;
use recreo_openapi::Import;
use recreo_tui_kit::{
    Cx, Screen, theme,
    widgets::{Dialog, Field, Form, Outcome, Pager},
};

use crate::{
    files,
    screens::{bad_lines, checked, file_named_in, new_file_named_in, warnings},
};

/// The import, and where its passwords were saved if it generated any.
type Imported = (Import, Option<anyhow::Result<PathBuf>>);

pub fn choose_file() -> impl Screen {
    Dialog::new("Import a class list", Form::new([Field::text("file", "File", "")]), "Preview", |form, cx| {
        let file = file_named_in(form)?;
        Ok(Outcome::Sent(cx.link.read(async |client| Ok((checked(client.import_users(&file, true).await)?, file)))))
    })
    .saying("A CSV file, with a username and an optional password on each line. Nothing changes until you accept the preview.")
    .then(|(plan, file), cx| match plan {
        Ok(plan) => cx.open(preview(&plan, file)),
        Err(problem) => cx.open(bad_lines(&problem)),
    })
}

fn preview(plan: &Import, file: Vec<u8>) -> Pager {
    let added = plan.created.iter().map(|user| {
        let password = if user.generated { "password to be generated" } else { "password from the file" };
        Line::styled(format!("+ {:<24} {password}", user.username), theme::GOOD)
    });
    let skipped =
        plan.skipped.iter().map(|name| Line::styled(format!("= {name:<24} exists already"), theme::MUTED));
    let title = format!("Preview: {} to add, {} to skip", plan.created.len(), plan.skipped.len());
    let pager = Pager::new(title, warnings(&plan.warnings).chain(added).chain(skipped).collect());
    if plan.created.is_empty() {
        return pager;
    }
    let (count, generates) = (plan.created.len(), plan.created.iter().any(|user| user.generated));
    pager.on('i', "Import", move |cx| {
        cx.close();
        cx.open(confirm(count, generates, file.clone()).then(report));
    })
}

fn confirm(count: usize, generates: bool, file: Vec<u8>) -> Dialog<Imported> {
    let question = format!("Import {count} {}?", if count == 1 { "user" } else { "users" });
    if !generates {
        let import =
            async move |client: recreo_openapi::Client| Ok((client.import_users(&file, false).await?, None));
        return Dialog::confirm(question, "Each gets the password that the file gives.", import);
    }
    let form = Form::new([Field::text("file", "New file", "passwords.csv")]);
    Dialog::new(question, form, "Import", move |form, cx| {
        let (file, passwords) = (file.clone(), new_file_named_in(form)?);
        Ok(Outcome::Sent(cx.link.send(async move |client| {
            let import = client.import_users(&file, false).await?;
            let saved = passwords.write_passwords(&import.created);
            Ok((import, Some(saved)))
        })))
    })
    .saying("The generated passwords go to a file that only you can read.")
}

fn report((import, saved): Imported, cx: &mut Cx) {
    let done = format!("Imported {}", import.created.len());
    match saved {
        None => cx.tell(format!("{done}.")),
        Some(Ok(path)) => {
            cx.open(Pager::new(
                done,
                vec![
                    "Their passwords are in".into(),
                    Line::styled(path.display().to_string(), theme::ACCENT),
                ],
            ));
        }
        Some(Err(error)) => {
            let plea = Line::styled(
                format!("{error:#}. Copy the passwords now: they cannot be shown again."),
                theme::BAD,
            );
            let passwords = files::passwords(&import.created)
                .map(|(name, password)| format!("{name:<32} {password}").into());
            cx.open(Pager::new(done, [plea].into_iter().chain(passwords).collect()));
        }
    }
}
