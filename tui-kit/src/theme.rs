//! The styles. Text takes the terminal's own palette, so it suits light and dark alike; what is
//! filled with colour sets both of its colours. No style is the only sign of anything.

use ratatui::{
    style::{Color, Style},
    text::Line,
    widgets::{Block, BorderType, Padding},
};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const MUTED: Style = Style::new().fg(Color::Indexed(245));
pub const FAINT: Style = Style::new().fg(Color::Indexed(241));
pub const ACCENT: Style = Style::new().fg(Color::Cyan).bold();
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const NOTABLE: Style = Style::new().fg(Color::Yellow);
pub const BAD: Style = Style::new().fg(Color::LightRed);

pub const INK: Color = Color::Indexed(16);
pub const PAPER: Color = Color::Indexed(231);
pub const GREEN: Color = Color::Indexed(77);
pub const YELLOW: Color = Color::Indexed(220);
pub const RED: Color = Color::Indexed(203);
pub const BLUE: Color = Color::Indexed(75);
pub const VIOLET: Color = Color::Indexed(177);
pub const SILVER: Color = Color::Indexed(250);
pub const SLATE: Color = Color::Indexed(240);

pub const SELECTED: Style = filled(Color::Indexed(80));

/// Text on a colour. It is reversed, so that it stands out with no colours too.
pub const fn filled(colour: Color) -> Style {
    let text = if matches!(colour, SLATE) { PAPER } else { INK };
    Style::new().fg(colour).bg(text).bold().reversed()
}

pub fn panel(title: impl AsRef<str>) -> Block<'static> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FAINT)
        .padding(Padding::horizontal(1));
    match title.as_ref() {
        "" => block,
        title => block.title(Line::styled(format!(" {title} "), STRONG.fg(Color::Reset))),
    }
}

/// The panel that the keys go to.
pub fn focused_panel(title: impl AsRef<str>) -> Block<'static> {
    panel(title).border_type(BorderType::Thick).border_style(Style::new().fg(Color::Cyan))
}

/// One of several panels that take the keys in turn.
pub fn focusable_panel(title: impl AsRef<str>, has_focus: bool) -> Block<'static> {
    if has_focus { focused_panel(title) } else { panel(title) }
}
