use actix_web::HttpResponse;
use recreo_openapi::Health;
use utoipa::PartialSchema;

use crate::{
    extract::{Json, Scraper},
    http::Api,
    problem::{Failure, Rejection, Result},
    reply,
    state::App,
};

pub fn register(api: &mut Api) {
    api.route("GET /healthz", alive).listed("server", "check_health", "Whether the process answers");
    api.route("GET /readyz", ready)
        .listed("server", "check_readiness", "Whether it can serve games")
        .refuses([Rejection::ShuttingDown]);
    api.route("GET /metrics", metrics)
        .listed("server", "get_metrics", "Read the metrics, in Prometheus's text format")
        .explained("Takes an administrator's access token, or the lasting one in `RECREO_METRICS_TOKEN`.")
        .gives("text/plain", String::schema());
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

async fn metrics(app: App, _: Scraper) -> Result<HttpResponse> {
    let text = app.metrics.text(&app.recreo).map_err(Failure::internal)?;
    Ok(reply::private(prometheus::TEXT_FORMAT, text.into_bytes()))
}
