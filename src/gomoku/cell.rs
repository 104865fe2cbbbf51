//! Places on the board and the ways between them.

use core::fmt;

/// A place on the board, counted from 0 with row 0 on top. Cells sort in reading order.
///
/// A name such as `h8` depends on the board's height: see [`Rules::cell_name`](crate::Rules::cell_name).
///
/// ```
/// let cell = reihe::Cell::new(0, 2);
/// assert_eq!((cell.row, cell.col), (0, 2));
/// assert_eq!(cell.to_string(), "(0, 2)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(from = "(usize, usize)", into = "(usize, usize)")
)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Cell {
    /// The cell in this row and column.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell so many steps away. Past the top or left edge it wraps to far outside any board.
    #[inline]
    pub(crate) const fn step(self, direction: Direction, steps: isize) -> Self {
        Self {
            row: self
                .row
                .wrapping_add_signed(direction.down as isize * steps),
            col: self
                .col
                .wrapping_add_signed(direction.right as isize * steps),
        }
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// One of the four kinds of line through a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Horizontal,
    Vertical,
    /// From top left to bottom right.
    Falling,
    /// From bottom left to top right.
    Rising,
}

impl Axis {
    pub(crate) const ALL: [Self; 4] = [
        Self::Horizontal,
        Self::Vertical,
        Self::Falling,
        Self::Rising,
    ];

    /// To the right, or down a column.
    #[inline]
    pub(crate) const fn forward(self) -> Direction {
        let (down, right) = match self {
            Self::Horizontal => (0, 1),
            Self::Vertical => (1, 0),
            Self::Falling => (1, 1),
            Self::Rising => (-1, 1),
        };
        Direction {
            down,
            right,
            axis: self,
            is_forward: true,
        }
    }

    #[inline]
    pub(crate) const fn backward(self) -> Direction {
        let forward = self.forward();
        Direction {
            down: -forward.down,
            right: -forward.right,
            axis: self,
            is_forward: false,
        }
    }
}

/// One of the eight ways to a neighbouring cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction {
    pub(crate) down: i8,
    pub(crate) right: i8,
    pub(crate) axis: Axis,
    pub(crate) is_forward: bool,
}

impl Direction {
    /// The direction of this step, if each part is in -1..=1 and not both are 0.
    #[inline]
    pub(crate) fn of_step(down: i32, right: i32) -> Option<Self> {
        use Axis::{Falling, Horizontal, Rising, Vertical};
        // A table, as a branch on the caller's direction is mispredicted most of the time.
        #[rustfmt::skip]
        const COMPASS: [[Option<Direction>; 3]; 3] = [
            [Some(Falling.backward()),    Some(Vertical.backward()), Some(Rising.forward())],
            [Some(Horizontal.backward()), None,                      Some(Horizontal.forward())],
            [Some(Rising.backward()),     Some(Vertical.forward()),  Some(Falling.forward())],
        ];
        let index = |step: i32| step.wrapping_add(1) as u32 as usize;
        *COMPASS.get(index(down))?.get(index(right))?
    }
}
