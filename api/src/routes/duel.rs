//! What only the duel has: a score sheet and progress, which nobody but their owner sees.

use itertools::Itertools;
use recreo_domain::{Page, Paging, accounts::Member};
use recreo_games::duel::{self, Duel, PROGRESS_ENTRIES, Progress, Session};

use crate::{extract::Json, http::Api, problem::Result, state::App};

pub fn register(api: &mut Api) {
    api.route("GET /v1/me/duel/sessions", sessions)
        .listed("duel", "list_duel_sessions", "Read one's score sheets, newest first")
        .explained("A session is a run of duels less than 30 minutes apart.");
    api.route("GET /v1/me/duel/progress", progress).listed(
        "duel",
        "get_duel_progress",
        "Read one's progress",
    );
}

async fn sessions(app: App, member: Member, paging: Paging) -> Result<Page<Session>> {
    // Nobody knows how many duels a page's sessions have until they are read.
    let mut wanted = 8 * paging.wanted();
    loop {
        let sheets = app.recreo.standings.sheets::<Duel>(member.id(), paging.after()?, wanted).await?;
        let is_all = sheets.len() < wanted;
        let sessions = duel::sessions(sheets).take(paging.wanted()).collect_vec();
        if is_all || sessions.len() == paging.wanted() {
            return Ok(paging.page(sessions, |&(_, id, time)| (id, time)).map(|(session, ..)| session));
        }
        wanted *= 4;
    }
}

async fn progress(app: App, member: Member) -> Result<Json<Progress>> {
    let standings = &app.recreo.standings;
    let sheets = standings.sheets::<Duel>(member.id(), None, PROGRESS_ENTRIES).await?;
    Ok(Json(Progress::of(&standings.career::<Duel>(member.id()).await?, sheets)))
}
