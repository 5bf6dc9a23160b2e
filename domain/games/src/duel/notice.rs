//! Events, as viewers are told of them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ActionType, Attack, Direction, Ending, Event, FighterId, Kill, Miss, Reason, State, Tile};
use crate::Viewer;

/// Something that happened in a duel. `fighter` and `target` are ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schema(as = DuelEvent)]
pub enum Notice {
    Moved {
        fighter: u8,
        direction: Direction,
    },
    /// A blocked step.
    Turned {
        fighter: u8,
        direction: Direction,
    },
    /// A blow or a spell landed. `x` and `y` are the tile that was aimed at.
    Hit {
        fighter: u8,
        attack: Attack,
        x: i16,
        y: i16,
        target: u8,
        damage: u16,
    },
    Missed {
        fighter: u8,
        attack: Attack,
        x: i16,
        y: i16,
        reason: Miss,
    },
    /// A potion, and the health that it gave.
    Healed {
        fighter: u8,
        amount: u16,
    },
    Charged {
        fighter: u8,
    },
    /// A bot began a spell that will land on this tile on tick `lands`.
    WoundUp {
        fighter: u8,
        x: i16,
        y: i16,
        lands: u32,
    },
    /// An action had no effect. On the live clock, each type is reported twice a second at most.
    Refused {
        fighter: u8,
        action: ActionType,
        reason: Reason,
    },
    Died {
        fighter: u8,
    },
    /// Only the player who made the kill is told.
    Scored {
        fighter: u8,
        kill: Kill,
    },
    Revived {
        fighter: u8,
    },
    /// The points that reviving cost. Only that player is told.
    Penalised {
        fighter: u8,
        points: i32,
    },
    /// An enemy entered: the next of the series, or one that was `spawned`.
    Entered {
        fighter: u8,
        spawned: bool,
    },
    Paused {},
    /// A countdown begins.
    Resumed {},
    /// The countdown is over.
    Started {},
    Left {
        fighter: u8,
    },
    Ended {
        ending: Ending,
        winner: Option<u8>,
    },
}

impl Notice {
    pub(super) fn of(state: &State, event: &Event, viewer: &Viewer) -> Option<Self> {
        let is_own = |id| viewer.perspective.seat().is_some_and(|seat| state.seat_of(id) == Some(seat));
        let newest = || state.arena.fighters.last().map(|fighter| fighter.id);
        Some(match *event {
            Event::Ticked => return None,
            Event::Stepped(fighter, direction) => Self::Moved { fighter, direction },
            Event::Turned(fighter, direction) => Self::Turned { fighter, direction },
            Event::Struck { fighter, attack, tile: Tile { x, y }, target, damage } => {
                Self::Hit { fighter, attack, x, y, target, damage }
            }
            Event::Missed { fighter, attack, tile: Tile { x, y }, reason } => {
                Self::Missed { fighter, attack, x, y, reason }
            }
            Event::Healed(fighter, amount) => Self::Healed { fighter, amount },
            Event::Charged(fighter) => Self::Charged { fighter },
            Event::WoundUp(fighter, Tile { x, y }, _) => {
                Self::WoundUp { fighter, x, y, lands: state.arena.fighter(fighter)?.wind_up?.lands }
            }
            Event::Refused(fighter, action, reason) => Self::Refused { fighter, action, reason },
            Event::Died(fighter) => Self::Died { fighter },
            Event::Scored(fighter, kill) => is_own(fighter).then_some(Self::Scored { fighter, kill })?,
            Event::Revived(fighter, _) => Self::Revived { fighter },
            Event::Penalised(fighter, points) => {
                is_own(fighter).then_some(Self::Penalised { fighter, points })?
            }
            Event::Entered(_) => Self::Entered { fighter: newest()?, spawned: false },
            Event::Spawned(..) => Self::Entered { fighter: newest()?, spawned: true },
            Event::Paused(_) => Self::Paused {},
            Event::Resumed(_) => Self::Resumed {},
            Event::Counted => (state.countdown == 0).then_some(Self::Started {})?,
            Event::Left(fighter) => Self::Left { fighter },
            Event::Ended(ending, winner) => Self::Ended { ending, winner },
        })
    }

    /// Whether it changed that fighter's part of the view.
    pub(super) const fn changes_fighter(&self, id: FighterId) -> bool {
        match *self {
            Self::Hit { fighter, target, .. } => fighter == id || target == id,
            Self::Moved { fighter, .. }
            | Self::Turned { fighter, .. }
            | Self::Missed { fighter, .. }
            | Self::Healed { fighter, .. }
            | Self::Charged { fighter }
            | Self::WoundUp { fighter, .. }
            | Self::Died { fighter }
            | Self::Revived { fighter }
            | Self::Entered { fighter, .. }
            | Self::Left { fighter } => fighter == id,
            _ => false,
        }
    }

    /// Whether it changed any of the view besides the tick and the fighters.
    pub(super) const fn changes_standing(&self) -> bool {
        matches!(
            self,
            Self::Died { .. }
                | Self::Scored { .. }
                | Self::Penalised { .. }
                | Self::Entered { .. }
                | Self::Paused {}
                | Self::Resumed {}
                | Self::Started {}
                | Self::Ended { .. }
        )
    }
}
