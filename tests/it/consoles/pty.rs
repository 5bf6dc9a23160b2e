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
use recreo_tests::{ADMIN_PASSWORD, Players};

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
    fn start(program: &str, environment: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let mut command = CommandBuilder::new(program);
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

    #[track_caller]
    fn ends_with_the_terminal_restored(&mut self) {
        self.output.iter().for_each(|bytes| self.terminal.process(&bytes));
        assert!(self.child.wait().unwrap().success());
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios().unwrap().local_flags), self.modes);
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
    let mut console = Session::start(admin_commands::PROGRAM, &[("RECREO_URL", &server.url)]);
    console.until("Username").type_in(&format!("admin\t{ADMIN_PASSWORD}\r")).until("Commands a second");
    assert!(console.terminal.screen().alternate_screen());
    console.type_in("2aÍñigo\ttigre-blanco-5\r").until("Added Íñigo.");
    console.pty.resize(PtySize { rows: 10, cols: 50, ..PtySize::default() }).unwrap();
    console.until("at least 80 × 24").type_in("q").ends_with_the_terminal_restored();
    server.anonymous().sign_in("íñigo", "tigre-blanco-5").await.unwrap();
}

#[tokio::test]
async fn no_color_is_honoured_and_a_signal_restores_the_terminal() {
    let server = server().await;
    let mut console =
        Session::start(admin_commands::PROGRAM, &[("RECREO_URL", &server.url), ("NO_COLOR", "1")]);
    let brand = console.until("Next field").terminal.screen().cell(0, 1).unwrap();
    assert_eq!((brand.contents(), brand.bold(), brand.fgcolor()), ("R", true, vt100::Color::Default));
    kill(Pid::from_raw(console.child.process_id().unwrap().cast_signed()), Signal::SIGTERM).unwrap();
    console.ends_with_the_terminal_restored();
}
