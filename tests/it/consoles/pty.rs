//! The real programs, in a pseudo-terminal.

use std::{
    io::{Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use ratatui::{buffer::Buffer, layout::Rect};
use recreo_openapi::Client;
use recreo_tests::{ADMIN_PASSWORD, Players};
use recreo_tui_kit::{Cx, Keys, Presence, Program, Screen, Shell};

use super::{admin_commands, server};

struct Session {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    /// The terminal's modes before the program began.
    modes: String,
}

impl Session {
    fn start(program: &str, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        environment.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { child, pty: pair.master, keyboard, output, terminal: vt100::Parser::default(), modes }
    }

    fn type_in(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.terminal.screen().contents().contains(text) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.terminal.process(&bytes),
                Err(_) => panic!("{text:?} never came:\n{}", self.terminal.screen().contents()),
            }
        }
        self
    }

    /// Gives the exit code.
    #[track_caller]
    fn ends_with_the_terminal_restored(&mut self) -> u32 {
        self.output.iter().for_each(|bytes| self.terminal.process(&bytes));
        let status = self.child.wait().unwrap();
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios().unwrap().local_flags), self.modes);
        status.exit_code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
        }
    }
}

#[tokio::test]
async fn the_console_signs_in_adds_a_user_follows_a_resize_and_restores_the_terminal() {
    let server = server().await;
    let mut console = Session::start(admin_commands::PROGRAM, &[], &[("RECREO_URL", &server.url)]);
    console.until("Username").type_in(&format!("admin\t{ADMIN_PASSWORD}\r")).until("Commands a second");
    assert!(console.terminal.screen().alternate_screen());
    console.type_in("2aÍñigo\ttigre-blanco-5\r").until("Added Íñigo.");
    console.pty.resize(PtySize { rows: 10, cols: 50, ..PtySize::default() }).unwrap();
    assert_eq!(console.until("at least 80 × 24").type_in("q").ends_with_the_terminal_restored(), 0);
    server.anonymous().sign_in("íñigo", "tigre-blanco-5").await.unwrap();
}

#[tokio::test]
async fn no_color_is_honoured_and_a_signal_restores_the_terminal() {
    let server = server().await;
    let mut console =
        Session::start(admin_commands::PROGRAM, &[], &[("RECREO_URL", &server.url), ("NO_COLOR", "1")]);
    let brand = console.until("Next field").terminal.screen().cell(0, 1).unwrap();
    assert_eq!((brand.contents(), brand.bold(), brand.fgcolor()), ("R", true, vt100::Color::Default));
    kill(Pid::from_raw(console.child.process_id().unwrap().cast_signed()), Signal::SIGTERM).unwrap();
    assert_eq!(console.ends_with_the_terminal_restored(), 0);
}

#[tokio::test]
async fn the_client_speaks_the_locale_and_takes_the_mouse_and_bare_ctrl_only_in_a_duel() {
    let (server, folder) = (server().await, tempfile::tempdir().unwrap());
    let environment = [
        ("RECREO_URL", &*server.url),
        ("LANG", "es_ES.UTF-8"),
        ("RECREO_GUEST_MATCHES", folder.path().to_str().unwrap()),
    ];
    let mut client = Session::start(env!("CARGO_BIN_EXE_recreo-play-under-test"), &[], &environment);
    assert_eq!(
        client.until("Calentamiento").terminal.screen().mouse_protocol_mode(),
        vt100::MouseProtocolMode::None
    );
    client.type_in("\x1b[D\r").until("0:01");
    assert_eq!(client.terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::AnyMotion);
    // A click, as the terminal reports it, and then the left Ctrl key in the kitty protocol.
    client.type_in("\x1b[<0;10;10M").until("Lanzar").type_in("\x1b[57442;5u").until("Fallo");
    assert_eq!(client.type_in("\x03").ends_with_the_terminal_restored(), 0);
}

/// Takes the mouse, and fails at the first `x`.
struct Faulty;

impl Screen for Faulty {
    fn title(&self) -> String {
        "Faulty".into()
    }

    fn presence(&self) -> Presence {
        Presence::Arcade
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Cx) {
        assert!(!keys.pressed('x'), "the screen has a fault");
    }

    fn draw(&mut self, _: Rect, _: &mut Buffer, _: &Cx) {}
}

/// No real screen is known to panic, so this test runs itself as a program that has one.
#[tokio::test]
async fn a_panic_restores_the_terminal_and_is_reported_on_it() {
    if let Ok(url) = std::env::var("FAULTY_SCREEN_SERVER") {
        let program = Program { languages: Vec::new(), tabs: Box::new(|_| vec![Box::new(Faulty)]) };
        return recreo_tui_kit::run(Shell::new(program, Client::new(&url).unwrap())).await.unwrap();
    }
    let (server, this) = (server().await, std::env::current_exe().unwrap());
    let arguments = ["--nocapture", "a_panic_restores_the_terminal"];
    let mut faulty =
        Session::start(this.to_str().unwrap(), &arguments, &[("FAULTY_SCREEN_SERVER", &server.url)]);
    faulty.until("Faulty").type_in("x").until("the screen has a fault");
    assert!(!faulty.terminal.screen().alternate_screen());
    assert_eq!(faulty.ends_with_the_terminal_restored(), 101);
}
