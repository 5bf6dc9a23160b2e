//! The console's tabs.

mod audit;
mod matches;
mod overview;
mod settings;
mod users;

use ratatui::text::Line;
use recreo_openapi::{Error, Problem};
use recreo_tui_kit::{
    Cx, Tab,
    screens::{Ranking, sign_in},
    theme,
    widgets::{Form, Objection, Pager},
};

use crate::files;

pub fn tabs(username: &str, cx: &Cx) -> Vec<Tab> {
    if cx.user.is_none() {
        let form = sign_in(username, |client| async move { client.stats().await.map(drop) });
        return vec![Box::new(form.saying("This console is for the server's administrators.").alone())];
    }
    vec![
        Box::new(overview::Overview::new()),
        Box::new(users::Users::new()),
        Box::new(matches::Matches::of("")),
        Box::new(Ranking::new(None)),
        Box::new(settings::Settings::new()),
        Box::new(audit::Audit::new()),
    ]
}

fn file_named_in(form: &Form) -> Result<Vec<u8>, Objection> {
    let path = form.given("file").ok_or_else(|| Objection::to("file", "Type the file's path."))?;
    files::read(&files::typed_path(&path)).map_err(|error| Objection::to("file", format!("{error:#}")))
}

fn new_file_named_in(form: &Form) -> Result<files::NewFile, Objection> {
    let path = files::typed_path(form.text("file"));
    files::NewFile::create(&path).map_err(|error| Objection::to("file", format!("{error:#}")))
}

/// Sets apart the refusal of a file with bad lines, which takes more room than a form has.
fn checked<T>(outcome: recreo_openapi::Result<T>) -> recreo_openapi::Result<Result<T, Box<Problem>>> {
    match outcome {
        Err(Error::Refused(problem)) if !problem.errors.is_empty() => Ok(Err(problem)),
        outcome => outcome.map(Ok),
    }
}

fn bad_lines(problem: &Problem) -> Pager {
    let heading =
        [Line::styled("Nothing was changed. Mend these lines and try again.", theme::BAD), Line::default()];
    let lines = problem.errors.iter().map(|bad| Line::from(format!("Line {}: {}", bad.line, bad.reason)));
    Pager::new("The file has bad lines", heading.into_iter().chain(lines).collect())
}

fn warnings(warnings: &[String]) -> impl Iterator<Item = Line<'static>> {
    warnings.iter().map(|warning| Line::styled(format!("! {warning}"), theme::NOTABLE))
}
