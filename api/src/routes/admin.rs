//! What administrators see of the server as a whole.

use recreo_domain::{
    Activity, Error, Page, Paging,
    accounts::{AccountId, Administrator},
    audit::{Action, Entry},
};
use recreo_openapi::{AuditAction, AuditEntry, GameStats, Stats};

use crate::{extract::Json, http::Api, problem::Result, state::App};

pub fn register(api: &mut Api) {
    api.route("GET /v1/admin/audit", audit).listed(
        "admin",
        "list_audit",
        "Read what administrators did, newest first",
    );
    api.route("GET /v1/admin/stats", stats).listed("admin", "get_stats", "Read the server's figures");
}

async fn audit(app: App, by: Administrator, paging: Paging) -> Result<Page<AuditEntry>> {
    let name = |id: AccountId| {
        app.recreo.accounts.by_id(id).map(|account| account.username.to_string()).unwrap_or_default()
    };
    Ok(app.recreo.audit(&by, &paging).await?.map(|Entry { id, at, by, action }| {
        let (action, target) = match action {
            Action::UserAdded(user) => (AuditAction::UserAdded, name(user)),
            Action::UsersImported(count) => (AuditAction::UsersImported, count.to_string()),
            Action::PasswordReset(user) => (AuditAction::PasswordReset, name(user)),
            Action::UserSuspended(user) => (AuditAction::UserSuspended, name(user)),
            Action::UserReinstated(user) => (AuditAction::UserReinstated, name(user)),
            Action::UserPromoted(user) => (AuditAction::UserPromoted, name(user)),
            Action::UserDemoted(user) => (AuditAction::UserDemoted, name(user)),
            Action::UserRemoved(user) => (AuditAction::UserRemoved, name(user)),
            Action::UserErased(user) => (AuditAction::UserErased, name(user)),
            Action::BackupTaken => (AuditAction::BackupTaken, String::new()),
            Action::SettingsChanged(game) => (AuditAction::SettingsChanged, game.to_string()),
            Action::FileLoaded(game) => (AuditAction::FileLoaded, game.to_string()),
            Action::MatchCancelled(game, id) => (AuditAction::MatchCancelled, format!("{game} {id}")),
        };
        AuditEntry { id, at, admin: by.map(name), action, target }
    }))
}

async fn stats(app: App, _: Administrator) -> Result<Json<Stats>> {
    let (players, admins) = app.recreo.accounts.counts();
    let (requests_total, request_time) = app.metrics.traffic();
    let games = app.recreo.activity().into_iter();
    Ok(Json(Stats {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        uptime_ms: app.started.elapsed().as_millis() as u64,
        players,
        admins,
        games: games
            .map(|Activity { game, waiting, playing, ticking }| GameStats { game, waiting, playing, ticking })
            .collect(),
        storage_bytes: app.recreo.store().size().await.map_err(Error::from)?,
        commands_total: app.recreo.commands(),
        requests_total,
        request_micros_total: request_time.as_micros() as u64,
    }))
}
