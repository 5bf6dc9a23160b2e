//! The forms for a duel's options, and for one of its seats.

use std::str::FromStr;

use recreo_openapi::games::duel::{
    Arrival, AttackInterval, BotSetup, Clock, Difficulty, Health, Kind, SeatSetup, Seed, Setup,
};
use recreo_tui_kit::{
    messages::named,
    t,
    widgets::{Dialog, Field, Form, Objection, Outcome},
};
use serde::Serialize;
use strum::VariantArray;

use super::draft::Draft;

const TEAM_SIZES: [Option<usize>; 4] = [None, Some(1), Some(2), Some(3)];
const ARRIVALS: [Arrival; 2] = [Arrival::OneByOne, Arrival::AllAtOnce];
const CLOCKS: [Clock; 2] = [Clock::Live, Clock::Stepped];

pub fn mode_name(team_size: Option<usize>) -> String {
    team_size.map_or_else(|| t!("duel.mode.series"), |size| t!("tui.teams_of", size = size))
}

fn place<T: PartialEq>(options: &[T], chosen: &T) -> usize {
    options.iter().position(|option| option == chosen).unwrap_or(0)
}

/// A choice between values of the API, whose messages are in this family.
fn choice<T: PartialEq + Serialize>(
    name: &'static str,
    label: String,
    family: &str,
    options: &[T],
    chosen: T,
) -> Field {
    Field::choice(name, label, options.iter().map(|option| named(family, option)), place(options, &chosen))
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// None for an empty field.
fn number<T: FromStr + ToString>(
    form: &Form,
    name: &str,
    [least, most]: [T; 2],
) -> Result<Option<T>, Objection> {
    let objection =
        || Objection::to(name, t!("tui.out_of_range", least = least.to_string(), most = most.to_string()));
    form.given(name).map(|text| text.trim().parse().map_err(|_| objection())).transpose()
}

pub fn options(draft: &Draft) -> Dialog<(Option<usize>, Setup)> {
    let Setup { clock, seed, hp, difficulty, arrival, .. } = draft.options;
    let form = Form::new([
        Field::choice(
            "mode",
            t!("duel.mode"),
            TEAM_SIZES.map(mode_name),
            place(&TEAM_SIZES, &draft.team_size),
        ),
        choice("difficulty", t!("difficulty.title"), "difficulty", Difficulty::VARIANTS, difficulty),
        Field::text("hp", t!("duel.player_health"), &hp.to_string()),
        choice("arrival", t!("duel.arrival"), "duel.arrival", &ARRIVALS, arrival.unwrap_or_default()),
        choice("clock", t!("duel.clock"), "duel.clock", &CLOCKS, clock),
        Field::text("seed", t!("duel.seed"), &optional(seed)).or(t!("duel.seed.random")),
    ]);
    Dialog::new(t!("tui.options"), form, t!("tui.do.done"), |form, _| {
        let options = Setup {
            difficulty: Difficulty::VARIANTS[form.chosen("difficulty")],
            hp: number(form, "hp", [Health::MIN, Health::MAX])?.unwrap_or_default(),
            arrival: Some(ARRIVALS[form.chosen("arrival")]),
            clock: CLOCKS[form.chosen("clock")],
            seed: number(form, "seed", [Seed::MIN, Seed::MAX])?,
            ..Setup::default()
        };
        Ok(Outcome::Done((TEAM_SIZES[form.chosen("mode")], options)))
    })
}

pub fn bot(title: String, bot: BotSetup) -> Dialog<SeatSetup> {
    let levels = Vec::from_iter([None].into_iter().chain(Difficulty::VARIANTS.iter().copied().map(Some)));
    let names = levels
        .iter()
        .map(|level| level.map_or_else(|| t!("duel.default"), |level| named("difficulty", level)));
    let form = Form::new([
        choice("kind", t!("duel.kind"), "duel.kind", Kind::VARIANTS, bot.kind),
        Field::choice("difficulty", t!("difficulty.title"), names, place(&levels, &bot.difficulty)),
        Field::text("hp", t!("duel.health"), &optional(bot.hp)).or(t!("duel.default")),
        Field::text("interval", t!("duel.attack_interval"), &optional(bot.attack_interval_ms))
            .or(t!("duel.default")),
    ]);
    Dialog::new(title, form, t!("tui.do.done"), move |form, _| {
        let bot = BotSetup {
            kind: Kind::VARIANTS[form.chosen("kind")],
            difficulty: levels[form.chosen("difficulty")],
            hp: number(form, "hp", [Health::MIN, Health::MAX])?,
            attack_interval_ms: number(form, "interval", [AttackInterval::MIN, AttackInterval::MAX])?,
        };
        Ok(Outcome::Done(SeatSetup { player: None, bot: Some(bot) }))
    })
}

pub fn person(title: String, seat: &SeatSetup) -> Dialog<SeatSetup> {
    let name = Field::text("player", t!("ranking.player"), seat.player.as_deref().unwrap_or_default());
    Dialog::new(title, Form::new([name.or(t!("duel.seat.anyone"))]), t!("tui.do.done"), |form, _| {
        Ok(Outcome::Done(SeatSetup { player: form.given("player"), bot: None }))
    })
}
