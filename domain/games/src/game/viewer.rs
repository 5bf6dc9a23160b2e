use super::{Seat, Status};

/// Who is looking, and the facts about the match that the runtime keeps and the game does not.
#[derive(Clone, Copy, Debug)]
pub struct Viewer<'a> {
    pub perspective: Perspective,
    pub status: Status,
    /// The name in each seat; none while it is open.
    pub names: &'a [Option<String>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perspective {
    Seat(Seat),
    /// Someone who might join, or who has a shared link.
    Spectator,
    Administrator,
}

impl Perspective {
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator | Self::Administrator => None,
        }
    }
}

impl Viewer<'_> {
    pub fn name(&self, seat: Seat) -> Option<String> {
        self.names.get(seat)?.clone()
    }
}
