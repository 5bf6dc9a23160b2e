//! Setting up a duel: a preset, and whatever the player changes in it.

mod draft;
mod forms;

use std::{cell::RefCell, rc::Rc};

use itertools::Itertools;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    macros::{horizontal, vertical},
    text::{Line, Text},
    widgets::Widget,
};
use recreo_openapi::games::duel::{Duel, Info, SeatSetup};
use recreo_tui_kit::{
    Cx, KeyCode, Keys, Presence, Screen,
    messages::named,
    net::Remote,
    t, theme,
    widgets::{Column, Cursor, Dialog, facts, framed, wrap},
};
use strum::VariantArray;

use self::draft::Draft;
use super::presets::Preset;
use crate::{games::Table, guests::Guests};

pub struct SetUp {
    guests: Guests,
    info: Remote<Info>,
    preset: usize,
    /// Shared with the forms that open over it.
    draft: Rc<RefCell<Draft>>,
    cursor: Cursor,
}

impl SetUp {
    pub fn new(guests: Guests) -> Self {
        let (info, preset) = (Remote::new(async |client| client.game::<Duel>().await), Preset::Classic);
        let draft = Rc::new(RefCell::new(Draft::of(preset.setup())));
        Self { guests, info, preset: preset as usize, draft, cursor: Cursor::default() }
    }

    fn edit_seat(&self, form: Dialog<SeatSetup>, cx: &mut Cx) {
        let (draft, index) = (self.draft.clone(), self.cursor.selected());
        cx.open(form.then(move |seat, _| draft.borrow_mut().seats[index] = seat));
    }

    fn seat_keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        let mut draft = self.draft.borrow_mut();
        let index = self.cursor.selected().min(draft.seats.len() - 1);
        let (title, seat) = (seat_name(&draft, index), draft.seats[index].clone());
        if draft.team_size.is_some() {
            if keys.on('b', t!("duel.seat.bot")) {
                self.edit_seat(forms::bot(title, seat.bot.unwrap_or_default()), cx);
            } else if keys.on('p', t!("ranking.player")) {
                self.edit_seat(forms::person(title, &seat), cx);
            }
        } else {
            if keys.on('e', t!("tui.do.edit")) {
                self.edit_seat(forms::bot(title, seat.bot.unwrap_or_default()), cx);
            }
            if self.info.get().is_some_and(|info| draft.seats.len() < info.max_series)
                && keys.on('+', t!("tui.do.add"))
            {
                draft.seats.insert(index + 1, seat);
                self.cursor.select(index + 1, draft.seats.len());
            }
            if draft.seats.len() > 1 && keys.on('-', t!("race.remove")) {
                draft.seats.remove(index);
            }
        }
        self.cursor.select(self.cursor.selected(), draft.seats.len());
        self.cursor.keys(keys, draft.seats.len());
    }

    /// What a bot takes from its difficulty is dimmed.
    fn cells(&self, draft: &Draft, index: usize) -> [Line<'static>; 5] {
        let (name, seat) = (seat_name(draft, index).into(), &draft.seats[index]);
        let Some(bot) = seat.bot else {
            let who =
                Line::styled(seat.player.clone().unwrap_or_else(|| t!("duel.seat.anyone")), theme::ACCENT);
            return [name, who, Line::default(), Line::default(), Line::default()];
        };
        let difficulty = bot.difficulty.unwrap_or(draft.options.difficulty);
        let usual = self
            .info
            .get()
            .and_then(|info| info.difficulties.iter().find(|level| level.difficulty == difficulty));
        let cell = |own: Option<String>, usual: Option<String>| {
            own.map_or(Line::styled(usual.unwrap_or_default(), theme::MUTED), Line::from)
        };
        [
            name,
            named("duel.kind", bot.kind).into(),
            cell(bot.difficulty.map(|own| named("difficulty", own)), Some(named("difficulty", difficulty))),
            cell(bot.hp.map(|hp| hp.to_string()), usual.map(|level| level.hp.to_string())),
            cell(
                bot.attack_interval_ms.map(|every| every.to_string()),
                usual.map(|level| level.attack_interval_ms.to_string()),
            ),
        ]
    }
}

fn seat_name(draft: &Draft, index: usize) -> String {
    match draft.team_size {
        None => t!("duel.enemy", number = index + 1),
        Some(_) if index < draft.allies() => t!("duel.allies"),
        Some(_) => t!("duel.opponents"),
    }
}

impl Screen for SetUp {
    fn title(&self) -> String {
        t!("duel.setup")
    }

    fn presence(&self) -> Presence {
        Presence::Engrossing
    }

    fn update(&mut self, cx: &mut Cx) {
        self.info.update(cx);
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Cx) {
        if keys.on(KeyCode::Enter, t!("action.play")) {
            Table::<Duel>::start(self.draft.borrow().setup(), &self.guests, cx);
        }
        keys.hint("←→", t!("tui.do.preset"));
        let count = Preset::VARIANTS.len();
        if let Some((_, step)) =
            [(KeyCode::Left, count - 1), (KeyCode::Right, 1)].into_iter().find(|&(key, _)| keys.pressed(key))
        {
            self.preset = (self.preset + step) % count;
            self.draft.replace(Draft::of(Preset::VARIANTS[self.preset].setup()));
        }
        if keys.on('o', t!("tui.options")) {
            let draft = self.draft.clone();
            cx.open(forms::options(&self.draft.borrow()).then(move |(team_size, options), _| {
                let mut draft = draft.borrow_mut();
                draft.options = options;
                draft.set_team_size(team_size);
            }));
        }
        self.seat_keys(keys, cx);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _: &Cx) {
        let draft = self.draft.borrow();
        let [top, seats] = area.layout(&vertical![==9, *=1]);
        let [presets, options] = top.layout(&horizontal![*=1, *=1]);

        let inside = framed(theme::panel(t!("duel.presets")), presets, buffer);
        let names = Preset::VARIANTS.iter().enumerate().map(|(index, preset)| {
            let (mark, style) =
                if index == self.preset { ('▸', theme::ACCENT) } else { (' ', theme::PLAIN) };
            Line::styled(format!("{mark} {}", preset.name()), style)
        });
        let blurb = wrap(&Preset::VARIANTS[self.preset].blurb(), inside.width, theme::MUTED);
        Text::from_iter(names.chain([Line::default()]).chain(blurb)).render(inside, buffer);

        let setup = &draft.options;
        let arrival = draft
            .team_size
            .is_none()
            .then(|| (t!("duel.arrival"), named("duel.arrival", setup.arrival.unwrap_or_default())));
        let chosen = [
            (t!("duel.mode"), forms::mode_name(draft.team_size)),
            (t!("difficulty.title"), named("difficulty", setup.difficulty)),
            (t!("duel.player_health"), setup.hp.to_string()),
            (t!("duel.clock"), named("duel.clock", setup.clock)),
            (t!("duel.seed"), setup.seed.map_or_else(|| t!("duel.seed.random"), |seed| seed.to_string())),
        ];
        facts(
            chosen.into_iter().chain(arrival),
            framed(theme::panel(t!("tui.options")), options, buffer),
            buffer,
        );

        let columns = [
            Column::text(t!("duel.seat"), 14),
            Column::wide(t!("duel.kind")),
            Column::text(t!("difficulty.title"), 10),
            Column::number(t!("duel.health"), 6),
            Column::number(t!("duel.attack_interval"), 6),
        ];
        let title = if draft.team_size.is_some() { t!("duel.mode.teams") } else { t!("duel.enemies") };
        let rows = (0..draft.seats.len()).map(|index| self.cells(&draft, index)).collect_vec();
        self.cursor.draw_table(
            columns,
            &rows,
            Clone::clone,
            framed(theme::panel(title), seats, buffer),
            buffer,
        );
    }
}
