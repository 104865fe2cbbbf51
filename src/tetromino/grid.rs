//! The tiles of a playfield, with an index that makes a collision test one load and one AND.
//!
//! Beside each tile stands a mask of the 4x4 cells that have it as their top left corner, with a
//! bit set for each that is not free. A shape is a mask of the same layout:
//!
//! ```text
//!  0  1  2  3      . # . .
//!  4  5  6  7      # # # .     T is 0b0111_0010
//!  8  9 10 11      . . . .
//! 12 13 14 15      . . . .
//! ```

use alloc::{vec, vec::Vec};

use super::Tetromino;

/// What a cell of a [`Playfield`](super::Playfield) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Nothing.
    Free,
    /// The frame, or anything beyond it.
    Frame,
    /// A block that a piece of this shape left.
    Block(Tetromino),
}

/// The side of the largest box.
const BOX: usize = 4;
/// How far above or left of the inside the corner of a box can lie that still reaches into it.
const MARGIN: usize = BOX - 1;

/// The bit for a cell of a box.
pub(super) const fn bit(row: usize, col: usize) -> u16 {
    1 << (row * BOX + col)
}

/// The frame is stored [`MARGIN`] thick at the top and left, and one thick at the bottom and right.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    /// What to add to a row's number to count from the top of the stored frame.
    row_offset: i32,
    last_row: usize,
    last_col: usize,
    tiles: Vec<Tile>,
    masks: Vec<u16>,
}

impl Grid {
    /// A grid of this inner size that is all frame, until its cells are [set](Self::set) free.
    pub(super) fn solid(rows: usize, cols: usize, hidden_rows: usize) -> Self {
        let (last_row, last_col) = (MARGIN + hidden_rows + rows, MARGIN + cols);
        let len = (last_row + 1) * (last_col + 1);
        Self {
            row_offset: (MARGIN + hidden_rows) as i32,
            last_row,
            last_col,
            tiles: vec![Tile::Frame; len],
            masks: vec![u16::MAX; len],
        }
    }

    #[inline]
    pub(super) fn tile(&self, row: i32, col: i32) -> Tile {
        self.tiles[self.index(row, col)]
    }

    /// The cells that are not free in the box with its top left corner here.
    #[inline]
    pub(super) fn mask(&self, row: i32, col: i32) -> u16 {
        self.masks[self.index(row, col)]
    }

    /// Changes a cell inside the frame, and the masks of the 16 boxes that hold it.
    pub(super) fn set(&mut self, row: i32, col: i32, tile: Tile) {
        let index = self.index(row, col);
        let was_free = self.tiles[index] == Tile::Free;
        self.tiles[index] = tile;
        if was_free != (tile == Tile::Free) {
            for up in 0..BOX {
                for left in 0..BOX {
                    self.masks[index - up * (self.last_col + 1) - left] ^= bit(up, left);
                }
            }
        }
    }

    /// Where a cell is stored. One beyond the stored frame gets a place in the last row or column,
    /// where every box is all frame; too low a number wraps round and so ends up there too.
    #[inline]
    fn index(&self, row: i32, col: i32) -> usize {
        let row = row.wrapping_add(self.row_offset).cast_unsigned() as usize;
        let col = col.wrapping_add(MARGIN as i32).cast_unsigned() as usize;
        row.min(self.last_row) * (self.last_col + 1) + col.min(self.last_col)
    }
}
