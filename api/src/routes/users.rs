//! What administrators do to accounts.

use recreo_domain::{
    Denial, Page, Paging,
    accounts::{self, Account, AccountChange, Administrator, Condition, Imported, Password, Removal},
};
use recreo_openapi::{
    Import, ImportQuery, ImportedUser, NewUser, RemovalQuery, Role, SavedUser, Search, User, UserChange,
};
use serde_json::json;

use crate::{
    extract::{File, Json, Query, Username},
    http::Api,
    problem::{Rejection, Result},
    reply::Created,
    state::App,
};

/// The players that the document's examples add, sign in and challenge.
pub const EXAMPLE_PLAYERS: [(&str, &str); 2] = [("ana", "caballo-verde-7"), ("bea", "ballena-azul-3")];

pub fn register(api: &mut Api) {
    use Denial::*;
    let add = api.route("POST /v1/admin/users", add).listed("admin", "add_user", "Add a user").refuses([
        InvalidUsername,
        InvalidPassword,
        UsernameTaken,
    ]);
    for (username, password) in EXAMPLE_PLAYERS {
        add.example(
            username,
            &format!("Add {username}"),
            json!({"username": username, "password": password}),
        );
    }
    add.example("generated", "Let the server choose the password", json!({"username": "Íñigo"}));

    api.route("GET /v1/admin/users", list).listed("admin", "list_users", "List and search users");

    api.route("POST /v1/admin/users/import", import)
        .listed("admin", "import_users", "Import a class list")
        .explained("A username and an optional password on each line, as a spreadsheet saves them. Names that exist are skipped. A file with a bad line changes nothing.")
        .example("class", "One password given, and two to be generated", "username,password\ncarlos,tigre-blanco-5\nlucía\nnoa\n");

    api.route("PATCH /v1/admin/users/{username}", change)
        .listed("admin", "change_user", "Reset a password, suspend, or change a role")
        .explained("It takes effect on the user's very next request, and on their open sockets.")
        .example("reinstate", "Lift a suspension", json!({"suspended": false}))
        .example("reset_password", "Generate a new password", json!({"generate_password": true}))
        .example("suspend", "Suspend", json!({"suspended": true}))
        .refuses([InvalidPassword, LastAdministrator, HoldsASeat]);

    api.route("DELETE /v1/admin/users/{username}", remove)
        .listed("admin", "remove_user", "Remove a user")
        .explained("Ends their sign-ins, loses their matches in play and frees the name. Their opponents keep their history and figures. With `erase`, the name is also erased, from earlier users who had it too, even if nobody has it now.")
        .refuses([LastAdministrator]);

    api.route("DELETE /v1/admin/removed-users/{username}", erase_removed)
        .listed("admin", "erase_removed_user", "Erase a user who was removed earlier")
        .explained("Matches and the audit log then show `(erased)` in place of the name. A user who has the same name now is untouched.");
}

async fn add(app: App, by: Administrator, Json(new): Json<NewUser>) -> Result<Created<Json<SavedUser>>> {
    let accounts = &app.recreo.accounts;
    let username = new.username.parse()?;
    let password = new.password.as_deref().map_or_else(|| Ok(accounts.generate_password()), str::parse)?;
    let account = accounts.add(&by, &username, &password, stored_role(new.role.unwrap_or_default())).await?;
    Ok(Created(saved(&account, new.password.is_none().then_some(password))))
}

async fn list(app: App, _: Administrator, Query(query): Query<Search>, paging: Paging) -> Result<Page<User>> {
    Ok(app
        .recreo
        .accounts
        .search(&query.search.unwrap_or_default(), &paging, |_| true)?
        .map(|account| user(&account)))
}

async fn import(
    app: App,
    by: Administrator,
    Query(query): Query<ImportQuery>,
    File(file): File,
) -> Result<Json<Import>> {
    let (accounts, dry_run) = (&app.recreo.accounts, query.dry_run.unwrap_or(false));
    let import = if dry_run {
        accounts.preview_import(&by, &file).await?
    } else {
        accounts.import(&by, &file).await?
    };
    let created =
        import.created.into_iter().map(|Imported { username, is_generated, password }| ImportedUser {
            username: username.to_string(),
            generated: is_generated,
            password: password.filter(|_| is_generated).map(|password| password.reveal().to_owned()),
        });
    let skipped = import.skipped.iter().map(ToString::to_string).collect();
    Ok(Json(Import { dry_run, created: created.collect(), skipped, warnings: import.warnings }))
}

async fn change(
    app: App,
    by: Administrator,
    Username(name): Username,
    Json(asked): Json<UserChange>,
) -> Result<Json<SavedUser>> {
    let accounts = &app.recreo.accounts;
    let generated = asked.generate_password.unwrap_or(false).then(|| accounts.generate_password());
    let password = match (asked.password, &generated) {
        (Some(_), Some(_)) => {
            return Err(Rejection::invalid("password", "leave it out to have one generated").into());
        }
        (Some(given), None) => Some(given.parse()?),
        (None, generated) => generated.clone(),
    };
    let change = AccountChange { password, suspended: asked.suspended, role: asked.role.map(stored_role) };
    Ok(saved(&accounts.change(&by, &name, &change).await?, generated))
}

async fn remove(
    app: App,
    by: Administrator,
    Username(name): Username,
    Query(query): Query<RemovalQuery>,
) -> Result<()> {
    let removal = if query.erase.unwrap_or(false) { Removal::Erase } else { Removal::KeepName };
    if removal == Removal::Erase && app.recreo.accounts.by_name(&name).is_err() {
        return erase_removed(app, by, Username(name)).await;
    }
    Ok(app.recreo.remove_account(&by, &name, removal).await?)
}

async fn erase_removed(app: App, by: Administrator, Username(name): Username) -> Result<()> {
    Ok(app.recreo.accounts.erase_removed(&by, &name).await?)
}

pub fn user(account: &Account) -> User {
    User {
        username: account.username.to_string(),
        role: match account.role {
            accounts::Role::Player => Role::Player,
            accounts::Role::Administrator => Role::Admin,
        },
        suspended: account.condition == Condition::Suspended,
        created_at: account.created_at,
    }
}

fn stored_role(role: Role) -> accounts::Role {
    match role {
        Role::Player => accounts::Role::Player,
        Role::Admin => accounts::Role::Administrator,
    }
}

fn saved(account: &Account, generated: Option<Password>) -> Json<SavedUser> {
    Json(SavedUser { user: user(account), password: generated.map(|password| password.reveal().to_owned()) })
}
