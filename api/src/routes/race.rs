//! What only the race has: a roster, and personal records.

use recreo_domain::{
    Denial, Page, Paging,
    accounts::{Caller, Member},
};
use recreo_games::race::{Pokemon, Race, Records};
use recreo_openapi::RosterQuery;

use super::settings_file;
use crate::{
    extract::{Json, Query},
    http::Api,
    problem::Result,
    state::App,
};

pub fn register(api: &mut Api) {
    api.route("GET /v1/race/pokemon", pokemon)
        .listed("race", "list_pokemon", "List the Pokémon, alphabetically")
        .refuses([Denial::MatchNotFound]);
    api.route("GET /v1/me/race/records", records).listed(
        "race",
        "get_race_records",
        "Read one's own records",
    );
    settings_file::register::<Race>(
        api,
        "Lines of `name,strength,dexterity,intelligence`, with or without a header.",
    );
}

async fn pokemon(
    app: App,
    caller: Caller,
    Query(query): Query<RosterQuery>,
    paging: Paging,
) -> Result<Page<Pokemon>> {
    let races = app.recreo.matches::<Race>();
    let roster = match query.of_match {
        Some(id) => races.settings_of(&caller, id).await?,
        None => races.settings().current().await?,
    };
    let rest = roster.after(paging.after::<String>()?.as_deref());
    Ok(paging.page(rest.iter().cloned(), |last| last.name.clone()))
}

async fn records(app: App, member: Member) -> Result<Json<Records>> {
    Ok(Json(app.recreo.standings.career::<Race>(member.id()).await?))
}
