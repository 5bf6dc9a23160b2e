use std::time::Duration;

use recreo_openapi::games::lingo::{ClockSeconds, Lingo, Setup};
use recreo_tui_kit::{
    Screen, t,
    widgets::{Dialog, Field, Form, Outcome},
};

use crate::{games::Table, guests::Guests};

/// The first is chosen at the start.
const CLOCKS: [(&str, Duration); 6] = [
    ("24 h", Duration::from_hours(24)),
    ("72 h", Duration::from_hours(72)),
    ("15 s", Duration::from_secs(15)),
    ("1 min", Duration::from_mins(1)),
    ("5 min", Duration::from_mins(5)),
    ("1 h", Duration::from_hours(1)),
];

pub fn challenge(opponent: &str, guests: Guests) -> impl Screen + use<> {
    let form = Form::new([
        Field::text("opponent", t!("lingo.opponent"), opponent).or(t!("duel.seat.anyone")),
        Field::choice("clock_seconds", t!("lingo.clock"), CLOCKS.map(|(name, _)| name), 0),
    ]);
    Dialog::new(t!("lingo.versus"), form, t!("lingo.challenge"), |form, cx| {
        let clock_seconds = ClockSeconds::new(CLOCKS[form.chosen("clock_seconds")].1.as_secs() as u32);
        let setup = Setup { clock_seconds, ..Setup::versus(form.given("opponent").as_deref()) };
        Ok(Outcome::Sent(cx.link.send(async move |client| client.create::<Lingo>(&setup).await)))
    })
    .then(move |created, cx| Table::<Lingo>::resume(created.id, &guests, cx))
}
