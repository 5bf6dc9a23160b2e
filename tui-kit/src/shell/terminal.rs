//! The loop, on a real terminal.

use std::{
    io::{self, IsTerminal, stdout},
    pin::pin,
    time::{Duration, Instant},
};

use crossterm::{
    clipboard::CopyToClipboard,
    cursor,
    event::{self, EventStream, KeyboardEnhancementFlags},
    execute,
};
use futures_util::StreamExt;
use ratatui::DefaultTerminal;
use tokio::time::{sleep, sleep_until, timeout};

use super::{Presence, Shell};

const ANIMATED_FRAME: Duration = Duration::from_millis(25);
/// Often enough for clocks and for polling.
const IDLE_FRAME: Duration = Duration::from_millis(250);
/// However fast replies come, frames are this far apart.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
const SIGN_OUT_PATIENCE: Duration = Duration::from_secs(1);

/// Runs until the user quits, and leaves the terminal as it was, after a panic or a signal too.
pub async fn run(mut shell: Shell) -> io::Result<()> {
    if !stdout().is_terminal() {
        return Err(io::Error::other("This needs a terminal. See --help for what works without one."));
    }
    shell.has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());

    // The library's own hook runs after this one, and leaves raw mode and the alternate screen.
    let mut terminal = ratatui::try_init()?;
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        release_input();
        report(panic);
    }));
    _ = execute!(stdout(), event::EnableBracketedPaste);

    let outcome = converse(&mut shell, &mut terminal).await;
    release_input();
    _ = ratatui::try_restore();
    _ = timeout(SIGN_OUT_PATIENCE, shell.cx.link.client().sign_out()).await;
    outcome
}

async fn converse(shell: &mut Shell, terminal: &mut DefaultTerminal) -> io::Result<()> {
    let (mut events, mut stopped, mut is_arcade) = (EventStream::new(), pin!(stop_signal()?), false);
    while !shell.has_quit() {
        shell.update(Instant::now());
        terminal.draw(|frame| shell.draw(frame))?;
        if is_arcade != (shell.presence() == Presence::Arcade) {
            is_arcade = !is_arcade;
            set_arcade(is_arcade);
        }
        if let Some(text) = shell.cx.clipboard.take() {
            _ = execute!(stdout(), CopyToClipboard::to_clipboard_from(text));
        }

        let (link, earliest) = (shell.cx.link.clone(), shell.cx.now + SHORTEST_FRAME);
        tokio::select! {
            event = events.next() => {
                let Some(event) = event.transpose()? else { break };
                shell.cx.now = Instant::now();
                shell.handle(event);
                // A moving mouse sends more events than are worth a frame each.
                while let Ok(Some(event)) = timeout(Duration::ZERO, events.next()).await {
                    shell.handle(event?);
                }
            }
            () = link.woken() => sleep_until(earliest.into()).await,
            () = sleep(if shell.cx.is_animating { ANIMATED_FRAME } else { IDLE_FRAME }) => {}
            _ = &mut stopped => break,
        }
    }
    Ok(())
}

/// Only a fight takes the mouse and every key: elsewhere, selecting text and typing accents matter more.
/// A terminal that lacks the kitty keyboard protocol ignores the request.
fn set_arcade(is_on: bool) {
    let every_key = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
        | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    _ = if is_on {
        let keyboard = event::PushKeyboardEnhancementFlags(every_key);
        execute!(stdout(), event::EnableMouseCapture, event::EnableFocusChange, keyboard)
    } else {
        execute!(
            stdout(),
            event::DisableMouseCapture,
            event::DisableFocusChange,
            event::PopKeyboardEnhancementFlags
        )
    };
}

fn release_input() {
    set_arcade(false);
    _ = execute!(stdout(), event::DisableBracketedPaste, cursor::Show);
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future> {
    Ok(tokio::signal::ctrl_c())
}
