//! The playfield: its frame, the collision test, locking and clearing.

use core::{
    fmt::{self, Write as _},
    ops::Range,
};

use super::{
    Piece, Tetromino, Turn,
    grid::{Grid, Tile},
    kicks,
};

/// A grid of blocks inside a frame. Leaving the field is a collision like any other.
///
/// The default has 20 rows and 10 columns. It displays with `#` for the frame, a tetromino's letter
/// for a block, and for a free cell a dot, or a space if it is hidden.
///
/// ```
/// use reihe::tetromino::{Piece, Playfield, Rotation, Tetromino};
///
/// let mut field = Playfield::new(4, 5)?;
///
/// // The left column of this box is empty, so it may overhang the frame.
/// let piece = Piece::new(Tetromino::T, Rotation::Right, 0, -1);
/// assert!(!field.collides(piece));
/// assert!(field.collides(piece.shifted(0, -1)));
///
/// field.lock(field.landing(piece).unwrap())?;
/// let picture = [
///     "#######",
///     "#.....#",
///     "#T....#",
///     "#TT...#",
///     "#T....#",
///     "#######",
/// ];
/// assert_eq!(field.to_string(), picture.join("\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Playfield {
    rows: usize,
    cols: usize,
    hidden_rows: usize,
    grid: Grid,
}

impl Playfield {
    /// The fewest visible rows or columns: an I must fit both ways.
    pub const MIN_SIDE: usize = 4;
    /// The most visible rows, hidden rows or columns.
    pub const MAX_SIDE: usize = 1000;

    /// An empty field, `rows` high and `cols` wide inside its frame, without hidden rows.
    ///
    /// # Errors
    ///
    /// If either is below [`MIN_SIDE`](Self::MIN_SIDE) or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        Self::with_hidden_rows(rows, cols, 0)
    }

    /// An empty field with `hidden_rows` more rows between row 0 and the top of the frame.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if `hidden_rows` is above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn with_hidden_rows(
        rows: usize,
        cols: usize,
        hidden_rows: usize,
    ) -> Result<Self, SizeError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if !sides.contains(&rows) {
            Err(SizeError::Rows(rows))
        } else if !sides.contains(&cols) {
            Err(SizeError::Cols(cols))
        } else if hidden_rows > Self::MAX_SIDE {
            Err(SizeError::HiddenRows(hidden_rows))
        } else {
            Ok(Self::empty(rows, cols, hidden_rows))
        }
    }

    fn empty(rows: usize, cols: usize, hidden_rows: usize) -> Self {
        let grid = Grid::solid(rows, cols, hidden_rows);
        let mut field = Self {
            rows,
            cols,
            hidden_rows,
            grid,
        };
        field.free_rows(field.inner_rows());
        field
    }

    /// A copy with at least so many hidden rows.
    pub(super) fn with_headroom(&self, hidden_rows: usize) -> Self {
        let mut field = Self::empty(self.rows, self.cols, self.hidden_rows.max(hidden_rows));
        for ((row, col), tetromino) in self.blocks() {
            field.grid.set(row, col, Tile::Block(tetromino));
        }
        field
    }

    /// The number of visible rows.
    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns inside the frame.
    pub const fn cols(&self) -> usize {
        self.cols
    }

    /// The number of rows between row 0 and the top of the frame.
    pub const fn hidden_rows(&self) -> usize {
        self.hidden_rows
    }

    /// What the cell holds. Everything beyond the frame counts as frame.
    #[inline]
    pub fn tile(&self, row: i32, col: i32) -> Tile {
        self.grid.tile(row, col)
    }

    /// The `(row, col)` and shape of every block in reading order, hidden ones included.
    pub fn blocks(&self) -> impl Iterator<Item = ((i32, i32), Tetromino)> {
        self.inner_rows().flat_map(move |row| {
            self.inner_cols()
                .filter_map(move |col| match self.tile(row, col) {
                    Tile::Block(tetromino) => Some(((row, col), tetromino)),
                    Tile::Free | Tile::Frame => None,
                })
        })
    }

    /// Whether a filled cell of `piece` meets a block or the frame, or lies beyond the frame.
    #[inline]
    pub fn collides(&self, piece: Piece) -> bool {
        self.grid.mask(piece.row, piece.col) & piece.tetromino.mask(piece.rotation) != 0
    }

    /// `piece` after a quarter turn, at the first of its wall kicks that fits, if one does.
    pub fn turned(&self, piece: Piece, turn: Turn) -> Option<Piece> {
        kicks::candidates(piece, turn).find(|&kicked| !self.collides(kicked))
    }

    /// Where `piece` comes to rest if it falls straight down, or `None` if it collides already.
    pub fn landing(&self, piece: Piece) -> Option<Piece> {
        let path = (0..).map(|rows| piece.shifted(rows, 0));
        path.take_while(|&lower| !self.collides(lower)).last()
    }

    /// Turns `piece` into blocks where it is, resting or not. Full rows stay until they are
    /// [cleared](Self::clear_full_rows).
    ///
    /// # Errors
    ///
    /// If it collides. The error names the first such cell, and the field is unchanged.
    pub fn lock(&mut self, piece: Piece) -> Result<(), PlaceError> {
        for (row, col) in piece.cells() {
            match self.tile(row, col) {
                Tile::Free => {}
                Tile::Frame => return Err(PlaceError::Outside { row, col }),
                Tile::Block(_) => return Err(PlaceError::Occupied { row, col }),
            }
        }
        self.stamp(piece);
        Ok(())
    }

    /// Locks a piece that is known not to collide.
    pub(super) fn stamp(&mut self, piece: Piece) {
        debug_assert!(!self.collides(piece));
        for (row, col) in piece.cells() {
            self.grid.set(row, col, Tile::Block(piece.tetromino));
        }
    }

    /// Puts a single block into a cell, or frees it with `None`, whatever it held.
    ///
    /// # Errors
    ///
    /// If the cell is not inside the frame.
    pub fn set_block(
        &mut self,
        row: i32,
        col: i32,
        block: Option<Tetromino>,
    ) -> Result<(), PlaceError> {
        if self.tile(row, col) == Tile::Frame {
            return Err(PlaceError::Outside { row, col });
        }
        self.grid
            .set(row, col, block.map_or(Tile::Free, Tile::Block));
        Ok(())
    }

    /// The rows without a free cell, from the top.
    pub fn full_rows(&self) -> impl Iterator<Item = i32> {
        self.inner_rows().filter(|&row| self.is_full(row))
    }

    /// Removes the full rows, moves the rows above them down, and returns how many went.
    pub fn clear_full_rows(&mut self) -> usize {
        let rows = self.inner_rows();
        let mut cleared = 0;
        for row in rows.clone().rev() {
            if self.is_full(row) {
                cleared += 1;
            } else if cleared > 0 {
                for col in self.inner_cols() {
                    self.grid.set(row + cleared, col, self.tile(row, col));
                }
            }
        }
        self.free_rows(rows.start..rows.start + cleared);
        cleared as usize
    }

    fn is_full(&self, row: i32) -> bool {
        self.inner_cols()
            .all(|col| self.tile(row, col) != Tile::Free)
    }

    fn free_rows(&mut self, rows: Range<i32>) {
        for row in rows {
            for col in self.inner_cols() {
                self.grid.set(row, col, Tile::Free);
            }
        }
    }

    /// The rows inside the frame, hidden and visible.
    const fn inner_rows(&self) -> Range<i32> {
        -(self.hidden_rows as i32)..self.rows as i32
    }

    const fn inner_cols(&self) -> Range<i32> {
        0..self.cols as i32
    }

    /// Writes the field with its frame, and on top of it whatever `overlay` gives for a cell.
    pub(super) fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        overlay: impl Fn((i32, i32)) -> Option<char>,
    ) -> fmt::Result {
        let rows = self.inner_rows();
        for row in rows.start - 1..=rows.end {
            if row >= rows.start {
                f.write_char('\n')?;
            }
            for col in -1..=self.cols as i32 {
                f.write_char(overlay((row, col)).unwrap_or(match self.tile(row, col) {
                    Tile::Free if row < 0 => ' ',
                    Tile::Free => '.',
                    Tile::Frame => '#',
                    Tile::Block(tetromino) => tetromino.letter(),
                }))?;
            }
        }
        Ok(())
    }
}

impl Default for Playfield {
    fn default() -> Self {
        Self::empty(20, 10, 0)
    }
}

impl fmt::Display for Playfield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw(f, |_| None)
    }
}

impl fmt::Debug for Playfield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Playfield {}x{}\n{self}", self.rows, self.cols)
    }
}

/// A size that no [`Playfield`] can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// Too few or too many visible rows.
    #[error("a playfield has {min} to {max} rows, not {0}", min = Playfield::MIN_SIDE, max = Playfield::MAX_SIDE)]
    Rows(usize),
    /// Too few or too many columns.
    #[error("a playfield has {min} to {max} columns, not {0}", min = Playfield::MIN_SIDE, max = Playfield::MAX_SIDE)]
    Cols(usize),
    /// Too many hidden rows.
    #[error("a playfield has at most {max} hidden rows, not {0}", max = Playfield::MAX_SIDE)]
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
