//! The routes that every game gets for playing its matches.

use actix_web::{HttpResponse, http::StatusCode};
use recreo_domain::{
    Denial,
    accounts::{Administrator, Member},
    matches::{Conditions, Seen},
};
use recreo_games::{Examples, Game, RealTime, Refusal, RefusalKind};
use recreo_openapi::{LiveMessageOf, MatchOf, MatchSummary};
use strum::IntoEnumIterator;

use crate::{
    extract::{CreationKey, Creator, Json, MatchId, TokenHolder},
    http::Api,
    problem::{Rejection, Result},
    reply::{self, Created, JSON},
    socket::Upgrade,
    state::App,
};

pub fn register<G: Game>(api: &mut Api) {
    use Denial::*;
    let game = G::KIND;
    let Examples { setups, commands } = G::examples();
    let path = format!("/v1/{game}/matches");

    api.route(format!("POST {path}"), create::<G>)
        .listed(game, format!("create_{game}_match"), "Start a match")
        .explained("With no sign-in, and for every training, the reply has a `guest_token`: the bearer token for this match. An anonymous `Idempotency-Key` must be a random UUID.")
        .examples(setups)
        .refuses(G::Refusal::iter().filter(|refusal| refusal.kind() == RefusalKind::Invalid))
        .refuses([UnknownOpponent { name: String::new() }, SeatedTwice, AdministratorCannotPlay])
        .refuses([TooManyOpenMatches { limit: 0 }, TooManyInvitations, TooManyGuestMatches]);

    api.route(format!("POST {path}/{{id}}/commands"), command::<G>)
        .listed(game, format!("send_{game}_command"), "Make a move")
        .explained("A refused command changes nothing.")
        .examples(commands)
        .refuses(G::Refusal::iter())
        .refuses([NotSeated, MatchNotStarted, MatchOver, MatchTooLong])
        .refuses(G::Clock::TICK.map(|_| Rejection::InputTakesNoConditions));

    api.route(format!("GET {path}/{{id}}"), get::<G>)
        .listed(game, format!("get_{game}_match"), "Read a match")
        .explained("A match is seen by its players, by whoever could join it, and by administrators.");

    api.route(format!("POST {path}/{{id}}/join"), join::<G>)
        .listed(game, format!("join_{game}_match"), "Accept a challenge")
        .explained("Takes the seat that is kept for the caller, or else the first open one. Play begins when every seat is taken.")
        .refuses([AlreadySeated, MatchFull, MatchOver, AdministratorCannotPlay, TooManyOpenMatches { limit: 0 }]);

    api.route(format!("POST {path}/{{id}}/leave"), leave::<G>)
        .listed(game, format!("leave_{game}_match"), "Decline, cancel or resign")
        .explained("Before the start, the creator or an invited player cancels the match, and anyone else frees their seat. After it, leaving is resigning.")
        .refuses([NotSeated, MatchOver]);

    let live = api
        .route(format!("GET {path}/{{id}}/live"), live::<G>)
        .listed(game, format!("follow_{game}_match"), "Follow a match over a WebSocket")
        .explained(include_str!("../document/socket.md"))
        .refuses([TooManySockets { limit: 0 }]);
    live.schemas.of::<<G::Clock as RealTime<G>>::Frame>();
    let message = live.schemas.of_game_around::<G, LiveMessageOf<G>, MatchOf<G>>();
    live.gives(JSON, message).status = StatusCode::SWITCHING_PROTOCOLS;

    api.route(format!("POST /v1/admin/{game}/matches/{{id}}/cancel"), cancel::<G>)
        .listed("admin", format!("cancel_{game}_match"), "Cancel a stuck match")
        .explained("It ends with no result, and counts in nobody's figures.")
        .refuses([MatchOver]);
}

async fn create<G: Game>(
    app: App,
    Creator(caller): Creator,
    key: CreationKey,
    Json(setup): Json<G::Setup>,
) -> Result<Created<Seen<G>>> {
    Ok(Created(app.recreo.matches::<G>().create(&caller, &setup, key.of(&caller)?).await?))
}

async fn command<G: Game>(
    app: App,
    TokenHolder(caller): TokenHolder,
    MatchId(id): MatchId,
    conditions: Conditions,
    Json(command): Json<G::Command>,
) -> Result<Seen<G>> {
    if G::Clock::is_input(&command) && (conditions.key.is_some() || conditions.expected_version.is_some()) {
        return Err(Rejection::InputTakesNoConditions.into());
    }
    Ok(app.recreo.matches::<G>().command(&caller, id, &command, &conditions).await?)
}

async fn get<G: Game>(app: App, TokenHolder(caller): TokenHolder, MatchId(id): MatchId) -> Result<Seen<G>> {
    Ok(app.recreo.matches::<G>().get(&caller, id).await?)
}

async fn join<G: Game>(
    app: App,
    member: Member,
    MatchId(id): MatchId,
    conditions: Conditions,
) -> Result<Seen<G>> {
    Ok(app.recreo.matches::<G>().join(&member, id, &conditions).await?)
}

async fn leave<G: Game>(
    app: App,
    TokenHolder(caller): TokenHolder,
    MatchId(id): MatchId,
    conditions: Conditions,
) -> Result<Seen<G>> {
    Ok(app.recreo.matches::<G>().leave(&caller, id, &conditions).await?)
}

async fn live<G: Game>(app: App, upgrade: Upgrade, MatchId(id): MatchId) -> Result<HttpResponse> {
    upgrade.follow::<G>(app, id).await
}

async fn cancel<G: Game>(app: App, by: Administrator, MatchId(id): MatchId) -> Result<Json<MatchSummary>> {
    Ok(Json(reply::summary(app.recreo.matches::<G>().cancel(&by, id).await?.described)))
}
