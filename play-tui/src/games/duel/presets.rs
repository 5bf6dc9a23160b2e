//! Duels that are ready to play.

use recreo_openapi::games::duel::{Arrival, BotSetup, Difficulty, Kind, SeatSetup, Setup};
use recreo_tui_kit::{
    messages::{named, wire_name},
    t,
};
use serde::Serialize;
use strum::VariantArray;

#[derive(Clone, Copy, Serialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    WarmUp,
    Classic,
    Dodge,
    Teams,
}

impl Preset {
    pub fn name(self) -> String {
        named("duel.preset", self)
    }

    pub fn blurb(self) -> String {
        t!(format!("duel.preset.{}.blurb", wire_name(self)))
    }

    pub fn setup(self) -> Setup {
        let series = |kinds: &[Kind]| Setup {
            enemies: Some(kinds.iter().copied().map(BotSetup::of).collect()),
            ..Setup::default()
        };
        match self {
            Self::WarmUp => Setup { difficulty: Difficulty::Easy, ..series(Kind::VARIANTS) },
            Self::Classic => series(Kind::VARIANTS),
            Self::Dodge => Setup { arrival: Some(Arrival::AllAtOnce), ..series(&[Kind::Mage; 3]) },
            Self::Teams => Setup {
                allies: vec![SeatSetup::bot(Kind::Hybrid)],
                opponents: Some(vec![SeatSetup::bot(Kind::Melee), SeatSetup::bot(Kind::Mage)]),
                ..Setup::default()
            },
        }
    }
}
