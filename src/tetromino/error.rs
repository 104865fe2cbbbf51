//! Why a field or a game refused a call.

use super::{Ending, Input, Playfield, progress::FASTEST_LEVEL};

const MIN: usize = Playfield::MIN_SIDE;
const MAX: usize = Playfield::MAX_SIDE;

/// A size that no [`Playfield`] can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// Too few or too many visible rows.
    #[error("a playfield has {MIN} to {MAX} rows, not {0}")]
    Rows(usize),
    /// Too few or too many columns.
    #[error("a playfield has {MIN} to {MAX} columns, not {0}")]
    Cols(usize),
    /// Too many hidden rows.
    #[error("a playfield has at most {MAX} hidden rows, not {0}")]
    HiddenRows(usize),
}

/// Why a block cannot go into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// The cell is part of the frame or lies beyond it.
    #[error("row {row}, column {col} is not inside the frame")]
    Outside {
        /// The cell's row.
        row: i32,
        /// The cell's column.
        col: i32,
    },
    /// The cell holds a block.
    #[error("row {row}, column {col} already holds a block")]
    Occupied {
        /// The cell's row.
        row: i32,
        /// The cell's column.
        col: i32,
    },
}

/// Why a game cannot start as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// No game starts at this level.
    #[error("a game starts at a level from 1 to {FASTEST_LEVEL}, not {0}")]
    Level(u32),
    /// This row of the field is full already.
    #[error("row {0} is full; clear it before the game starts")]
    FullRow(i32),
}

/// Why an [`Input`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The frame or a block is in the way, which is an everyday event in play.
    #[error("the piece has no room to {}", .0.verb())]
    Blocked(Input),
    /// The game has ended.
    #[error("the game has ended by {0}")]
    GameOver(Ending),
}
