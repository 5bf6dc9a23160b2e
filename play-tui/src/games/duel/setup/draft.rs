//! A set-up while it is edited: a series and a team duel are both a list of seats.

use recreo_openapi::games::duel::{Kind, SeatSetup, Setup};

pub struct Draft {
    /// Its enemies, allies and opponents are in `seats` instead.
    pub options: Setup,
    /// None for a series.
    pub team_size: Option<usize>,
    /// A series' enemies; or the allies, and then the opponents.
    pub seats: Vec<SeatSetup>,
}

impl Draft {
    pub fn of(mut setup: Setup) -> Self {
        let (opponents, enemies) = (setup.opponents.take(), setup.enemies.take());
        let team_size = opponents.as_ref().map(Vec::len);
        let enemies = enemies.into_iter().flatten().map(|bot| SeatSetup { player: None, bot: Some(bot) });
        let seats = setup.allies.drain(..).chain(opponents.into_iter().flatten()).chain(enemies).collect();
        Self { options: setup, team_size, seats }
    }

    pub fn setup(&self) -> Setup {
        let (allies, opponents) = self.seats.split_at(self.allies());
        match self.team_size {
            None => Setup {
                enemies: Some(self.seats.iter().filter_map(|seat| seat.bot).collect()),
                ..self.options.clone()
            },
            Some(_) => Setup {
                allies: allies.to_vec(),
                opponents: Some(opponents.to_vec()),
                arrival: None,
                ..self.options.clone()
            },
        }
    }

    pub fn allies(&self) -> usize {
        self.team_size.map_or(0, |size| size - 1)
    }

    /// It keeps the seats that still fit, and gives the new ones to bots.
    pub fn set_team_size(&mut self, team_size: Option<usize>) {
        self.team_size = team_size;
        let filler = SeatSetup::bot(Kind::default());
        match team_size {
            Some(size) => self.seats.resize(2 * size - 1, filler),
            None => self
                .seats
                .iter_mut()
                .filter(|seat| seat.bot.is_none())
                .for_each(|seat| *seat = filler.clone()),
        }
    }
}
