//! Who may do what: every route of the OpenAPI document against every kind of caller.

use std::collections::BTreeSet;

use itertools::Itertools;
use recreo_openapi::Client;
use recreo_tests::{Players, TestServer, call};
use serde_json::Value;

use crate::document::{document, examples, operation};

/// A route, the status that each caller gets, and the body if it is not the route's first example.
/// The callers go from left to right, and the rows from top to bottom.
///
/// `{game}` stands for each game. `{id}` is a new match of the player's, in play; `{id:finished}` one
/// that is over; `{id:open}` an open challenge; `{id:guest}` the guest's own match. `{token}` is a
/// link to a replay, and `{username}` and `{other}` are players who make no calls.
const TABLE: &str = r#"
                                              anonymous guest player other admin
GET    /healthz                                     200   200    200   200   200
GET    /readyz                                      200   200    200   200   200
GET    /v1/games                                    200   200    200   200   200
POST   /v1/auth/login                               200   200    200   200   200  {"username": "bea", "password": "caballo-verde-7"}
POST   /v1/auth/refresh                             401   401    401   401   401  {"refresh_token": "made-up"}
POST   /v1/auth/logout                              204   204    204   204   204  {"refresh_token": "made-up"}
GET    /v1/me                                       401   401    200   200   200
PUT    /v1/me/password                              401   401    403   403   403  {"current_password": "not-this-one", "new_password": "tortuga-roja-9"}
GET    /v1/me/race/records                          401   401    200   200   200
GET    /v1/me/duel/sessions                         401   401    200   200   200
GET    /v1/me/duel/progress                         401   401    200   200   200
GET    /v1/players                                  401   401    200   200   200
GET    /v1/players/{username}                       401   401    200   200   200
GET    /v1/players/{username}/versus/{other}        401   401    200   200   200
GET    /v1/lingo/ranking                            401   401    200   200   200
GET    /v1/race/pokemon                             200   200    200   200   200
GET    /v1/matches                                  401   401    200   200   200

POST   /v1/{game}/matches                           201   201    201   201   201
POST   /v1/lingo/matches                            401   401    201   201   403  {"mode": "versus"}
POST   /v1/duel/matches                             401   401    201   201   403  {"opponents": [{}]}
GET    /v1/{game}/matches/{id}                      401   404    200   404   200
GET    /v1/{game}/matches/{id:finished}             401   404    200   404   200
GET    /v1/{game}/matches/{id:guest}                401   200    404   404   200
GET    /v1/lingo/matches/{id:open}                  401   404    200   200   200
POST   /v1/{game}/matches/{id}/join                 401   401    409   404   403
POST   /v1/{game}/matches/{id:guest}/join           401   401    404   404   403
POST   /v1/lingo/matches/{id:open}/join             401   401    409   200   403
POST   /v1/duel/matches/{id:open}/join              401   401    409   200   403
POST   /v1/{game}/matches/{id}/commands             401   404    200   404   403
POST   /v1/{game}/matches/{id:guest}/commands       401   200    404   404   403
POST   /v1/lingo/matches/{id:open}/commands         401   404    409   403   403
POST   /v1/{game}/matches/{id}/leave                401   404    200   404   403
POST   /v1/{game}/matches/{id:guest}/leave          401   200    404   404   403
GET    /v1/{game}/matches/{id}/live                 401   404    400   404   400
GET    /v1/{game}/matches/{id:guest}/live           401   400    404   404   400
GET    /v1/{game}/matches/{id:finished}/replay      401   404    200   404   200
GET    /v1/{game}/matches/{id:guest}/replay         401   200    404   404   200
POST   /v1/{game}/matches/{id:finished}/share       401   404    200   404   403
DELETE /v1/{game}/matches/{id:finished}/share       401   404    204   404   403
GET    /v1/{game}/shared/{token}                    200   200    200   200   200

POST   /v1/admin/{game}/matches/{id}/cancel         401   401    403   403   200
GET    /v1/admin/users                              401   401    403   403   200
POST   /v1/admin/users                              401   401    403   403   201  {"username": "eva"}
POST   /v1/admin/users/import                       401   401    403   403   200
PATCH  /v1/admin/users/{username}                   401   401    403   403   200
DELETE /v1/admin/users/{username}                   401   401    403   403   204
DELETE /v1/admin/removed-users/{username}           401   401    403   403   204
GET    /v1/admin/lingo/settings                     401   401    403   403   200
PUT    /v1/admin/lingo/settings                     401   401    403   403   200
GET    /v1/admin/lingo/config                       401   401    403   403   200
PUT    /v1/admin/lingo/config                       401   401    403   403   200
GET    /v1/admin/race/roster                        401   401    403   403   200
PUT    /v1/admin/race/roster                        401   401    403   403   200
GET    /metrics                                     401   401    403   403   200
GET    /v1/admin/backup                             401   401    403   403   200
GET    /v1/admin/audit                              401   401    403   403   200
GET    /v1/admin/stats                              401   401    403   403   200
"#;

struct Row {
    game: String,
    line: String,
    statuses: Vec<u16>,
    body: String,
}

impl Row {
    fn all() -> impl Iterator<Item = Self> {
        let games = document()["components"]["schemas"]["GameKind"]["enum"].as_array().unwrap();
        let rows = TABLE.lines().filter(|row| row.starts_with(char::is_uppercase));
        let rows = rows
            .flat_map(|row| games.iter().map(|game| row.replace("{game}", game.as_str().unwrap())).dedup());
        rows.map(|row| {
            let mut cells = row.split_whitespace();
            let line = cells.by_ref().take(2).join(" ");
            let statuses = cells.by_ref().take(5).map(|status| status.parse().unwrap()).collect();
            let game =
                line.split('/').find(|part| games.contains(&(*part).into())).unwrap_or_default().to_owned();
            Self { game, line, statuses, body: cells.join(" ") }
        })
    }

    /// As the document writes it.
    fn route(&self) -> String {
        [":finished", ":open", ":guest"].iter().fold(self.line.clone(), |line, stage| line.replace(stage, ""))
    }
}

struct Cast {
    guest: Client,
    player: Client,
    rival: Client,
}

impl Cast {
    /// The row's request line, with all that it names in place.
    async fn prepare(&mut self, Row { game, line, .. }: &Row) -> String {
        let line = line.replace("{username}", "dani").replace("{other}", "bea");
        let Some((before, rest)) = line.split_once('{') else { return line };
        let (name, after) = rest.split_once('}').unwrap();
        let matches = format!("POST /v1/{game}/matches");
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        if name == "id:guest" {
            let created = call(&self.guest, &matches, &examples(&matches)[0]).await.json();
            self.guest = self.guest.with_token(&text(&created["guest_token"]));
            return format!("{before}{}{after}", text(&created["id"]));
        }

        let id = text(&self.players_match(&matches, name == "id:open").await["id"]);
        if name != "id:open" {
            call(&self.rival, &format!("{matches}/{id}/join"), "").await;
        }
        if matches!(name, "id:finished" | "token") {
            call(&self.player, &format!("{matches}/{id}/leave"), "").await;
        }
        let value = match name {
            "token" => text(&call(&self.player, &format!("{matches}/{id}/share"), "").await.json()["token"]),
            _ => id,
        };
        format!("{before}{value}{after}")
    }

    /// From the first example that seats the player, and that leaves a seat open to anyone or not.
    async fn players_match(&self, create: &str, is_open: bool) -> Value {
        for setup in examples(create) {
            let created = call(&self.player, create, setup).await.json();
            let seats = created["seats"].as_array().unwrap();
            if seats[0] == "taken" && seats.contains(&"open".into()) == is_open {
                return created;
            }
        }
        panic!("no example of {create} fits")
    }
}

#[test]
fn every_route_of_the_document_has_a_row() {
    let paths = document()["paths"].as_object().unwrap().iter();
    let routes = paths.flat_map(|(path, item)| {
        item.as_object().unwrap().keys().map(move |method| format!("{} {path}", method.to_uppercase()))
    });
    let rows: BTreeSet<_> = Row::all().map(|row| row.route()).collect();
    assert_eq!(routes.filter(|route| !rows.contains(route)).collect_vec(), [""; 0], "add these to TABLE");
}

#[tokio::test]
async fn every_caller_gets_the_status_in_the_table_and_a_documented_reply() {
    let server = TestServer::start().await;
    let [player, rival, other, _] = server.players(["ana", "bea", "carla", "dani"]).await;
    let (anonymous, admin) = (server.anonymous(), server.admin().await);
    let training = call(&anonymous, "POST /v1/lingo/matches", r#"{"mode": "training"}"#).await.json();
    let mut cast =
        Cast { guest: anonymous.with_token(training["guest_token"].as_str().unwrap()), player, rival };

    for row in Row::all() {
        let (route, line) = (row.route(), cast.prepare(&row).await);
        let body = if row.body.is_empty() {
            examples(&route).into_iter().next().unwrap_or_default()
        } else {
            row.body
        };
        let mut statuses = Vec::new();
        for caller in [&anonymous, &cast.guest, &cast.player, &other, &admin] {
            let reply = call(caller, &line, &body).await;
            let documented = operation(&route)["responses"][reply.status.to_string()]["description"].as_str();
            let code = if reply.status < 400 {
                String::new()
            } else {
                reply.json()["code"].to_string().replace('"', "`")
            };
            assert!(documented.is_some_and(|codes| codes.contains(&code)), "{route} does not list {reply:?}");
            statuses.push(reply.status);
        }
        assert_eq!(statuses, row.statuses, "{}", row.line);
    }
}

#[tokio::test]
async fn with_no_token_nobody_learns_whether_a_match_exists() {
    let server = TestServer::start().await;
    for row in Row::all().filter(|row| row.line.contains("{id}")) {
        let reply = call(&server.anonymous(), &row.line.replace("{id}", "0123456789abcdef"), "").await;
        assert_eq!(reply.status, 401, "{}", row.line);
    }
}
