//! The figures by which a player's duels are told.

use recreo_openapi::games::duel::Figures;
use recreo_tui_kit::{format::or_dash, t};

pub struct Figure {
    message: &'static str,
    pub value: fn(&Figures) -> Option<f64>,
    decimals: usize,
    unit: &'static str,
}

const fn figure(
    message: &'static str,
    decimals: usize,
    unit: &'static str,
    value: fn(&Figures) -> Option<f64>,
) -> Figure {
    Figure { message, value, decimals, unit }
}

pub const POINTS: Figure = figure("duel.figure.points", 0, "", |of| Some(of.points as f64));
pub const DUELS: Figure = figure("duel.figure.duels", 0, "", |of| Some(of.duels as f64));
pub const WON: Figure = figure("duel.figure.won", 0, "", |of| Some(of.won as f64));
pub const KILLS: Figure = figure("duel.figure.kills", 0, "", |of| Some(of.kills as f64));
pub const DEATHS: Figure = figure("duel.figure.deaths", 0, "", |of| Some(of.deaths as f64));
pub const TIME: Figure = figure("duel.figure.time", 1, " s", |of| Some(of.play_ms as f64 / 1e3));
pub const TIME_TO_KILL: Figure =
    figure("duel.figure.time_to_kill", 1, " s", |of| Some(of.time_to_kill_ms? as f64 / 1e3));
pub const ACTIONS: Figure = figure("duel.figure.actions_per_kill", 1, "", |of| of.actions_per_kill);
pub const ACCURACY: Figure = figure("duel.figure.accuracy", 0, "%", |of| Some(of.accuracy? * 100.0));
pub const REACTION: Figure = figure("duel.figure.reaction", 0, " ms", |of| Some(of.reaction_ms? as f64));

pub const OF_A_DUEL: [Figure; 8] = [POINTS, TIME, KILLS, DEATHS, TIME_TO_KILL, ACTIONS, ACCURACY, REACTION];

impl Figure {
    pub fn name(&self) -> String {
        t!(self.message)
    }

    pub fn text(&self, figures: &Figures) -> String {
        self.show((self.value)(figures))
    }

    pub fn show(&self, value: Option<f64>) -> String {
        or_dash(value.map(|value| format!("{value:.*}{}", self.decimals, self.unit)))
    }
}
