//! What only Lingo has: a ranking, and three settings.

use recreo_domain::{
    Page, Paging,
    accounts::{Administrator, Member},
    standings::{self, Order},
};
use recreo_games::lingo::{Lingo, Options, Refusal, Tally};
use recreo_openapi::{RankingOrder, RankingQuery, Standing};

use super::settings_file;
use crate::{
    extract::{Json, Query},
    http::Api,
    problem::Result,
    state::App,
};

pub fn register(api: &mut Api) {
    api.route("GET /v1/lingo/ranking", ranking)
        .listed("lingo", "get_lingo_ranking", "Read the ranking")
        .explained("Every active player, those with no matches too.");
    api.route("GET /v1/admin/lingo/settings", settings).listed(
        "admin",
        "get_lingo_settings",
        "Read Lingo's settings",
    );
    api.route("PUT /v1/admin/lingo/settings", change_settings)
        .listed("admin", "set_lingo_settings", "Change Lingo's settings")
        .explained("A match keeps the settings that it was created with.")
        .example("shipped", "The settings of a new server", Options::default())
        .refuses([Refusal::EmptyWordList { letters: 0 }]);
    settings_file::register::<Lingo>(
        api,
        "Line 1 has the letters, the words for each player, and whether the first letter is shown. Then come the 5-letter words, a line with `6`, and the 6-letter words.",
    );
}

async fn ranking(
    app: App,
    _: Member,
    Query(query): Query<RankingQuery>,
    paging: Paging,
) -> Result<Page<Standing>> {
    let order = match query.order.unwrap_or_default() {
        RankingOrder::Wins => Order::Wins,
        RankingOrder::Name => Order::Name,
    };
    Ok(app.recreo.standings.ranking(order, &paging)?.map(|standings::Standing { rank, username, tally }| {
        let Tally { won, drawn, lost, points } = tally;
        Standing { rank, username, won, drawn, lost, points }
    }))
}

async fn settings(app: App, _: Administrator) -> Result<Json<Options>> {
    Ok(Json(app.recreo.matches::<Lingo>().settings().current().await?.options()))
}

async fn change_settings(app: App, by: Administrator, Json(options): Json<Options>) -> Result<Json<Options>> {
    let matches = app.recreo.matches::<Lingo>();
    Ok(Json(matches.settings().change(&by, |settings| settings.with_options(options)).await?.options()))
}
