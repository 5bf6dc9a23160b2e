//! Tiles and directions. `x` grows to the right and `y` downward.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = DuelDirection)]
#[cbor(index_only)]
pub enum Direction {
    #[n(0)]
    Up = 0,
    #[n(1)]
    Down = 1,
    #[n(2)]
    Left = 2,
    #[n(3)]
    Right = 3,
}

impl Direction {
    /// In the order of their stored numbers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub const fn is_across(self, other: Self) -> bool {
        matches!(self, Self::Up | Self::Down) != matches!(other, Self::Up | Self::Down)
    }
}

/// A tile, which may be off the grid: a blow can fall on a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Tile {
    #[n(0)]
    pub x: i16,
    #[n(1)]
    pub y: i16,
}

impl Tile {
    pub const fn next(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self { y: self.y.saturating_sub(1), ..self },
            Direction::Down => Self { y: self.y.saturating_add(1), ..self },
            Direction::Left => Self { x: self.x.saturating_sub(1), ..self },
            Direction::Right => Self { x: self.x.saturating_add(1), ..self },
        }
    }

    /// The distance on foot.
    pub fn steps_to(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }

    /// Whether the other tile is at most `range` away in a straight line, as a spell flies.
    pub fn reaches(self, other: Self, range: u8) -> bool {
        let square = |length: u16| u64::from(length).pow(2);
        square(self.x.abs_diff(other.x)) + square(self.y.abs_diff(other.y)) <= square(range.into())
    }

    /// The direction in which most of the way to the other tile lies.
    pub const fn toward(self, other: Self) -> Direction {
        match self.x.abs_diff(other.x) >= self.y.abs_diff(other.y) {
            true if other.x < self.x => Direction::Left,
            true => Direction::Right,
            false if other.y < self.y => Direction::Up,
            false => Direction::Down,
        }
    }
}

/// Where a fighter enters the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Spot {
    #[n(0)]
    pub tile: Tile,
    #[n(1)]
    pub facing: Direction,
}
