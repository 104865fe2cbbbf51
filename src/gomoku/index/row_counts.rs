//! The open cells of a board of up to 16×16 without gravity, counted row by row. Which they are
//! is in the horizontal masks of [`Lines`].

use core::array;
use core::hint::select_unpredictable;

use super::lines::Lines;
use super::select::{POPCOUNTS, select_in_byte};
use crate::gomoku::cell::Cell;
use crate::gomoku::rules::Rules;

const MAX_SIDE: usize = 16;

/// From `15 - row` on, what one cell in that row adds to the counts.
const ONE_AFTER: &[[u8; MAX_SIDE]; 2] = &[[0; MAX_SIDE], [1; MAX_SIDE]];

#[derive(Clone, Copy)]
pub(in crate::gomoku) struct RowCounts {
    /// For each row, the number of free cells in the rows above it. They fit one vector register.
    above: [u8; MAX_SIDE],
    len: usize,
}

impl RowCounts {
    pub(super) fn fit(rules: Rules) -> bool {
        rules.players == 2 && !rules.gravity && rules.rows.max(rules.cols) <= MAX_SIDE
    }

    /// Those of the empty board.
    #[inline]
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            above: array::from_fn(|row| row as u8 * rules.cols as u8),
            len: rules.cell_count(),
        }
    }

    #[inline]
    pub(in crate::gomoku) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(in crate::gomoku) fn put(&mut self, cell: Cell) {
        self.len -= 1;
        self.update(cell.row, u8::wrapping_sub);
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, cell: Cell) {
        self.len += 1;
        self.update(cell.row, u8::wrapping_add);
    }

    #[inline(always)]
    fn update(&mut self, row: usize, apply: impl Fn(u8, u8) -> u8) {
        let one = &ONE_AFTER.as_flattened()[!row % MAX_SIDE..];
        for (above, &one) in self.above.iter_mut().zip(one) {
            *above = apply(*above, one);
        }
    }

    /// The free cell that has `rank` others before it, for a rank below their number.
    #[inline(always)]
    pub(super) fn nth(&self, rank: usize, lines: &Lines) -> Cell {
        // The group of four rows, then the row. A branch on a random rank would be mispredicted.
        let reaches = |row: usize| usize::from(self.above[row] <= rank as u8);
        let first = 4 * (reaches(4) + reaches(8) + reaches(12));
        let row = first + reaches(first + 1) + reaches(first + 2) + reaches(first + 3);

        let rank = rank - usize::from(self.above[row]);
        let [left, right, ..] = lines.free_in_row(row).to_le_bytes();
        let in_left = usize::from(POPCOUNTS[usize::from(left)]);
        let in_right = (8, right, rank.wrapping_sub(in_left));
        let (first, byte, rank) = select_unpredictable(rank < in_left, (0, left, rank), in_right);
        Cell::new(row, first + select_in_byte(byte, rank))
    }
}
