//! Loading and exporting the file of a game that has one.

use actix_web::HttpResponse;
use recreo_domain::accounts::Administrator;
use recreo_games::files::{Loaded, SettingsFile};
use recreo_openapi::LoadedFile;

use crate::{
    extract::File,
    http::Api,
    problem::Result,
    reply::{self, Download, JSON},
    state::App,
};

/// `format` tells the administrator what the file holds.
pub fn register<G: SettingsFile>(api: &mut Api, format: &str) {
    let (game, name) = (G::KIND, G::NAME);
    api.route(format!("GET /v1/admin/{game}/{name}"), export::<G>).listed(
        "admin",
        format!("export_{game}_{name}"),
        &format!("Export the {game} {name} file"),
    );

    let load = api
        .route(format!("PUT /v1/admin/{game}/{name}"), load::<G>)
        .listed("admin", format!("load_{game}_{name}"), &format!("Load a {game} {name} file"))
        .explained(format!("{format}\n\nSend it as the raw body, in any usual encoding. A file with a bad line changes nothing, and no file touches a match that exists."))
        .example("short", "A short file. It replaces what is in force: export that first", G::EXAMPLE);
    load.schemas.of::<G::Info>();
    let schema = load.schemas.of_game::<G, LoadedFile<G::Info>>();
    load.gives(JSON, schema);
}

async fn export<G: SettingsFile>(app: App, _: Administrator) -> Result<Download> {
    let settings = app.recreo.matches::<G>().settings().current().await?;
    Ok(Download { name: format!("{}-{}.{}", G::KIND, G::NAME, G::EXTENSION), text: G::write(&settings) })
}

async fn load<G: SettingsFile>(app: App, by: Administrator, File(file): File) -> Result<HttpResponse> {
    let Loaded { value, warnings } = app.recreo.matches::<G>().settings().load_file(&by, &file).await?;
    reply::json(&LoadedFile { info: G::info(&value), warnings })
}
