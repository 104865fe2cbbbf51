//! A bit index of the grid, so that a run is counted without walking it.
//!
//! Each player has a 64-bit mask for each line. A cell's bit is its column, or in a vertical line
//! its row. Lines are numbered modulo a power of two that exceeds the number of rows, so two
//! diagonals can share a mask, with at least one clear bit between them. On 3×3, modulo 4:
//!
//! ```text
//! horizontal   vertical   falling   rising
//!   0 0 0       0 1 2      0 3 2     0 1 2
//!   1 1 1       0 1 2      1 0 3     1 2 3
//!   2 2 2       0 1 2      2 1 0     2 3 0
//! ```

use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;

use super::{Axis, Cell, Rules};
use crate::Player;

const MAX_SIDE: usize = u64::BITS as usize;
/// Past this the masks would outweigh the grid many times over.
const MAX_PLAYERS: usize = 16;

/// The masks of all lines and players. For a game past the limits there are none.
#[derive(Debug)]
pub(super) struct Lines {
    /// By player, then line number, then axis.
    masks: Vec<[u64; 4]>,
    lines_per_player: usize,
    /// Rotations that shrink a run of the row length, or of 8 if that is less, to one bit.
    shrink: [u8; 3],
}

impl Lines {
    pub(super) fn new(rules: Rules) -> Self {
        let fits = rules.rows.max(rules.cols) <= MAX_SIDE && rules.players <= MAX_PLAYERS;
        let lines_per_player = (rules.rows + 1).max(rules.cols).next_power_of_two();
        let n = rules.row_length.min(8) as u8;
        Self {
            masks: vec![[0; 4]; usize::from(fits) * rules.players * lines_per_player],
            lines_per_player,
            shrink: [1, 2, 4].map(|covered| n.saturating_sub(covered).min(covered)),
        }
    }

    #[inline]
    pub(super) fn exist(&self) -> bool {
        !self.masks.is_empty()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.masks.fill([0; 4]);
    }

    /// The cell's bit in the mask of its line.
    #[inline]
    pub(super) fn bit(cell: Cell, axis: Axis) -> u32 {
        select_unpredictable(axis == Axis::Vertical, cell.row, cell.col) as u32
    }

    #[inline]
    fn line_number(&self, Cell { row, col }: Cell, axis: Axis) -> usize {
        [row, col, row.wrapping_sub(col), row + col][axis as usize] & (self.lines_per_player - 1)
    }

    /// The stones of the player with this index on a line through the cell.
    #[inline]
    pub(super) fn stones(&self, player_index: usize, cell: Cell, axis: Axis) -> u64 {
        let line = player_index * self.lines_per_player + self.line_number(cell, axis);
        self.masks[line][axis as usize]
    }

    /// Everybody's stones on a line through the cell.
    #[inline]
    pub(super) fn occupied(&self, cell: Cell, axis: Axis) -> u64 {
        let (mut line, mut occupied) = (self.line_number(cell, axis), 0);
        while let Some(masks) = self.masks.get(line) {
            occupied |= masks[axis as usize];
            line += self.lines_per_player;
        }
        occupied
    }

    /// Adds or removes a stone. If it returns false, no row runs through the cell.
    #[inline]
    pub(super) fn toggle(&mut self, player: Player, cell: Cell) -> bool {
        if !self.exist() {
            return true;
        }
        // The four lines are tested at once, side by side in one word. On a board of over 15 a
        // side they overlap, which can feign a row but not hide one.
        let mut lines = 0;
        for axis in Axis::ALL {
            let line = player.index() * self.lines_per_player + self.line_number(cell, axis);
            let mask = &mut self.masks[line][axis as usize];
            *mask ^= 1 << Self::bit(cell, axis);
            lines |= mask.rotate_left(16 * axis as u32);
        }
        for step in self.shrink {
            lines &= lines.rotate_right(step.into());
        }
        lines != 0
    }
}

impl Clone for Lines {
    fn clone(&self) -> Self {
        Self {
            masks: self.masks.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.masks.clone_from(&source.masks);
        self.lines_per_player = source.lines_per_player;
        self.shrink = source.shrink;
    }
}
