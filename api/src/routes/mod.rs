//! Every route: a short handler, beside the registration that also documents it.

mod account;
mod admin;
mod backup;
mod duel;
mod games;
mod lingo;
mod matches;
mod players;
mod probes;
mod race;
mod replays;
mod settings_file;
mod swagger;
mod users;
mod web;

use std::sync::LazyLock;

use recreo_games::{Game, GameVisitor, for_each_game};

use crate::{document, http::Api};

impl GameVisitor for Api {
    fn visit<G: Game>(&mut self) {
        matches::register::<G>(self);
        replays::register::<G>(self);
    }
}

pub fn api() -> Api {
    let mut api = Api::default();
    for_each_game(&mut api);
    account::register(&mut api);
    games::register(&mut api);
    players::register(&mut api);
    users::register(&mut api);
    lingo::register(&mut api);
    race::register(&mut api);
    duel::register(&mut api);
    admin::register(&mut api);
    backup::register(&mut api);
    probes::register(&mut api);
    swagger::register(&mut api);
    web::register(&mut api);
    api
}

/// The OpenAPI document, as `/openapi.json` serves it.
pub fn openapi_json() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| {
        document::build(api().into_operations()).to_pretty_json().expect("the document is plain data") + "\n"
    });
    &DOCUMENT
}
