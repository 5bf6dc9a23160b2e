//! The race's two lanes, and its runs.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, line, vertical},
    style::Color,
    text::{Line, Span, Text},
    widgets::Widget,
};
use recreo_openapi::games::race::{Attribute, Notice, Obstacle, Pokemon, Race, RivalObstacle, Run, View};

use super::{Board, Scene, TileSize, tile::from};
use crate::{
    format::or_dash,
    messages::named,
    t, theme,
    widgets::{Column, bar, framed},
};

/// Enough for the runs of the easiest race.
pub const RUNS_HEIGHT: u16 = 9;

pub const OBSTACLES: [Obstacle; 3] = [Obstacle::Strength, Obstacle::Dexterity, Obstacle::Intelligence];

fn colour(obstacle: Obstacle) -> Color {
    match obstacle {
        Obstacle::Strength => theme::RED,
        Obstacle::Dexterity => theme::GREEN,
        Obstacle::Intelligence => theme::BLUE,
    }
}

pub fn initial(obstacle: Obstacle) -> char {
    named("race", obstacle).chars().next().unwrap_or('?')
}

pub fn small_tile(obstacle: Obstacle) -> Span<'static> {
    Span::styled(format!(" {} ", initial(obstacle)), theme::filled(colour(obstacle)))
}

pub fn attribute(pokemon: &Pokemon, obstacle: Obstacle) -> Line<'static> {
    let (value, most) = (pokemon.attribute(obstacle).get(), Attribute::MAX.get());
    let [full, rest] = bar(value.into(), most.into(), most.into(), colour(obstacle).into());
    line![full, rest, format!("{value:>3}")]
}

/// A Pokémon and its track.
pub struct Lane<'a> {
    pub title: String,
    pub pokemon: Option<&'a Pokemon>,
    /// Each obstacle and its time, where they are known.
    pub legs: Vec<(Option<Obstacle>, Option<u8>)>,
    pub total: String,
    /// The obstacle before which the next one would go.
    pub cursor: Option<usize>,
    /// During a run: how many obstacles are behind it.
    pub progress: Option<f64>,
}

impl<'a> Lane<'a> {
    pub fn rival(view: &'a View) -> Self {
        let kinds = view
            .rival
            .track
            .iter()
            .map(|&seen| OBSTACLES.into_iter().find(|&kind| RivalObstacle::from(kind) == seen));
        Self {
            title: t!("race.rival"),
            pokemon: Some(&view.rival.pokemon),
            legs: kinds.zip(view.rival.times.iter().copied()).collect(),
            total: view.rival.time.map_or_else(|| Self::estimate(view), |time| time.to_string()),
            cursor: None,
            progress: None,
        }
    }

    /// The part of the rival's time that is in sight.
    fn estimate(view: &View) -> String {
        t!("race.at_least", time = view.rival.times.iter().flatten().copied().map(u32::from).sum::<u32>())
    }

    pub fn player(title: String, view: &'a View) -> Self {
        let times = view.player.times.iter().copied().map(Some).chain(std::iter::repeat(None));
        Self {
            title,
            pokemon: view.player.pokemon.as_ref(),
            legs: view.player.track.iter().copied().map(Some).zip(times).collect(),
            total: or_dash(view.player.time),
            cursor: None,
            progress: None,
        }
    }

    fn draw(&self, size: TileSize, area: Rect, buffer: &mut Buffer) {
        let name = self.pokemon.map(|pokemon| format!(" · {}", pokemon.name)).unwrap_or_default();
        let title = format!("{}{name}", self.title);
        let total =
            line![format!(" {} ", t!("race.total")), Span::styled(format!("{} ", self.total), theme::ACCENT)];
        let block = theme::focusable_panel(title, self.cursor.is_some());
        let inside = framed(block.title(total.style(Color::Reset).right_aligned()), area, buffer);
        let [lane, road] = inside.layout(&vertical![*=1, ==1]);
        let [card, track] = lane.layout(&horizontal![==27, *=1]);

        let attributes = OBSTACLES.map(|obstacle| {
            let label = Span::styled(format!("{:<13}", named("race", obstacle)), colour(obstacle));
            Line::from_iter(
                [label].into_iter().chain(self.pokemon.into_iter().flat_map(|own| attribute(own, obstacle))),
            )
        });
        Text::from_iter(attributes).render(from(card, 0, size.height() / 2), buffer);
        self.draw_track(size, track, buffer);
        if let Some(progress) = self.progress {
            let length = usize::from(road.width.saturating_sub(3));
            let run = ((progress / self.legs.len().max(1) as f64).min(1.0) * length as f64) as usize;
            let behind = Span::styled(format!("{}●", "━".repeat(run)), theme::ACCENT);
            line![behind, Span::styled("┄".repeat(length - run), theme::FAINT), "▚▚"].render(road, buffer);
        }
    }

    /// As much of it as fits, around the runner or the cursor.
    fn draw_track(&self, size: TileSize, area: Rect, buffer: &mut Buffer) {
        let pitch = size.width() + 1;
        let room = usize::from(area.width.saturating_sub(1) / pitch);
        let runner = self.progress.map(|progress| progress as usize);
        let places = self.legs.len() + usize::from(self.cursor.is_some());
        let first =
            runner.or(self.cursor).unwrap_or(0).saturating_sub(room / 2).min(places.saturating_sub(room));
        for (index, column) in (first..places).zip(0..room as u16) {
            let place = Rect { width: size.width(), ..from(area, 1 + column * pitch, 0) };
            match self.legs.get(index) {
                Some((Some(kind), _)) => {
                    size.fill(&initial(*kind).to_string(), colour(*kind), from(place, 0, 1), buffer);
                }
                Some((None, _)) => size.fill("?", theme::SLATE, from(place, 0, 1), buffer),
                None => size.outline("+", theme::MUTED, from(place, 0, 1), buffer),
            }
            if let Some((_, time)) = self.legs.get(index) {
                let time = time.map_or_else(|| "?".to_owned(), |time| time.to_string());
                Line::from(time).centered().render(from(place, 0, 1 + size.height()), buffer);
            }
            if runner.or(self.cursor) == Some(index) {
                Line::styled("▼", theme::ACCENT).centered().render(place, buffer);
            }
        }
        if places > room {
            let last = self.legs.len().min(first + room);
            let shown = format!("{}–{last}/{}", first + 1, self.legs.len());
            let below = Rect { y: area.bottom(), height: 1, ..area };
            Line::styled(shown, theme::MUTED).right_aligned().render(below, buffer);
        }
    }
}

/// Draws both lanes and the runs, and gives the room that is left beside those.
pub fn draw(view: &View, lanes: [Lane; 2], area: Rect, buffer: &mut Buffer) -> Rect {
    let size = if area.width >= 100 && area.height >= 26 { TileSize::Large } else { TileSize::Small };
    let height = size.height() + 5;
    let [rival, player, below] = area.layout(&vertical![==height, ==height, *=1]);
    lanes.iter().zip([rival, player]).for_each(|(lane, area)| lane.draw(size, area, buffer));

    let [table, rest] = below.layout(&horizontal![==40, *=1]);
    let (runs, left) = (&view.runs, view.runs_left);
    let title = format!("{} · {}: {left}", named("difficulty", view.difficulty), t!("race.runs_left"));
    let columns = [
        Column::number("#", 1),
        Column::number(t!("duel.figure.time"), 6),
        Column::number(t!("race.rival"), 6),
        Column::number(t!("race.score"), 10),
    ];
    let table = Rect { height: table.height.min(RUNS_HEIGHT), ..table };
    let inside = framed(theme::panel(title), table, buffer);
    let rows =
        runs.iter().skip(runs.len().saturating_sub(inside.height.saturating_sub(1).into())).map(|run| {
            let score = if Some(run.score) == view.best_score {
                Line::styled(format!("★ {}", run.score), theme::ACCENT)
            } else {
                run.score.to_string().into()
            };
            [
                run.number.to_string().into(),
                run.time.to_string().into(),
                run.rival_time.to_string().into(),
                score,
            ]
        });
    Column::table(columns, rows).render(inside, buffer);
    rest
}

impl Board for Race {
    fn draw(scene: &Scene<Self>, _: &mut usize, area: Rect, buffer: &mut Buffer) -> Rect {
        let name = scene.summary.players.first().map(|name| crate::format::player(name)).unwrap_or_default();
        draw(scene.view, [Lane::rival(scene.view), Lane::player(name, scene.view)], area, buffer)
    }

    fn narrate(event: &Notice, _: &Scene<Self>) -> Option<Line<'static>> {
        Some(match event {
            Notice::PokemonChosen { pokemon } => t!("tui.event.chose", name = pokemon.name).into(),
            Notice::TrackSet { length } => t!("tui.event.track_set", length = length).into(),
            Notice::ObstacleAdded { obstacle, position } => {
                t!("tui.event.added", obstacle = named("race", obstacle), position = position + 1).into()
            }
            Notice::ObstacleRemoved { position } => t!("tui.event.removed", position = position + 1).into(),
            Notice::TrackCleared => t!("tui.event.cleared").into(),
            Notice::Ran { run: Run { number, time, rival_time, score } } => {
                let text = t!(
                    "race.run_result",
                    number = number,
                    time = time,
                    rival_time = rival_time,
                    score = score
                );
                Line::styled(text, theme::ACCENT)
            }
            Notice::Ended { ending } => Line::styled(named("race.ending", ending), theme::STRONG),
        })
    }
}
