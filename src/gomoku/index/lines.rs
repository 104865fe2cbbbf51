//! The index of a board of the usual sizes: a bit mask for each line, in a layer for each player
//! and one for the free cells.
//!
//! A cell's bit is its column, or in a vertical line its row. Lines are numbered modulo a power of
//! two that exceeds the number of rows, so two diagonals can share a mask, with at least one clear
//! bit between them. On 3×3, modulo 4:
//!
//! ```text
//! horizontal   vertical   falling   rising
//!   0 0 0       0 1 2      0 3 2     0 1 2
//!   1 1 1       0 1 2      1 0 3     1 2 3
//!   2 2 2       0 1 2      2 1 0     2 3 0
//! ```

use alloc::{vec, vec::Vec};
use core::num::NonZeroU16;

use super::lanes::{Lanes, RunTest};
use crate::game::Player;
use crate::gomoku::cell::Cell;
use crate::gomoku::direction::{Axis, Direction, Linear, by_direction};
use crate::gomoku::rules::Rules;

const MAX_SIDE: usize = 32;
/// Past this the masks would outweigh the grid many times over.
const MAX_PLAYERS: usize = 16;

/// A line in the first four bytes, and its mirror image in the others, since bits are scanned much
/// more quickly upwards. As bytes, it can be changed as one number and read as two.
type Mask = [u8; 8];

/// The bits of a cell in a mask, by its place along the line.
const CELL_BITS: &[u64; MAX_SIDE] = &{
    let mut table = [0; MAX_SIDE];
    let mut place = 0;
    while place < MAX_SIDE {
        table[place] = 1 << place | 1 << (63 - place);
        place += 1;
    }
    table
};

pub(crate) struct Lines {
    /// By the value in the grid, then line number, then axis.
    masks: Vec<Mask>,
    /// A power of two.
    masks_per_layer: NonZeroU16,
    /// The bits of a lane that are less than a run's length from its middle.
    within_reach: Lanes,
    run_test: RunTest,
}

/// A mask of one player's stones, with the free cells of the same line or pair of diagonals.
#[cfg(feature = "ai")]
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub(crate) stones: u32,
    pub(crate) free: u32,
    /// Its place in a layer, and the highest number of a line.
    index: usize,
    last_number: usize,
}

#[cfg(feature = "ai")]
impl Line {
    #[inline(always)]
    pub(crate) fn axis(self) -> Axis {
        Axis::ALL[self.index % 4]
    }

    /// The cell of a bit.
    #[inline(always)]
    pub(crate) fn cell(self, place: usize) -> Cell {
        let number = self.index / 4;
        match self.axis() {
            Axis::Horizontal => Cell::new(number, place),
            Axis::Vertical => Cell::new(place, number),
            Axis::Falling => Cell::new((number + place) & self.last_number, place),
            Axis::Rising => Cell::new(number.wrapping_sub(place) & self.last_number, place),
        }
    }
}

/// The line through the cell: its number times four, plus the axis. The number may wrap.
#[inline]
const fn line(axis: Axis, Cell { row, col }: Cell) -> usize {
    let number = match axis {
        Axis::Horizontal => row,
        Axis::Vertical => col,
        Axis::Falling => row.wrapping_sub(col),
        Axis::Rising => row + col,
    };
    number << 2 | axis as usize
}

/// Where a cell is among the bits of a layer, in the half of a mask that rises in this direction.
const fn locator(direction: Direction) -> Linear {
    const fn locate(direction: Direction, row: usize, col: usize) -> usize {
        let (axis, cell) = (direction.axis(), Cell::new(row, col));
        let place = axis.place(cell);
        line(axis, cell) << 6
            | if direction.is_forward() {
                place
            } else {
                63 - place
            }
    }
    Linear::through([
        locate(direction, 0, 0),
        locate(direction, 1, 0),
        locate(direction, 0, 1),
    ])
}

/// Toggles a cell in one layer, and returns the four lines through it.
#[inline(always)]
fn toggle(layer: &mut [Mask], cell: Cell) -> [u32; 4] {
    Axis::each(
        #[inline(always)]
        |axis| {
            let mask = &mut layer[line(axis, cell) & (layer.len() - 1)];
            let bits = u64::from_le_bytes(*mask) ^ CELL_BITS[axis.place(cell) % MAX_SIDE];
            *mask = bits.to_le_bytes();
            bits as u32
        },
    )
}

/// The lines as lanes with the cell in the middle, cut to the `window`.
#[inline(always)]
fn lanes([across, down, falling, rising]: [u32; 4], cell: Cell, window: u64) -> Lanes {
    // Three of the lines have the cell at the same bit, so they are moved together.
    let col = cell.col as u32;
    let window = window.rotate_left(col.wrapping_sub(Lines::MIDDLE));
    let down = u64::from(down).rotate_left(col.wrapping_sub(cell.row as u32));
    let lines = [across.into(), down, falling.into(), rising.into()];
    let lane = |axis: usize| (lines[axis] & window).rotate_left(16 * axis as u32);
    (lane(0) | lane(1) | lane(2) | lane(3)).rotate_right(col.wrapping_sub(Lines::MIDDLE))
}

impl Lines {
    /// The bit of a lane that holds the cell.
    pub(in crate::gomoku) const MIDDLE: u32 = 7;

    pub(super) fn new(rules: Rules) -> Option<Self> {
        let side = rules.rows.max(rules.cols);
        if side > MAX_SIDE || rules.players > MAX_PLAYERS {
            return None;
        }
        let per_layer = 4 * side.max(rules.rows + 1).next_power_of_two();
        let mut masks = vec![[0; 8]; (1 + rules.players) * per_layer];
        for cell in rules.all_cells() {
            toggle(&mut masks[..per_layer], cell);
        }
        let len = rules.row_length.min(RunTest::MAX_LEN);
        Some(Self {
            masks,
            masks_per_layer: NonZeroU16::new(per_layer as u16)?,
            within_reach: ((1 << (2 * len - 1)) - 1) << (RunTest::MAX_LEN - len),
            run_test: RunTest::new(len),
        })
    }

    #[inline]
    fn masks_per_layer(&self) -> usize {
        self.masks_per_layer.get().into()
    }

    pub(super) fn clear(&mut self) {
        let per_layer = self.masks_per_layer();
        let (free, stones) = self.masks.split_at_mut(per_layer);
        for layer in stones.chunks_exact(per_layer) {
            for (free, stones) in free.iter_mut().zip(layer) {
                *free = (u64::from_le_bytes(*free) | u64::from_le_bytes(*stones)).to_le_bytes();
            }
        }
        stones.fill([0; 8]);
    }

    #[inline(always)]
    pub(super) fn count(&self, cell: Cell, value: i32, direction: Direction) -> usize {
        let bit = by_direction!(locator)[direction.number()].at(cell);
        let (halves, _) = self.masks.as_flattened().as_chunks();
        let per_layer = 2 * self.masks_per_layer();
        let half = halves[value as u32 as usize * per_layer + ((bit / 32) & (per_layer - 1))];
        u64::from(u32::from_le_bytes(half) >> (bit % 32)).trailing_ones() as usize
    }

    /// A bit for each free cell of a row of the board.
    #[inline(always)]
    pub(in crate::gomoku) fn free_in_row(&self, row: usize) -> u32 {
        u64::from_le_bytes(self.masks[line(Axis::Horizontal, Cell::new(row, 0))]) as u32
    }

    /// The cells with this value on the four lines through `cell`, as far as they are in `window`.
    #[inline(always)]
    pub(in crate::gomoku) fn around(&self, cell: Cell, value: u8, window: u64) -> Lanes {
        let per_layer = self.masks_per_layer();
        let layer = &self.masks[usize::from(value) * per_layer..][..per_layer];
        let mask = |axis| u64::from_le_bytes(layer[line(axis, cell) & (per_layer - 1)]) as u32;
        lanes(Axis::each(mask), cell, window)
    }

    #[inline(always)]
    pub(super) fn is_in_run(&self, cell: Cell, owner: Player) -> bool {
        let stones = self.around(cell, owner.number(), self.within_reach);
        self.run_test.finds_run(stones)
    }

    /// For each line, this player's stones and the free cells.
    #[inline(always)]
    fn stones_and_free(&self, owner: Player) -> impl Iterator<Item = (u32, u32)> {
        let per_layer = self.masks_per_layer();
        let layer = &self.masks[usize::from(owner.number()) * per_layer..][..per_layer];
        let bits = |mask: &Mask| u64::from_le_bytes(*mask) as u32;
        (layer.iter().map(bits)).zip(self.masks.iter().map(bits))
    }

    /// The lines on which this player has stones.
    #[cfg(feature = "ai")]
    #[inline(always)]
    pub(crate) fn of(&self, owner: Player) -> impl Iterator<Item = Line> {
        let last_number = self.masks_per_layer() / 4 - 1;
        let lines = self.stones_and_free(owner).enumerate();
        (lines.filter(|(_, (stones, _))| *stones != 0)).map(move |(index, (stones, free))| Line {
            stones,
            free,
            index,
            last_number,
        })
    }

    pub(super) fn may_complete_run(&self, owner: Player, len: usize) -> bool {
        self.stones_and_free(owner).any(|(stones, free)| {
            stones.count_ones() as usize + 1 >= len
                && super::runs_missing_one(stones.into(), free.into(), 1, len) != 0
        })
    }

    /// Adds or removes a stone, and says whether it may be in a run.
    #[inline(always)]
    pub(in crate::gomoku) fn toggle(&mut self, cell: Cell, owner: Player) -> bool {
        let per_layer = self.masks_per_layer();
        let first = usize::from(owner.number()) * per_layer;
        let masks = &mut self.masks[..first + per_layer];
        toggle(&mut masks[..per_layer], cell);
        let lines = toggle(&mut masks[first..], cell);
        // On a board of over 15 a side the whole lines overlap, which can give a false positive but
        // never misses a run.
        let lane = |axis: usize| u64::from(lines[axis]).rotate_left(16 * axis as u32);
        self.run_test
            .finds_run(lane(0) | lane(1) | lane(2) | lane(3))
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
        let mut masks = core::mem::take(&mut self.masks);
        masks.clone_from(&source.masks);
        *self = Self { masks, ..*source };
    }
}
