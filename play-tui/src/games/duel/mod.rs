//! Fighting a duel.

pub mod figures;
mod hud;
mod input;
pub mod presets;
mod setup;
mod steering;

use std::collections::VecDeque;

use itertools::Itertools;
use ratatui::{buffer::Buffer, layout::Rect, style::Style, text::Line};
use recreo_openapi::games::duel::{
    Action, Clock, Command, Duel, FighterView, Info, Notice, StepTicks, Tile, View,
};
use recreo_tui_kit::{
    Cx, Keys, Presence,
    boards::{
        Scene,
        duel::{AFTERGLOW, Arena},
    },
    messages::{explain, named},
    net::News,
    t, theme,
};
pub use setup::SetUp;

use self::{input::Input, steering::Steering};
use super::{Controls, Playable, Seat, paragraphs};

/// For how many ticks a remark stays over the arena.
const REMARK_TICKS: u32 = 16;
/// For how many ticks a charge that was sent counts as made, so that a double click casts.
const CHARGE_TRUSTED: u32 = 6;

#[derive(Default)]
pub struct Fighting {
    steering: Steering,
    /// The tick on which to send the next step.
    next_step: u32,
    aim: Option<Tile>,
    charged_on: Option<u32>,
    /// The latest events, and their ticks.
    recent: VecDeque<(u32, Notice)>,
    remark: Option<(u32, String, Style)>,
    /// Where the arena was last drawn.
    arena: Arena,
    is_paused: bool,
    /// Paused, by the player or by a dialog over the fight.
    is_away: bool,
}

impl Playable for Duel {
    type Controls = Fighting;

    fn how_to_play(info: &Info) -> Vec<Line<'static>> {
        paragraphs([
            t!("duel.help.goal"),
            t!("duel.help.attack", range = info.rules.range, damage = info.damage, potion = info.potion),
            t!("duel.help.dodge"),
            t!("tui.duel_help"),
        ])
    }
}

/// With nobody else in it, a live duel stops while its player has no socket.
fn can_pause(seat: &Seat<Duel>) -> bool {
    seat.view.clock == Clock::Live && seat.whole.seats.len() == 1
}

/// On the stepped clock, whatever the player does takes the time of one step.
fn act(actions: Vec<Action>, seat: &Seat<Duel>) {
    let ticks = StepTicks::new(seat.view.rules.intervals.step as u16).unwrap_or_default();
    seat.send(if seat.view.clock == Clock::Live {
        Command::Act { actions }
    } else {
        Command::Step { ticks, actions }
    });
}

impl Fighting {
    fn obey(&mut self, input: Input, seat: &Seat<Duel>, cx: &Cx) {
        let view = seat.view;
        if matches!(input, Input::Aim(_) | Input::AimAtNextFoe | Input::Spell | Input::Act(_)) {
            self.steering.interrupt(cx.now);
        }
        match input {
            Input::Walk { direction, .. } if view.clock == Clock::Stepped => {
                act(vec![Action::Move { direction }], seat);
            }
            Input::Walk { direction, is_shifted } => self.steering.press(direction, is_shifted, cx.now),
            Input::Released(direction) => self.steering.release(direction),
            Input::FocusLost => self.steering.let_go(),
            Input::Aim(way) => {
                self.aim =
                    self.aim.map(|aim| aim.next(way)).filter(|&aim| view.rules.contains(aim)).or(self.aim);
            }
            Input::AimAtNextFoe => self.aim = self.next_foe(view).or(self.aim),
            Input::Point { at, is_click } => {
                let tile = self.arena.tile_at(at);
                self.aim = tile.or(self.aim);
                if is_click && tile.is_some() {
                    self.spell(seat);
                }
            }
            Input::Spell => self.spell(seat),
            Input::Act(action) => act(vec![action], seat),
        }
    }

    /// The nearest foe, or if the cursor is on one already the next nearest.
    fn next_foe(&self, view: &View) -> Option<Tile> {
        let me = view.me()?;
        let foes =
            view.fighters.iter().filter(|other| other.team != me.team && other.hp > 0).map(FighterView::tile);
        let foes = foes.sorted_by_key(|&tile| me.tile().steps_to(tile)).collect_vec();
        let next = foes.iter().position(|&tile| Some(tile) == self.aim).map_or(0, |index| index + 1);
        foes.get(next).or(foes.first()).copied()
    }

    fn spell(&mut self, seat: &Seat<Duel>) {
        let tick = seat.view.tick;
        let has_just_charged = self.charged_on.take().is_some_and(|sent| tick <= sent + CHARGE_TRUSTED);
        match self.aim.filter(|_| has_just_charged || seat.view.me().is_some_and(|me| me.charged)) {
            Some(Tile { x, y }) => act(vec![Action::Cast { x, y, tick: Some(tick) }], seat),
            None => {
                self.charged_on = Some(tick);
                act(vec![Action::CHARGE], seat);
            }
        }
    }

    fn notice(&mut self, event: Notice, view: &View) {
        let remark = match event {
            Notice::Refused { fighter, reason, .. } => {
                Some((fighter, named("duel.refused", reason), theme::SILVER))
            }
            Notice::Missed { fighter, reason, .. } => {
                Some((fighter, named("duel.miss", reason), theme::SILVER))
            }
            Notice::Scored { fighter, kill } => Some((fighter, format!("{:+}", kill.points), theme::GREEN)),
            _ => None,
        };
        if let Some((_, text, colour)) = remark.filter(|(fighter, ..)| view.you == Some(*fighter)) {
            self.remark = Some((view.tick, text, theme::filled(colour)));
        }
        self.recent.push_back((view.tick, event));
    }
}

impl Controls<Duel> for Fighting {
    fn hear(&mut self, news: News<Duel>, seat: &Seat<Duel>, cx: &mut Cx) {
        match news {
            News::Ticked(events) => events.into_iter().for_each(|event| self.notice(event, seat.view)),
            // After a crash of the server, the duel may be a few ticks back.
            News::Replaced(_) => {
                self.next_step = self.next_step.min(seat.view.tick + seat.view.rules.intervals.step);
            }
            News::Refused(error) => cx.warn(explain(&error)),
        }
    }

    fn update(&mut self, seat: &Seat<Duel>, cx: &mut Cx) {
        let view = seat.view;
        self.aim = self.aim.or_else(|| self.next_foe(view));
        self.recent.retain(|&(tick, _)| view.tick < tick + AFTERGLOW);
        self.remark.take_if(|(tick, ..)| view.tick >= *tick + REMARK_TICKS);
        self.is_away = can_pause(seat) && (self.is_paused || !cx.has_focus);
        if !cx.has_focus {
            self.steering.let_go();
        }
        // Steps are sent a step's ticks apart, so that they arrive just so whatever the delay.
        let may_walk = view.countdown == 0 && view.result.is_none() && view.me().is_some_and(|me| me.hp > 0);
        if view.tick >= self.next_step
            && let Some(direction) = self.steering.step(cx.now).filter(|_| may_walk)
        {
            self.next_step = view.tick + view.rules.intervals.step;
            act(vec![Action::Move { direction }], seat);
        }
    }

    fn is_away(&self) -> bool {
        self.is_away
    }

    fn presence(&self, _: &View) -> Presence {
        Presence::Arcade
    }

    fn keys(&mut self, seat: &Seat<Duel>, keys: &mut Keys, cx: &mut Cx) {
        if seat.view.result.is_some() {
            return;
        }
        if let Some(input) = input::read(keys) {
            self.obey(input, seat, cx);
        }
        if can_pause(seat) {
            self.is_paused ^=
                keys.on('p', if self.is_paused { t!("action.resume") } else { t!("duel.pause") });
        }
        if seat.view.clock == Clock::Stepped && keys.on('.', t!("duel.wait")) {
            act(Vec::new(), seat);
        }
    }

    fn draw(&mut self, seat: &Seat<Duel>, area: Rect, buffer: &mut Buffer) {
        let events = self.recent.iter().map(|&(_, event)| event).collect_vec();
        let scene = Scene::<Duel> { summary: seat.whole, view: seat.view, events: &events };
        let (arena, side) = Arena::fit(&seat.view.rules, area);
        self.arena = arena;
        arena.draw(&scene, self.aim.filter(|_| seat.view.result.is_none()), buffer);
        hud::draw_side(&scene, side, buffer);
        let remark = self.remark.clone().map(|(_, text, style)| (text, style));
        if seat.view.result.is_some() {
            hud::draw_result(&scene, area, buffer);
        } else if let Some((text, style)) = hud::banner(seat, self.is_away).or(remark) {
            arena.banner(&text, style, buffer);
        }
    }
}
