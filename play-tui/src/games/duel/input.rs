//! What each key and click of a fight means.

use ratatui::layout::Position;
use recreo_openapi::games::duel::{Action, Direction};
use recreo_tui_kit::{
    KeyCode, Keys,
    event::{Event, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode, MouseEventKind},
    t,
};

pub enum Input {
    Walk {
        direction: Direction,
        is_shifted: bool,
    },
    Released(Option<Direction>),
    FocusLost,
    Aim(Direction),
    AimAtNextFoe,
    Point {
        at: Position,
        is_click: bool,
    },
    /// Charge the spell, or cast it.
    Spell,
    Act(Action),
}

pub fn read(keys: &mut Keys) -> Option<Input> {
    keys.hint("WASD", t!("duel.action.move"));
    keys.hint("IJKL Tab", t!("tui.do.aim"));
    let others = [
        ("←↑↓→".to_owned(), t!("duel.action.move")),
        (t!("tui.key.shift_move"), t!("tui.do.keep_walking")),
        (format!("{} Ctrl", t!("duel.key.space")), t!("duel.action.hit")),
        (
            format!("H {}", t!("duel.key.click")),
            format!("{}, {}", t!("duel.action.charge"), t!("duel.action.cast")),
        ),
        ("U".to_owned(), t!("duel.action.potion")),
        ("R".to_owned(), t!("duel.action.revive")),
        ("X".to_owned(), t!("duel.action.spawn")),
    ];
    others.into_iter().for_each(|(key, label)| keys.hint_in_help(key, label));
    keys.take(|event| match event {
        Event::Key(key) => of_key(key),
        Event::Mouse(mouse) => {
            let is_click = matches!(mouse.kind, MouseEventKind::Down(_));
            Some(Input::Point { at: Position::new(mouse.column, mouse.row), is_click })
        }
        Event::FocusLost => Some(Input::FocusLost),
        _ => None,
    })
}

/// Modifiers change no key's meaning: Ctrl is often down, as it strikes.
fn of_key(key: &KeyEvent) -> Option<Input> {
    let code = key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
    let direction = match code {
        KeyCode::Up | KeyCode::Char('w') => Some(Direction::Up),
        KeyCode::Down | KeyCode::Char('s') => Some(Direction::Down),
        KeyCode::Left | KeyCode::Char('a') => Some(Direction::Left),
        KeyCode::Right | KeyCode::Char('d') => Some(Direction::Right),
        _ => None,
    };
    if key.kind == KeyEventKind::Release {
        return Some(Input::Released(direction));
    }
    Some(match code {
        KeyCode::Char('i') => Input::Aim(Direction::Up),
        KeyCode::Char('k') => Input::Aim(Direction::Down),
        KeyCode::Char('j') => Input::Aim(Direction::Left),
        KeyCode::Char('l') => Input::Aim(Direction::Right),
        KeyCode::Tab => Input::AimAtNextFoe,
        KeyCode::Char('h') => Input::Spell,
        KeyCode::Char(' ')
        | KeyCode::Modifier(ModifierKeyCode::LeftControl | ModifierKeyCode::RightControl) => {
            Input::Act(Action::Hit {})
        }
        KeyCode::Char('u') => Input::Act(Action::Potion {}),
        KeyCode::Char('r') => Input::Act(Action::Revive {}),
        KeyCode::Char('x') => Input::Act(Action::Spawn {}),
        _ => Input::Walk { direction: direction?, is_shifted: key.modifiers.contains(KeyModifiers::SHIFT) },
    })
}
