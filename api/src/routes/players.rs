//! Players and their matches. Names are shown only to those who are signed in.

use recreo_domain::{
    Denial, Page, Paging,
    accounts::{Account, Member, Role},
    matches::Filter,
};
use recreo_games::lingo::Lingo;
use recreo_openapi::{HeadToHead, MatchFilter, MatchSummary, Profile, Search};

use crate::{
    extract::{Json, Opponent, Query, Username},
    http::Api,
    problem::Result,
    reply,
    state::App,
};

pub fn register(api: &mut Api) {
    api.route("GET /v1/matches", matches)
        .listed("players", "list_matches", "List matches, newest first")
        .explained("For a player, their own and the open challenges; for an administrator, all. With `player`, a page may be short and still have a `next`.")
        .refuses([Denial::UserNotFound]);
    api.route("GET /v1/players", list).listed(
        "players",
        "list_players",
        "List and search the active players",
    );
    api.route("GET /v1/players/{username}", get).listed("players", "get_player", "Read a profile");
    api.route("GET /v1/players/{username}/versus/{other}", versus).listed(
        "players",
        "get_head_to_head",
        "Read one player's figures against another",
    );
}

async fn matches(
    app: App,
    member: Member,
    Query(filter): Query<MatchFilter>,
    paging: Paging,
) -> Result<Page<MatchSummary>> {
    let MatchFilter { game, status, player } = filter;
    Ok(app.recreo.list_matches(&member, &Filter { game, status, player }, &paging).await?.map(reply::summary))
}

async fn list(app: App, _: Member, Query(query): Query<Search>, paging: Paging) -> Result<Page<Profile>> {
    let found = app
        .recreo
        .accounts
        .search(&query.search.unwrap_or_default(), &paging, |account| account.is_active(Role::Player))?;
    Ok(found.map(|account| profile(&app, &account)))
}

async fn get(app: App, _: Member, Username(name): Username) -> Result<Json<Profile>> {
    let account = app.recreo.accounts.by_name(&name)?;
    Ok(Json(profile(&app, &account)))
}

async fn versus(
    app: App,
    _: Member,
    Username(name): Username,
    Opponent(other): Opponent,
) -> Result<Json<HeadToHead>> {
    let (player, opponent) = (app.recreo.accounts.by_name(&name)?, app.recreo.accounts.by_name(&other)?);
    let lingo = app.recreo.standings.rivalry::<Lingo>(player.id, opponent.id).await?;
    Ok(Json(HeadToHead {
        username: player.username.to_string(),
        opponent: opponent.username.to_string(),
        lingo,
    }))
}

fn profile(app: &App, account: &Account) -> Profile {
    let (lingo, rank) = app.recreo.standings.lingo(account.id);
    Profile { username: account.username.to_string(), lingo, rank }
}
