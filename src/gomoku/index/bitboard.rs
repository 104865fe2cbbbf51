//! The index of a small board: a word for each player, and one for the free cells.
//!
//! A cell's bit is eight times its row plus its column. The eighth row and column stay clear, so
//! that a run ends at the edge. On 3×4:
//!
//! ```text
//!  0  1  2  3  .  .  .  .
//!  8  9 10 11  .  .  .  .
//! 16 17 18 19  .  .  .  .
//! ```

use core::hint::select_unpredictable;

use super::select::{POPCOUNTS, Word, select_in_byte};
use crate::game::Player;
use crate::gomoku::cell::Cell;
use crate::gomoku::direction::{Direction, by_direction};
use crate::gomoku::rules::{Rules, Variant};

const MAX_SIDE: usize = 7;
/// How many bits lie between neighbours along each axis.
const STRIDES: [u32; 4] = [1, 8, 9, 7];

#[derive(Clone, Copy)]
pub(in crate::gomoku) struct Bitboard {
    /// By the value in the grid. The unused fourth spares a bounds check.
    layers: [u64; 4],
    /// The free cells that do not float.
    open: u64,
    /// All cells.
    board: u64,
    cols: usize,
    /// The open cells of the empty board.
    first_open: u64,
    /// All bits under gravity, and otherwise none.
    gravity: u64,
    /// For each axis, the shift from a run's first pair of stones to its last, as a factor.
    to_last_pair: [u64; 4],
}

/// The bits that lie in one direction.
#[derive(Clone, Copy)]
struct Ray {
    /// From bit 0 upwards, or from bit 63 downwards.
    bits: u64,
    /// 256 over the stride, rounded up.
    reciprocal: u32,
    is_upwards: bool,
}

impl Ray {
    const fn new(direction: Direction) -> Self {
        let step = 8 * direction.down + direction.right;
        let stride = step.unsigned_abs() as u32;
        let (mut bits, mut steps) = (0_u64, 0);
        while steps <= MAX_SIDE as u32 {
            bits |= 1 << (steps * stride);
            steps += 1;
        }
        Self {
            bits: if step > 0 { bits } else { bits.reverse_bits() },
            reciprocal: 256_u32.div_ceil(stride),
            is_upwards: step > 0,
        }
    }
}

#[inline]
const fn bit_of(cell: Cell) -> u32 {
    (8 * cell.row + cell.col) as u32 % 64
}

impl Bitboard {
    pub(super) fn new(rules: Rules) -> Option<Self> {
        // `toggle` looks at the whole board, so any run must end the game, as it does in freestyle.
        let fits = rules.variant == Variant::Freestyle
            && rules.rows.max(rules.cols) <= MAX_SIDE
            && (2..=4).contains(&rules.row_length)
            && rules.players == 2;
        fits.then(|| {
            let board: u64 = rules.all_cells().map(|cell| 1 << bit_of(cell)).sum();
            let gravity = if rules.gravity { u64::MAX } else { 0 };
            let first_open = board & !(board >> 8 & gravity);
            Self {
                layers: [board, 0, 0, 0],
                open: first_open,
                board,
                cols: rules.cols,
                first_open,
                gravity,
                to_last_pair: STRIDES.map(|stride| 1 << (stride * (rules.row_length as u32 - 2))),
            }
        })
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.layers = [self.board, 0, 0, 0];
        self.open = self.first_open;
    }

    #[inline(always)]
    pub(super) fn count(&self, cell: Cell, value: i32, direction: Direction) -> usize {
        let ray = by_direction!(Ray::new)[direction.number()];
        let (equal, bit) = (self.layers[value as usize % 4], bit_of(cell));
        let upwards = (!(equal >> bit) & ray.bits).trailing_zeros();
        let downwards = (!(equal << (63 - bit)) & ray.bits).leading_zeros();
        let distance = select_unpredictable(ray.is_upwards, upwards, downwards);
        (distance * ray.reciprocal / 256) as usize
    }

    /// The highest stone of each run of the row length along an axis.
    #[inline(always)]
    fn run_ends(&self, stones: u64, axis: usize) -> u64 {
        let pairs = stones & stones << STRIDES[axis];
        pairs & pairs.wrapping_mul(self.to_last_pair[axis])
    }

    #[inline]
    pub(super) fn is_in_run(&self, cell: Cell, owner: Player) -> bool {
        let (stones, stone) = (
            self.layers[usize::from(owner.number()) % 4],
            1 << bit_of(cell),
        );
        let through_cell = |axis: usize| {
            let pair: u64 = stone | stone << STRIDES[axis];
            self.run_ends(stones, axis) & (pair | pair.wrapping_mul(self.to_last_pair[axis]))
        };
        (0..4).fold(0, |ends, axis| ends | through_cell(axis)) != 0
    }

    #[inline]
    pub(super) fn may_complete_run(&self, owner: Player, len: usize) -> bool {
        let stones = self.layers[usize::from(owner.number()) % 4];
        let runs = STRIDES.map(|stride| super::runs_missing_one(stones, self.open, stride, len));
        runs != [0; 4]
    }

    /// Adds or removes a stone, and says whether its owner has a run of the row length anywhere.
    #[inline(always)]
    pub(in crate::gomoku) fn toggle(&mut self, cell: Cell, owner: Player) -> bool {
        let stone = 1 << bit_of(cell);
        self.open ^= stone | stone >> 8 & self.gravity;
        self.layers[0] ^= stone;
        let layer = &mut self.layers[usize::from(owner.number()) % 4];
        *layer ^= stone;
        let stones = *layer;
        (0..4).fold(0, |ends, axis| ends | self.run_ends(stones, axis)) != 0
    }

    #[inline(always)]
    pub(in crate::gomoku) fn is_open(&self, cell: Cell) -> bool {
        cell.row | cell.col < 8 && self.open >> bit_of(cell) & 1 != 0
    }

    #[inline(always)]
    pub(in crate::gomoku) fn is_full(&self) -> bool {
        self.open == 0
    }

    #[inline(always)]
    pub(super) fn landing_cell(&self, col: usize) -> Option<Cell> {
        (self.layers[0] >> col & 1 != 0).then(|| self.cell_of_action(col))
    }

    /// A bit for each open cell: under gravity that of its column's top cell.
    #[inline(always)]
    pub(super) fn actions(&self) -> u64 {
        self.layers[0] & !(self.gravity << 8)
    }

    /// The open cell on or below a bit of [`actions`](Self::actions).
    #[inline(always)]
    pub(super) fn cell_of_action(&self, bit: usize) -> Cell {
        const FIRST_COL: u64 = 0x0101_0101_0101_0101;
        let open_below = self.open & FIRST_COL << bit;
        Cell::new(open_below.trailing_zeros() as usize / 8, bit % 8)
    }

    #[inline(always)]
    pub(super) fn open_count(&self) -> usize {
        match self.gravity {
            0 => Word::new(self.open).len(),
            _ => POPCOUNTS[usize::from(self.layers[0] as u8)].into(),
        }
    }

    /// The open cell at the rank that `choose` gives for their number.
    #[inline(always)]
    pub(super) fn choose_open(&self, choose: impl FnOnce(usize) -> Option<usize>) -> Option<Cell> {
        if self.gravity == 0 {
            let open = Word::new(self.open);
            let bit = open.select(choose(open.len())?);
            return Some(Cell::new(bit / 8, bit % 8));
        }
        // While no column is full, the choice of one need not wait for the last move.
        let top_row = self.layers[0] as u8;
        let col = if top_row == self.board as u8 {
            choose(self.cols)?
        } else {
            select_in_byte(top_row, choose(POPCOUNTS[usize::from(top_row)].into())?)
        };
        Some(self.cell_of_action(col))
    }
}
