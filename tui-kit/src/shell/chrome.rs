//! Drawing: the header, the screens, the status line and the footer.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::Rect,
    macros::{line, vertical},
    style::{Color, Modifier},
    text::{Line, Span},
    widgets::Widget,
};

use super::{Keys, Presence, Shell};
use crate::{
    format, t, theme,
    widgets::{self, Pager},
};

const SMALLEST: (u16, u16) = (80, 24);

impl Shell {
    pub fn draw(&mut self, frame: &mut Frame) {
        self.speak();
        let (area, buffer) = (frame.area(), frame.buffer_mut());
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            widgets::notice(&t!("tui.too_small", width = SMALLEST.0, height = SMALLEST.1), area, buffer);
        } else {
            let [header, body, status, footer] = area.layout(&vertical![==1, *=1, ==1, ==1]);
            self.draw_header(header, buffer);
            for index in self.visible() {
                if self.screens[index].presence() == Presence::Dialog {
                    buffer.set_style(body, theme::FAINT.bg(Color::Reset).remove_modifier(Modifier::all()));
                }
                self.screens[index].draw(body, buffer, &self.cx);
            }
            self.draw_status(status, buffer);
            draw_footer(&self.offer(Keys::default()), footer, buffer);
        }
        // Whatever a widget lets through, this is the one way to the terminal.
        for cell in &mut buffer.content {
            if cell.symbol().contains(format::steers) {
                cell.set_char(' ');
            }
            if !self.has_colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        }
    }

    fn draw_header(&self, area: Rect, buffer: &mut Buffer) {
        let mut header = line![Span::styled(" Recreo ", theme::ACCENT)];
        let page = &self.screens[self.visible()[0]];
        if self.tab_count < 2 || page.presence() != Presence::Page {
            header.extend([Span::styled("› ", theme::MUTED), Span::styled(page.title(), theme::STRONG)]);
        } else {
            for (index, tab) in self.screens[..self.tab_count].iter().enumerate() {
                let styles =
                    if index == self.tab { [theme::SELECTED; 2] } else { [theme::MUTED, theme::PLAIN] };
                header.push_span(Span::styled(format!(" {}", index + 1), styles[0]));
                header.push_span(Span::styled(format!(" {} ", tab.title()), styles[1]));
            }
        }
        let user = self.cx.user.as_ref().map(|user| format!("{} ", user.username)).unwrap_or_default();
        let choices = [format!("{user}· {} ", self.cx.link.client().url()), user];
        let room = usize::from(area.width).saturating_sub(header.width());
        let mut choices =
            choices.iter().map(|text| Line::from(Span::styled(text.trim_start_matches('·'), theme::MUTED)));
        choices.find(|line| line.width() < room).map(Line::right_aligned).render(area, buffer);
        header.render(area, buffer);
    }

    fn draw_status(&self, area: Rect, buffer: &mut Buffer) {
        if self.cx.link.is_away() {
            let text = format!(" ✗ {}", t!("tui.away", url = self.cx.link.client().url()));
            Line::styled(text, theme::filled(theme::RED)).render(area, buffer);
        } else {
            self.cx.notice().render(area, buffer);
        }
    }
}

/// As many keys as fit, and always the one that shows them all.
fn draw_footer(keys: &Keys, area: Rect, buffer: &mut Buffer) {
    let entry = |keys: &str, label: &str| {
        line![Span::styled(format!(" {keys}"), theme::ACCENT), format!(" {label} ")]
    };
    let help = entry(if keys.is_free(KeyCode::Char('?')) { "?" } else { "F1" }, &t!("tui.do.help"));
    let mut footer = Line::default();
    for hint in keys.hints.iter().filter(|hint| hint.is_in_footer) {
        let entry = entry(&hint.keys, &hint.label);
        if footer.width() + entry.width() + help.width() <= area.width.into() {
            footer.extend(entry);
        }
    }
    footer.render(area, buffer);
    help.right_aligned().render(area, buffer);
}

pub(super) fn help(keys: &Keys) -> Pager {
    let width = keys.hints.iter().map(|hint| hint.keys.chars().count()).max().unwrap_or(0);
    let lines = keys.hints.iter().map(|hint| {
        line![Span::styled(format!("{:>width$}  ", hint.keys), theme::ACCENT), hint.label.clone()]
    });
    Pager::new(t!("tui.help"), lines.collect())
}
