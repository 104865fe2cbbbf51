//! The open cells of any board.

use alloc::{vec, vec::Vec};

use super::tree_set::TreeSet;
use crate::gomoku::cell::Cell;
use crate::gomoku::rules::Rules;

/// The free cells in reading order, or under gravity each open column's lowest from the left.
pub(in crate::gomoku) struct OpenCells {
    /// The free cells by their index in the grid. Under gravity only those of the top row, which
    /// stand for their columns.
    set: TreeSet,
    len: usize,
    /// Under gravity, the number of free cells in each column.
    free_in_col: Vec<u16>,
}

impl OpenCells {
    /// Those of the empty board.
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            set: TreeSet::full(rules.placement_count()),
            len: rules.placement_count(),
            free_in_col: vec![rules.rows as u16; if rules.gravity { rules.cols } else { 0 }],
        }
    }

    #[inline]
    pub(super) fn refill(&mut self, rules: &Rules) {
        self.set.refill();
        self.len = rules.placement_count();
        self.free_in_col.fill(rules.rows as u16);
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Whether there is gravity, and a free cell under this free one.
    #[inline(always)]
    pub(super) fn floats(&self, cell: Cell) -> bool {
        let free = self.free_in_col.get(cell.col);
        free.is_some_and(|&free| usize::from(free) != cell.row + 1)
    }

    /// `None` without gravity, or if the column is full.
    #[inline(always)]
    pub(super) fn landing_cell(&self, col: usize) -> Option<Cell> {
        let row = self.free_in_col.get(col)?.checked_sub(1)?;
        Some(Cell::new(row.into(), col))
    }

    /// Takes note of a stone on an open cell, which is at `index` in the grid.
    #[inline(always)]
    pub(super) fn put(&mut self, cell: Cell, index: usize) {
        if let Some(free) = self.free_in_col.get_mut(cell.col) {
            *free = cell.row as u16;
            if cell.row > 0 {
                return;
            }
        }
        self.len -= 1;
        self.set.remove(index);
    }

    /// Undoes [`put`](Self::put).
    #[inline(always)]
    pub(super) fn lift(&mut self, cell: Cell, index: usize) {
        if let Some(free) = self.free_in_col.get_mut(cell.col) {
            *free += 1;
            if cell.row > 0 {
                return;
            }
        }
        self.len += 1;
        self.set.insert(index);
    }

    /// The cell that has `rank` cells before it, for a rank below the length.
    #[inline(always)]
    pub(super) fn nth(&self, rank: usize, rules: &Rules) -> Cell {
        self.cell_of_action(self.set.select(rank), rules)
    }

    /// A bit for each open one of the actions from `64 * at`.
    #[inline]
    pub(super) fn actions(&self, at: usize) -> u64 {
        self.set.word(at)
    }

    #[inline(always)]
    pub(super) fn cell_of_action(&self, action: usize, rules: &Rules) -> Cell {
        self.landing_cell(action)
            .unwrap_or_else(|| rules.cell_at(action))
    }
}

impl Clone for OpenCells {
    fn clone(&self) -> Self {
        Self {
            set: self.set.clone(),
            len: self.len,
            free_in_col: self.free_in_col.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.set.clone_from(&source.set);
        self.len = source.len;
        self.free_in_col.clone_from(&source.free_in_col);
    }
}
