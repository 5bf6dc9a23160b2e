//! What can be done to one user.

use ratatui::{macros::line, text::Line};
use recreo_openapi::{NewUser, Role, SavedUser, User, UserChange};
use recreo_tui_kit::{
    Cx, theme,
    widgets::{Dialog, Field, Form, Outcome, Pager},
};

const ROLES: [Role; 2] = [Role::Player, Role::Admin];

fn password_field() -> Field {
    Field::secret("password", "Password").or("leave it empty to generate one")
}

/// Says what was done, and shows the password if the server generated it.
fn announce(done: String, saved: SavedUser, cx: &mut Cx) {
    let Some(password) = saved.password else { return cx.tell(format!("{done}.")) };
    let lines = vec![
        line!["This password cannot be shown again:"],
        Line::default(),
        Line::styled(password.clone(), theme::ACCENT).centered(),
    ];
    cx.open(Pager::new(done, lines).on('c', "Copy", move |cx| cx.copy(&password)));
}

pub fn add() -> Dialog<SavedUser> {
    let form = Form::new([
        Field::text("username", "Username", ""),
        password_field(),
        Field::choice("role", "Role", ROLES, 0),
    ]);
    Dialog::new("Add a user", form, "Add", |form, cx| {
        let (username, role) = (form.text("username").to_owned(), Some(ROLES[form.chosen("role")]));
        let user = NewUser { username, password: form.given("password"), role };
        Ok(Outcome::Sent(cx.link.send(async move |client| client.add_user(&user).await)))
    })
    .then(|saved, cx| announce(format!("Added {}", saved.user.username), saved, cx))
}

pub fn reset_password(user: &User) -> Dialog<SavedUser> {
    let name = user.username.clone();
    Dialog::new(
        format!("Reset the password of {name}?"),
        Form::new([password_field()]),
        "Reset",
        move |form, cx| {
            let (name, password) = (name.clone(), form.given("password"));
            let change =
                UserChange { generate_password: Some(password.is_none()), password, ..UserChange::default() };
            Ok(Outcome::Sent(cx.link.send(async move |client| client.change_user(&name, &change).await)))
        },
    )
    .saying("They are signed out everywhere.")
    .then(|saved, cx| announce(format!("Reset the password of {}", saved.user.username), saved, cx))
}

pub fn toggle_suspension(user: &User) -> Dialog<SavedUser> {
    let name = &user.username;
    let words = if user.suspended {
        [format!("Reinstate {name}?"), "They can sign in again.".into(), format!("Reinstated {name}.")]
    } else {
        let consequence = "They are signed out, and leave the ranking until they are reinstated.";
        [format!("Suspend {name}?"), consequence.into(), format!("Suspended {name}.")]
    };
    change(user, words, UserChange { suspended: Some(!user.suspended), ..UserChange::default() })
}

pub fn toggle_role(user: &User) -> Dialog<SavedUser> {
    let (role, title, consequence) = match user.role {
        Role::Player => (
            Role::Admin,
            "an administrator",
            "They will manage every user and see every word, and no longer play with others.",
        ),
        Role::Admin => (Role::Player, "a player", "They will no longer manage this server."),
    };
    let name = &user.username;
    let words = [format!("Make {name} {title}?"), consequence.into(), format!("{name} is now {title}.")];
    change(user, words, UserChange { role: Some(role), ..UserChange::default() })
}

fn change(user: &User, [question, consequence, done]: [String; 3], change: UserChange) -> Dialog<SavedUser> {
    let name = user.username.clone();
    Dialog::confirm(question, consequence, async move |client| client.change_user(&name, &change).await)
        .then(|_, cx| cx.tell(done))
}

pub fn remove(user: &User) -> Dialog<()> {
    let (name, done) = (user.username.clone(), format!("Removed {}.", user.username));
    let consequence =
        "They lose their matches in play and their place in the ranking. This cannot be undone.";
    Dialog::confirm(format!("Remove {name}?"), consequence, async move |client| {
        client.remove_user(&name).await
    })
    .then(|(), cx| cx.tell(done))
}

pub fn erase(user: &User) -> Dialog<()> {
    let name = user.username.clone();
    let consequence =
        "They are removed, and their name goes from every match and from the audit. This cannot be undone.";
    Dialog::confirm(format!("Erase {name}?"), consequence, async move |client| client.erase_user(&name).await)
        .then(|(), cx| cx.tell("Erased."))
}
