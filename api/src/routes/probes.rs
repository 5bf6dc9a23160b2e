use recreo_openapi::Health;

use crate::{
    extract::Json,
    http::Api,
    problem::{Rejection, Result},
    state::App,
};

pub fn register(api: &mut Api) {
    api.route("GET /healthz", alive).listed("server", "check_health", "Whether the process answers");
    api.route("GET /readyz", ready)
        .listed("server", "check_readiness", "Whether it can serve games")
        .refuses([Rejection::ShuttingDown]);
}

async fn alive() -> Result<Json<Health>> {
    Ok(Json(Health { status: "ok".to_owned() }))
}

async fn ready(app: App) -> Result<Json<Health>> {
    if *app.stopping.borrow() {
        return Err(Rejection::ShuttingDown.into());
    }
    alive().await
}
