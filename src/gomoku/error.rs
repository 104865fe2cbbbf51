//! Why a move or a question about the board was refused.

use alloc::{format, string::String, string::ToString};
use core::fmt;

use super::cell::Cell;
use super::rules::{Rules, Variant};

/// Why a move was refused. The game is unchanged.
///
/// It displays cells as in code. For players, [`describe`](MoveError::describe) names them.
///
/// ```
/// use reihe::{Cell, Gomoku, MoveError};
///
/// let mut game = Gomoku::new(3, 3, 3, 2)?;
/// game.setze(0, 2)?;
/// let error = game.setze(0, 2).unwrap_err();
/// assert_eq!(error, MoveError::Occupied(Cell::new(0, 2)));
/// assert_eq!(error.to_string(), "cell (0, 2) is occupied");
/// assert_eq!(error.describe(game.rules()), "cell c3 is occupied");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    GameOver,
    /// The board has no such cell.
    OffBoard(Cell),
    /// The cell holds a stone.
    Occupied(Cell),
    /// Under gravity, the cell has nothing under it.
    Floating(Cell),
    /// Under Renju or Omok, the player may not play there.
    Foul(Cell, Foul),
    /// The board has no such column.
    NoSuchColumn(usize),
    /// The column has no free cell.
    ColumnFull(usize),
    /// A stone was dropped in a game without gravity.
    NoGravity,
    /// The column to be popped has no disc of the mover's at its bottom.
    NothingToPop(usize),
}

impl MoveError {
    /// The message for a player, with cells and columns named as on a board of these rules.
    pub fn describe(self, rules: Rules) -> String {
        self.message(Some(rules))
    }

    fn message(self, rules: Option<Rules>) -> String {
        let cell = |cell: Cell| rules.map_or_else(|| cell.to_string(), |it| it.cell_name(cell));
        let col = |col: usize| rules.map_or_else(|| col.to_string(), |it| it.col_name(col));
        match self {
            Self::GameOver => "the game is over".into(),
            Self::OffBoard(at) => format!("cell {} is off the board", cell(at)),
            Self::Occupied(at) => format!("cell {} is occupied", cell(at)),
            Self::Floating(at) => format!("a stone on {} would be floating", cell(at)),
            Self::Foul(at, foul) => match rules.map(Rules::variant) {
                Some(Variant::Renju) => format!("cell {} is a foul for Black: {foul}", cell(at)),
                _ => format!("cell {} is a foul: {foul}", cell(at)),
            },
            Self::NoSuchColumn(at) => format!("no such column: {}", col(at)),
            Self::ColumnFull(at) => format!("column {} is full", col(at)),
            Self::NoGravity => "a stone cannot be dropped in a game without gravity".into(),
            Self::NothingToPop(at) => format!("column {} has no own disc at its bottom", col(at)),
        }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(None))
    }
}

/// A move that Black may not play in Renju. In Omok the double three is one for both players. A move
/// that makes exactly five is never one.
///
/// ```
/// use reihe::{Cell, Foul, Gomoku, MoveError, Rules};
///
/// let mut game = Gomoku::with_rules(Rules::renju());
/// for (black, white) in [((7, 5), 0), ((7, 6), 2), ((5, 7), 4), ((6, 7), 6)] {
///     game.setze(black.0, black.1)?;
///     game.setze(0, white)?;
/// }
/// let fork = Cell::new(7, 7);
/// assert!(game.forbidden().eq([fork]));
/// assert_eq!(game.setze(7, 7), Err(MoveError::Foul(fork, Foul::DoubleThree)));
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, which may lie on one line.
    DoubleFour,
    /// Two threes at once that can each become a straight four by a legal move.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

/// Why [`zaehle`](crate::Gomoku::zaehle) or [`istReihe`](crate::Gomoku::istReihe) has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The board has no such cell.
    #[error("cell {0} is off the board")]
    OffBoard(Cell),
    /// The step is (0, 0).
    #[error("the step (0, 0) leads nowhere")]
    ZeroStep,
    /// A part of the step is outside -1..=1.
    #[error("the step ({0}, {1}) is too long; each part must be -1, 0 or 1")]
    LongStep(i32, i32),
}
