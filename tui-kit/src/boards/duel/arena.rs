//! The grid, at the largest scale that fits.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Margin, Position, Rect},
    macros::horizontal,
    style::{Color, Style},
    text::{Line, Span},
    widgets::{Padding, Widget},
};
use recreo_openapi::games::duel::{Attack, Direction, Duel, FighterView, Notice, Rules, Tile};

use crate::{boards::Scene, format, t, theme};

const SIDE_PANEL: (u16, u16) = (32, 48);
const FLOOR: [Color; 2] = [Color::Indexed(233), Color::Indexed(234)];
const FLOOR_IN_RANGE: [Color; 2] = [Color::Indexed(236), Color::Indexed(237)];

/// Where the tiles are on the screen. Each is twice as many cells wide as high, which looks square.
#[derive(Clone, Copy, Default)]
pub struct Arena {
    frame: Rect,
    floor: Rect,
    scale: u16,
}

impl Arena {
    /// The arena, and the room beside it.
    pub fn fit(rules: &Rules, area: Rect) -> (Self, Rect) {
        let (columns, rows) = (2 * u16::from(rules.width.max(1)), u16::from(rules.height.max(1)));
        let scale = (area.width.saturating_sub(SIDE_PANEL.0 + 2) / columns)
            .min(area.height.saturating_sub(2) / rows)
            .max(1);
        let (width, height) = (columns * scale + 2, rows * scale + 2);
        let both = area.centered(Constraint::Max(width + SIDE_PANEL.1), Constraint::Max(height));
        let [frame, side] = both.layout(&horizontal![==width, *=1]);
        (Self { frame, floor: frame.inner(Margin::new(1, 1)), scale }, side)
    }

    /// The tile under the mouse.
    pub fn tile_at(&self, position: Position) -> Option<Tile> {
        self.floor.contains(position).then(|| Tile {
            x: ((position.x - self.floor.x) / (2 * self.scale)) as i16,
            y: ((position.y - self.floor.y) / self.scale) as i16,
        })
    }

    /// `aim` is the player's cursor.
    pub fn draw(&self, scene: &Scene<Duel>, aim: Option<Tile>, buffer: &mut Buffer) {
        let view = scene.view;
        let mut block = theme::panel(format::clock(Duration::from_millis(view.rules.millis(view.tick))));
        let points = view.points.map(|points| t!("lingo.points", count = points));
        if let Some(points) = if view.scored { points } else { Some(t!("duel.unscored")) } {
            block = block.title(Line::styled(format!(" {points} "), theme::ACCENT).right_aligned());
        }
        block.padding(Padding::ZERO).render(self.frame, buffer);

        self.draw_floor(scene, buffer);
        for fighter in view.fighters.iter().filter(|fighter| fighter.hp == 0) {
            self.write(fighter.tile(), "† ", theme::MUTED, buffer);
        }
        scene.events.iter().for_each(|event| self.draw_attack(event, scene, buffer));
        for wind_up in view.fighters.iter().filter_map(|fighter| fighter.wind_up) {
            self.paint(wind_up.tile(), "!!", theme::filled(theme::YELLOW), buffer);
        }
        for fighter in view.fighters.iter().filter(|fighter| fighter.hp > 0) {
            self.draw_fighter(fighter, scene, buffer);
        }
        if let Some(aim) = aim {
            self.draw_aim(aim, scene, buffer);
        }
    }

    /// Words across the top of the floor, where they hide little.
    pub fn banner(&self, text: &str, style: Style, buffer: &mut Buffer) {
        let row = Rect { y: self.floor.y + self.scale, height: 1, ..self.floor }.intersection(self.floor);
        Line::from(Span::styled(format!(" {text} "), style)).centered().render(row, buffer);
    }

    fn draw_floor(&self, scene: &Scene<Duel>, buffer: &mut Buffer) {
        let (rules, caster) = (scene.view.rules, scene.view.me().filter(|me| me.hp > 0));
        for tile in rules.tiles() {
            let is_in_range = caster.is_some_and(|me| me.tile().reaches(tile, rules.range));
            let (shades, text) = if is_in_range { (FLOOR_IN_RANGE, "· ") } else { (FLOOR, "  ") };
            let dot = if caster.is_some_and(|me| me.charged) { theme::VIOLET } else { theme::SLATE };
            self.paint(
                tile,
                text,
                Style::new().fg(dot).bg(shades[usize::from((tile.x + tile.y) % 2 == 0)]),
                buffer,
            );
        }
    }

    fn draw_attack(&self, event: &Notice, scene: &Scene<Duel>, buffer: &mut Buffer) {
        let (Notice::Hit { fighter, attack, x, y, .. } | Notice::Missed { fighter, attack, x, y, .. }) =
            *event
        else {
            return;
        };
        let Some(from) = scene.view.fighters.get(usize::from(fighter)) else { return };
        let style = theme::STRONG.fg(if scene.is_friend(from) { theme::VIOLET } else { theme::YELLOW });
        let (across, down) = (f32::from(x) - f32::from(from.x), f32::from(y) - f32::from(from.y));
        let length = if attack == Attack::Spell { across.abs().max(down.abs()).min(64.0) } else { 0.0 };
        for share in (1..length as u8).map(|step| f32::from(step) / length) {
            let tile = Tile {
                x: from.x + (across * share).round() as i16,
                y: from.y + (down * share).round() as i16,
            };
            self.write(tile, "••", style, buffer);
        }
        self.write(Tile { x, y }, "><", style, buffer);
    }

    fn draw_fighter(&self, fighter: &FighterView, scene: &Scene<Duel>, buffer: &mut Buffer) {
        let (token, own) = scene.token(fighter);
        let is_marked = scene
            .view
            .fighters
            .iter()
            .filter_map(|other| other.wind_up)
            .any(|spell| spell.tile() == fighter.tile());
        let flash = scene.events.iter().rev().find_map(|event| match *event {
            Notice::Hit { target, .. } if target == fighter.id => Some(theme::PAPER),
            Notice::Healed { fighter: healed, .. } if healed == fighter.id => Some(theme::GREEN),
            _ => None,
        });
        let text = match fighter.facing {
            _ if is_marked => format!("{token}!"),
            _ if fighter.wind_up.is_some() => format!("{token}*"),
            Direction::Left => format!("◂{token}"),
            Direction::Right => format!("{token}▸"),
            Direction::Up => format!("{token}▴"),
            Direction::Down => format!("{token}▾"),
        };
        let style = is_marked.then_some(theme::YELLOW).or(flash).map_or(own, theme::filled);
        self.paint(fighter.tile(), &text, style, buffer);
        if let Some(health) = self.cells(fighter.tile()).rows().skip(1).last() {
            let full =
                (u32::from(fighter.hp) * u32::from(health.width)).div_ceil(fighter.max_hp.max(1).into());
            Line::from("━".repeat(full as usize)).render(health, buffer);
        }
    }

    fn draw_aim(&self, aim: Tile, scene: &Scene<Duel>, buffer: &mut Buffer) {
        let is_in_range = scene.view.me().is_some_and(|me| me.tile().reaches(aim, scene.view.rules.range));
        let colour = if is_in_range { theme::VIOLET } else { theme::SILVER };
        match scene.view.fighters.iter().find(|fighter| fighter.hp > 0 && fighter.tile() == aim) {
            Some(fighter) if scene.is_friend(fighter) => {}
            Some(foe) => {
                let token = scene.token(foe).0;
                let text = if self.scale > 1 { format!("[{token}+]") } else { format!("{token}+") };
                self.write(aim, &text, theme::PLAIN, buffer);
                buffer.set_style(self.cells(aim), theme::filled(colour));
            }
            None => {
                self.write(aim, if self.scale > 1 { "[  ]" } else { "[]" }, theme::STRONG.fg(colour), buffer);
            }
        }
    }

    fn paint(&self, tile: Tile, text: &str, style: Style, buffer: &mut Buffer) {
        for position in self.cells(tile).positions() {
            buffer[position].set_char(' ').set_style(style);
        }
        self.write(tile, text, style, buffer);
    }

    fn write(&self, tile: Tile, text: &str, style: Style, buffer: &mut Buffer) {
        let middle = self.cells(tile).rows().nth(usize::from(self.scale - 1) / 2).unwrap_or_default();
        Line::styled(text, style).centered().render(middle, buffer);
    }

    /// Empty for a tile off the grid.
    fn cells(&self, tile: Tile) -> Rect {
        let (Ok(x), Ok(y)) = (u8::try_from(tile.x), u8::try_from(tile.y)) else { return Rect::ZERO };
        let (width, height) = (2 * self.scale, self.scale);
        let cells = Rect::new(
            self.floor.x + u16::from(x) * width,
            self.floor.y + u16::from(y) * height,
            width,
            height,
        );
        if self.floor.intersects(cells) { self.floor.intersection(cells) } else { Rect::ZERO }
    }
}
