//! The administrator's console, key by key.

use std::{fs, os::unix::fs::PermissionsExt, time::Duration};

use insta::assert_snapshot;
use ratatui::style::Color;
use recreo_games::{lingo::Lingo, race::Race};
use recreo_openapi::{NewUser, PageQuery, Role, UserChange};
use recreo_tests::{ADMIN_PASSWORD, PASSWORD, Players, TestServer, refusal};
use recreo_tui_kit::event::Event;
use tempfile::TempDir;

use super::{Driver, server};

const SECOND: Duration = Duration::from_secs(1);

async fn opened(server: &TestServer) -> Driver {
    Driver::new(recreo_admin_tui::console(server.anonymous(), String::new()).unwrap()).await
}

pub async fn signed_in(server: &TestServer) -> Driver {
    let mut console = opened(server).await;
    console.press(&format!("admin<Tab>{ADMIN_PASSWORD}<Enter>")).await.shows("Commands a second");
    console
}

/// Replaces what a field holds with a path in the folder.
async fn name_file(console: &mut Driver, folder: &TempDir, name: &str) {
    console.press(&"<Backspace>".repeat(20)).await;
    console.send(Event::Paste(folder.path().join(name).display().to_string())).await.press("<Enter>").await;
}

#[tokio::test]
async fn only_an_administrator_with_the_right_password_gets_past_the_form() {
    let server = server().await;
    server.players(["ana"]).await;
    let mut console = opened(&server).await;
    assert_snapshot!("sign_in", console.press("ana<Tab>wrong<Enter>").await.screen());
    console.press(&format!("{}{PASSWORD}<Enter>", "<Backspace>".repeat(5))).await;
    console.shows("Only an administrator may do this.").lacks(PASSWORD).lacks("Overview");
}

#[tokio::test]
async fn a_user_is_added_with_a_generated_password_and_a_refusal_shows_under_its_field() {
    let server = server().await;
    server.players(["ana"]).await;
    let mut console = signed_in(&server).await;
    assert_snapshot!("name_taken", console.press("2aANA<Tab><Enter>").await.screen());

    let screen = console.press("bel<Enter>").await.shows("Added ANAbel").screen();
    let password = screen.split_whitespace().find(|word| word.len() == 14 && word.matches('-').count() == 2);
    server.anonymous().sign_in("anabel", password.unwrap()).await.unwrap();
    console.press("<Esc>").await.shows("ANAbel");
}

#[tokio::test]
async fn a_search_answers_as_it_is_typed_and_a_long_list_comes_a_page_at_a_time() {
    let server = server().await;
    let admin = server.admin().await;
    // Audit entries are the cheapest rows to make many of.
    let options = admin.lingo_settings().await.unwrap();
    for round in 0..230 {
        admin
            .set_lingo_settings(&recreo_games::lingo::Options { first_letter: round % 2 == 1, ..options })
            .await
            .unwrap();
    }
    server.players(["ana", "Ángel", "bea"]).await;
    let mut console = signed_in(&server).await;
    console.press("2/a").await.shows("admin  ").lacks("bea");
    assert_snapshot!("search", console.press("n").await.screen());
    console.press("<Esc>").await.shows("bea");

    console.press("6").await.shows("1/100+").press("<End>").await.shows("100/200+");
    console
        .wait(5 * SECOND)
        .await
        .shows("100/200+")
        .press("<End><End>")
        .await
        .shows("235/235")
        .shows("Loaded a lingo file");
    console.wait(5 * SECOND).await.shows("235/235").press("<Home>").await.shows("Added bea");
}

#[tokio::test]
async fn whatever_harms_a_user_asks_first_names_them_and_ends_in_the_audit() {
    let server = server().await;
    let [ana] = server.players(["ana"]).await;
    let mut console = signed_in(&server).await;
    console
        .press("2d")
        .await
        .shows("Remove admin?")
        .press("y")
        .await
        .shows("This is the last active administrator.");
    assert_snapshot!("remove", console.press("<Esc><Down>d<Enter>").await.screen());
    console.press("n").await;
    ana.me().await.unwrap();

    console.press("sy").await.shows("Suspended ana.").shows("suspended");
    assert_eq!(refusal(ana.sign_in("ana", PASSWORD).await).code, "account_suspended");
    console
        .press("syry")
        .await
        .press("p")
        .await
        .shows("Reset the password of ana?")
        .press("a-new-one<Enter>")
        .await;
    assert_eq!(ana.sign_in("ana", "a-new-one").await.unwrap().me().await.unwrap().role, Role::Admin);
    console.press("dy").await.shows("Removed ana.");
    assert_eq!(refusal(server.admin().await.profile("ana").await).code, "user_not_found");
    console
        .press("6")
        .await
        .shows("2030-01-01 00:00  admin          Removed")
        .shows("Reinstated")
        .shows("an administrator");
}

#[tokio::test]
async fn an_erased_user_leaves_no_name_in_the_audit() {
    let server = server().await;
    server.players(["ana"]).await;
    let mut console = signed_in(&server).await;
    console.press("2<Down>E").await.shows("Erase ana?").press("y6").await.shows("Erased a user").lacks("ana");
}

#[tokio::test]
async fn a_class_list_is_previewed_and_its_passwords_go_to_a_new_private_file() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let admin = server.admin().await;
    server.players(["ana"]).await;
    fs::write(folder.path().join("class.csv"), "Usuario;Contraseña\nana;\nÍñigo;\nnoa;tigre-blanco-5\n")
        .unwrap();
    let mut console = signed_in(&server).await;
    name_file(console.press("2i").await, &folder, "class.csv").await;
    assert_snapshot!("import_preview", console.screen());

    name_file(console.press("i").await, &folder, "class.csv").await;
    console.shows("Cannot create");
    assert_eq!(admin.users("", &PageQuery::default()).await.unwrap().items.len(), 2);
    console.press(".out<Enter>").await.shows("Imported 2");

    let saved = folder.path().join("class.csv.out");
    assert_eq!(fs::metadata(&saved).unwrap().permissions().mode() & 0o777, 0o600);
    let text = fs::read_to_string(saved).unwrap();
    admin
        .sign_in("Íñigo", text.strip_prefix("\u{feff}username,password\nÍñigo,").unwrap().trim_end())
        .await
        .unwrap();
}

#[tokio::test]
async fn settings_are_edited_files_go_out_and_in_and_each_bad_line_is_shown() {
    let (server, folder) = (server().await, TempDir::new().unwrap());
    let admin = server.admin().await;
    let mut console = signed_in(&server).await;
    assert_snapshot!("settings", console.press("5<Enter><Right><Tab><Left><Tab> <Enter>").await.screen());
    name_file(console.press("x").await, &folder, "lingo.txt").await;
    assert!(fs::read_to_string(folder.path().join("lingo.txt")).unwrap().starts_with("6 1 no"));
    assert_eq!(admin.game::<Lingo>().await.unwrap().settings.letters.get(), 6);

    fs::write(folder.path().join("bad.csv"), "Onix,8,5,2\nAbra,1,77,9\nMew,1,1,1\nonix,1,1,1\n").unwrap();
    name_file(console.press("<Right>l").await, &folder, "bad.csv").await;
    assert_snapshot!("bad_lines", console.screen());
    fs::write(folder.path().join("good.csv"), "Onix,8,5,2\nAbra,1,7,9\n").unwrap();
    name_file(console.press("<Esc>l").await, &folder, "good.csv").await;
    assert_eq!(admin.game::<Race>().await.unwrap().roster_size, 2);
}

#[tokio::test]
async fn a_server_that_goes_shows_as_gone_and_the_console_recovers_with_a_new_token() {
    let mut server = server().await;
    let mut console = signed_in(&server).await;
    server.stop();
    console.press("2").await.shows("does not answer. Trying again");
    server.wait(Duration::from_hours(24));
    server.resume().await;
    console.wait(2 * SECOND).await.lacks("does not answer").shows("▸ admin");
}

#[tokio::test]
async fn an_administrator_whose_sign_in_is_ended_is_back_at_the_form() {
    let server = server().await;
    let admin = server.admin().await;
    admin
        .add_user(&NewUser {
            username: "eva".into(),
            password: Some(PASSWORD.into()),
            role: Some(Role::Admin),
        })
        .await
        .unwrap();
    let mut console = opened(&server).await;
    console.press(&format!("eva<Tab>{PASSWORD}<Enter>")).await.shows("Overview");
    admin.change_user("eva", &UserChange { suspended: Some(true), ..UserChange::default() }).await.unwrap();
    console.wait(2 * SECOND).await.shows("Your sign-in has ended").lacks("Overview");
}

#[tokio::test]
async fn the_help_lists_the_keys_of_the_screen_under_it() {
    let server = server().await;
    assert_snapshot!("help", signed_in(&server).await.press("2?").await.screen());
}

#[tokio::test]
async fn control_characters_never_reach_the_terminal_and_colours_can_be_turned_off() {
    let server = server().await;
    let mut console = signed_in(&server).await;
    console.shell.has_colour = false;
    console.shell.cx.warn("one\u{1b}[2J\u{9b}\u{7}\u{202e}two");
    console.wait(SECOND).await.shows("one").shows("two");
    for cell in &console.terminal.backend().buffer().content {
        assert!(!cell.symbol().contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']));
        assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset));
    }
}
