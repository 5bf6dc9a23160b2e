//! The list of games.

use actix_web::HttpResponse;
use futures_util::future::{LocalBoxFuture, try_join_all};
use recreo_games::{Game, GameVisitor, for_each_game};
use recreo_openapi::{GameEntry, Page};
use serde_json::Value;
use utoipa::openapi::{AllOfBuilder, ArrayBuilder, ObjectBuilder, OneOf, Type};

use crate::{
    document::Schemas,
    http::Api,
    problem::{Failure, Result},
    reply::{self, JSON},
    state::App,
};

pub fn register(api: &mut Api) {
    let operation = api.route("GET /v1/games", list).listed(
        "players",
        "list_games",
        "List the games, with their settings, difficulties and limits",
    );
    let mut entries = EntrySchemas(&mut operation.schemas, OneOf::new());
    for_each_game(&mut entries);
    let EntrySchemas(schemas, any_game) = entries;
    let entry = schemas.named("GameEntry".to_owned(), utoipa::openapi::Schema::OneOf(any_game));
    let page = ObjectBuilder::new()
        .property("items", ArrayBuilder::new().items(entry))
        .required("items")
        .property("next", ObjectBuilder::new().schema_type(Type::Null))
        .required("next");
    operation.gives(JSON, page.into());
}

async fn list(app: App) -> Result<HttpResponse> {
    let mut entries = Entries(&app, Vec::new());
    for_each_game(&mut entries);
    reply::json(&Page { items: try_join_all(entries.1).await?, next: None })
}

struct Entries<'a>(&'a App, Vec<LocalBoxFuture<'a, Result<GameEntry<Value>>>>);

impl GameVisitor for Entries<'_> {
    fn visit<G: Game>(&mut self) {
        let matches = self.0.recreo.matches::<G>();
        self.1.push(Box::pin(async move {
            let info = G::info(&*matches.settings().current().await?);
            Ok(GameEntry { game: G::KIND, info: serde_json::to_value(info).map_err(Failure::internal)? })
        }));
    }
}

struct EntrySchemas<'a>(&'a mut Schemas, OneOf);

impl GameVisitor for EntrySchemas<'_> {
    fn visit<G: Game>(&mut self) {
        let name = ObjectBuilder::new().schema_type(Type::String).enum_values(Some([G::KIND.to_string()]));
        let game = ObjectBuilder::new().property("game", name).required("game");
        self.1.items.push(AllOfBuilder::new().item(game).item(self.0.of::<G::Info>()).into());
    }
}
