//! The routes that every game gets for replaying its matches and sharing them.

use std::ops::ControlFlow;

use actix_web::HttpResponse;
use recreo_domain::{
    Denial,
    matches::{Frame, Replay},
};
use recreo_games::Game;
use recreo_openapi::{FrameOf, ReplayFrame, ReplayOf, ReplayQuery, ShareLink};
use serde_json::value::to_raw_value;

use crate::{
    document::Operation,
    extract::{self, Json, LinkToken, MatchId, PublicUrl, Query, TokenHolder},
    http::Api,
    limits::Reserved,
    problem::{Failure, Result},
    reply::{self, JSON, Reply},
    state::App,
};

/// A reply takes no more frames once it is this long, whatever its `limit`.
const PAGE_BYTES: usize = 4 << 20;
/// A longer log is replayed off the worker, where it cannot make a live duel stutter.
const QUICK_LOG_BYTES: usize = 2 << 10;

pub fn register<G: Game>(api: &mut Api) {
    let game = G::KIND;
    let path = format!("/v1/{game}/matches/{{id}}");

    api.route(format!("GET {path}/replay"), replay::<G>)
        .listed(game, format!("replay_{game}_match"), "Replay a match")
        .explained("Frame `step` N is the view after N steps, as the caller saw it then.");

    api.route(format!("POST {path}/share"), share::<G>)
        .listed(game, format!("share_{game}_match"), "Make a public link to the replay")
        .explained("Asking again gives the same link, until it is withdrawn.")
        .refuses([Denial::NotSeated, Denial::MatchNotFinished]);

    api.route(format!("DELETE {path}/share"), unshare::<G>)
        .listed(game, format!("unshare_{game}_match"), "Withdraw the link")
        .explained("It never works again: sharing anew makes another.")
        .refuses([Denial::NotSeated]);

    api.route(format!("GET /v1/{game}/shared/{{token}}"), shared::<G>).listed(
        game,
        format!("replay_shared_{game}_match"),
        "Replay a shared match, with no sign-in",
    );
}

async fn replay<G: Game>(
    app: App,
    TokenHolder(caller): TokenHolder,
    MatchId(id): MatchId,
    Query(query): Query<ReplayQuery>,
) -> Result<Frames<G>> {
    Frames::of(&app, app.recreo.matches::<G>().replay(&caller, id).await?, query).await
}

async fn shared<G: Game>(
    app: App,
    LinkToken(token): LinkToken,
    Query(query): Query<ReplayQuery>,
) -> Result<Frames<G>> {
    Frames::of(&app, app.recreo.matches::<G>().shared_replay(&token).await?, query).await
}

async fn share<G: Game>(
    app: App,
    TokenHolder(caller): TokenHolder,
    MatchId(id): MatchId,
    PublicUrl(base): PublicUrl,
) -> Result<Json<ShareLink>> {
    let (game, token) = (G::KIND, app.recreo.matches::<G>().share(&caller, id).await?);
    let (url, page) = (format!("{base}/v1/{game}/shared/{token}"), format!("{base}/#/shared/{game}/{token}"));
    Ok(Json(ShareLink { token, url, page }))
}

async fn unshare<G: Game>(app: App, TokenHolder(caller): TokenHolder, MatchId(id): MatchId) -> Result<()> {
    Ok(app.recreo.matches::<G>().unshare(&caller, id).await?)
}

/// A page of a replay, written as JSON one frame at a time so that it can stop at a size.
struct Frames<G>(Vec<u8>, Reserved, std::marker::PhantomData<G>);

impl<G: Game> Frames<G> {
    async fn of(app: &App, replay: Replay<G>, query: ReplayQuery) -> Result<Self> {
        let limit = extract::limit(query.limit, ReplayQuery::DEFAULT_LIMIT, ReplayQuery::MAX_LIMIT)?;
        let is_quick = replay.stored_bytes() <= QUICK_LOG_BYTES;
        let _log = app.capacity.replays.reserve(replay.stored_bytes())?;
        let write = move || Self::write(replay, query.from.unwrap_or(0), limit);
        let page = if is_quick { write()? } else { app.capacity.compute(write).await?? };
        let reserved = app.capacity.replays.reserve(page.len())?;
        Ok(Self(page, reserved, Default::default()))
    }

    fn write(replay: Replay<G>, from: u64, limit: usize) -> Result<Vec<u8>> {
        let (mut frames, mut bytes) = (Vec::new(), 0);
        replay.frames(from, |Frame { step, at, state, events }| {
            let frame = to_raw_value(&ReplayFrame { step, at, state, events });
            bytes += frame.as_ref().map_or(0, |frame| frame.get().len());
            frames.push(frame);
            if frames.len() < limit && bytes < PAGE_BYTES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        let total = replay.total_frames();
        let next = Some(from.saturating_add(frames.len() as u64)).filter(|&next| next < total);
        let frames = frames.into_iter().collect::<Result<_, _>>().map_err(Failure::internal)?;
        let mut body = Vec::with_capacity(bytes + bytes / 64 + 1024);
        let page = recreo_openapi::Replay { summary: reply::summary(replay.described), total, frames, next };
        serde_json::to_writer(&mut body, &page).map_err(Failure::internal)?;
        Ok(body)
    }
}

impl<G: Game> Reply for Frames<G> {
    fn describe(operation: &mut Operation) {
        operation.schemas.of::<G::Notice>();
        let schema = operation.schemas.of_game_around::<G, ReplayOf<G>, FrameOf<G>>();
        operation.gives(JSON, schema);
    }

    fn respond(self) -> Result<HttpResponse> {
        Ok(reply::private(JSON, reply::in_pieces(self.0, self.1)))
    }
}
