//! What is derived from the grid for speed: it counts a run without walking it, and finds the k-th
//! open cell without passing the others. An open cell is a free one that does not float.
//!
//! An index knows nothing of what wins. A game takes the quickest kind that its rules fit.

mod bitboard;
mod lanes;
mod lines;
mod links;
mod open;
mod row_counts;
mod select;
mod tree_set;

pub(super) use lanes::{Lanes, RunTest};
pub(crate) use lines::Lines;

use super::cell::Cell;
use super::direction::Direction;
use super::rules::{Edges, Rules};
use crate::game::Player;
use {bitboard::Bitboard, links::Links, open::OpenCells, row_counts::RowCounts};

// An explicit discriminant is quicker to test than one in a niche.
#[repr(u8)]
pub(super) enum Index {
    /// Two players on up to 7×7, such as tic-tac-toe and Connect Four.
    Bitboard(Bitboard),
    /// Two players on up to 16×16 without gravity, such as Gomoku and Renju.
    Rows(Lines, RowCounts),
    /// Up to 16 players on up to 32×32.
    Lines(Lines, OpenCells),
    /// Any game.
    Links(Links, OpenCells),
}

impl Index {
    /// The index of the empty board.
    pub(super) fn new(rules: Rules) -> Self {
        if rules.edges != Edges::Open {
            return Self::Links(Links::new(rules), OpenCells::new(rules));
        }
        if let Some(bitboard) = Bitboard::new(rules) {
            return Self::Bitboard(bitboard);
        }
        match Lines::new(rules) {
            Some(lines) if RowCounts::fit(rules) => Self::Rows(lines, RowCounts::new(&rules)),
            Some(lines) => Self::Lines(lines, OpenCells::new(rules)),
            None => Self::Links(Links::new(rules), OpenCells::new(rules)),
        }
    }

    #[inline]
    pub(super) fn clear(&mut self, rules: &Rules) {
        match self {
            Self::Bitboard(bitboard) => bitboard.clear(),
            Self::Rows(lines, counts) => {
                *counts = RowCounts::new(rules);
                lines.clear();
            }
            Self::Lines(lines, open) => {
                open.refill(rules);
                lines.clear();
            }
            Self::Links(links, open) => {
                open.refill(rules);
                links.clear();
            }
        }
    }

    /// Takes note of a stone on an open cell, which is at `at` in `cells`, and says whether it may be
    /// in a run of the row length.
    #[inline(always)]
    pub(super) fn put(&mut self, cell: Cell, at: usize, owner: Player, cells: &[i32]) -> bool {
        match self {
            Self::Bitboard(bitboard) => bitboard.toggle(cell, owner),
            Self::Rows(lines, counts) => {
                counts.put(cell);
                lines.toggle(cell, owner)
            }
            Self::Lines(lines, open) => {
                open.put(cell, at);
                lines.toggle(cell, owner)
            }
            Self::Links(links, open) => {
                open.put(cell, at);
                links.set(cell, owner.number().into(), cells)
            }
        }
    }

    /// Undoes [`put`](Self::put).
    #[inline(always)]
    pub(super) fn lift(&mut self, cell: Cell, at: usize, owner: Player, cells: &[i32]) {
        match self {
            Self::Bitboard(bitboard) => _ = bitboard.toggle(cell, owner),
            Self::Rows(lines, counts) => {
                counts.lift(cell);
                lines.toggle(cell, owner);
            }
            Self::Lines(lines, open) => {
                open.lift(cell, at);
                lines.toggle(cell, owner);
            }
            Self::Links(links, open) => {
                open.lift(cell, at);
                links.set(cell, 0, cells);
            }
        }
    }

    /// How many equal cells lie in a row from `cell`. Only some kinds ask for its `value`.
    #[inline(always)]
    pub(super) fn count(
        &self,
        cell: Cell,
        direction: Direction,
        value: impl FnOnce() -> i32,
        cells: &[i32],
    ) -> usize {
        match self {
            Self::Bitboard(bitboard) => bitboard.count(cell, value(), direction),
            Self::Rows(lines, _) | Self::Lines(lines, _) => lines.count(cell, value(), direction),
            Self::Links(links, _) => links.count(cell, direction, cells),
        }
    }

    /// Whether a stone is in a run of the row length, or of [`RunTest::MAX_LEN`] if that is less.
    /// With joined edges it is always true.
    #[inline(always)]
    pub(super) fn is_in_run(&self, cell: Cell, owner: Player) -> bool {
        match self {
            Self::Bitboard(bitboard) => bitboard.is_in_run(cell, owner),
            Self::Rows(lines, _) | Self::Lines(lines, _) => lines.is_in_run(cell, owner),
            Self::Links(links, _) => links.is_in_run(cell),
        }
    }

    /// Whether one more stone of this player may make a run of `len`. It is never wrongly false.
    #[inline]
    pub(super) fn may_complete_run(&self, owner: Player, len: usize) -> bool {
        match self {
            Self::Bitboard(bitboard) => bitboard.may_complete_run(owner, len),
            Self::Rows(lines, _) | Self::Lines(lines, _) => lines.may_complete_run(owner, len),
            Self::Links(..) => true,
        }
    }

    /// The masks of the lines, if this kind has them.
    #[inline(always)]
    pub(super) fn lines(&self) -> Option<&Lines> {
        match self {
            Self::Rows(lines, _) | Self::Lines(lines, _) => Some(lines),
            Self::Bitboard(_) | Self::Links(..) => None,
        }
    }

    /// Under gravity, the open cell of a column of the board.
    #[inline(always)]
    pub(super) fn landing_cell(&self, col: usize) -> Option<Cell> {
        match self {
            Self::Bitboard(bitboard) => bitboard.landing_cell(col),
            Self::Rows(..) => None,
            Self::Lines(_, open) | Self::Links(_, open) => open.landing_cell(col),
        }
    }

    /// Whether there is gravity, and a free cell under this free one.
    #[inline(always)]
    pub(super) fn floats(&self, cell: Cell) -> bool {
        match self {
            Self::Bitboard(bitboard) => !bitboard.is_open(cell),
            Self::Rows(..) => false,
            Self::Lines(_, open) | Self::Links(_, open) => open.floats(cell),
        }
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.open_count() == 0
    }

    #[inline(always)]
    pub(super) fn open_count(&self) -> usize {
        match self {
            Self::Bitboard(bitboard) => bitboard.open_count(),
            Self::Rows(_, counts) => counts.len(),
            Self::Lines(_, open) | Self::Links(_, open) => open.len(),
        }
    }

    /// The open cell at the rank that `choose` gives for their number, if there is one.
    #[inline(always)]
    pub(super) fn choose_open(
        &self,
        choose: impl FnOnce(usize) -> usize,
        rules: &Rules,
    ) -> Option<Cell> {
        let rank_among = |count| Some(choose(count)).filter(|&rank| rank < count);
        Some(match self {
            Self::Bitboard(bitboard) => bitboard.choose_open(rank_among)?,
            Self::Rows(lines, counts) => counts.nth(rank_among(counts.len())?, lines),
            Self::Lines(_, open) | Self::Links(_, open) => open.nth(rank_among(open.len())?, rules),
        })
    }

    /// The first `count` open cells, up to their number: in reading order, or under gravity from
    /// the left.
    #[inline]
    pub(super) fn open_cells(&self, count: usize, rules: &Rules) -> impl Iterator<Item = Cell> {
        // What is yet to come of the word or row before `next`.
        let (mut bits, mut next) = (0, 0);
        let cells = core::iter::repeat_with(move || {
            while bits == 0 {
                bits = match self {
                    Self::Bitboard(bitboard) => bitboard.actions(),
                    Self::Rows(lines, _) => lines.free_in_row(next).into(),
                    Self::Lines(_, open) | Self::Links(_, open) => open.actions(next),
                };
                next += 1;
            }
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            match self {
                Self::Bitboard(bitboard) => bitboard.cell_of_action(bit),
                Self::Rows(..) => Cell::new(next - 1, bit),
                Self::Lines(_, open) | Self::Links(_, open) => {
                    open.cell_of_action(64 * (next - 1) + bit, rules)
                }
            }
        });
        cells.take(count)
    }
}

/// The lowest of each `len` bits, a `stride` apart, of which one is `free` and all others `stones`.
#[inline(always)]
fn runs_missing_one(mut stones: u64, mut free: u64, stride: u32, len: usize) -> u64 {
    let (mut whole, mut missing_one) = (u64::MAX, 0);
    for _ in 0..len {
        missing_one = missing_one & stones | whole & free;
        whole &= stones;
        (stones, free) = (stones >> stride, free >> stride);
    }
    missing_one
}

impl Clone for Index {
    fn clone(&self) -> Self {
        match self {
            Self::Bitboard(bitboard) => Self::Bitboard(*bitboard),
            Self::Rows(lines, counts) => Self::Rows(lines.clone(), *counts),
            Self::Lines(lines, open) => Self::Lines(lines.clone(), open.clone()),
            Self::Links(links, open) => Self::Links(links.clone(), open.clone()),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Bitboard(own), Self::Bitboard(bitboard)) => *own = *bitboard,
            (Self::Rows(own, own_counts), Self::Rows(lines, counts)) => {
                *own_counts = *counts;
                own.clone_from(lines);
            }
            (Self::Lines(own, own_open), Self::Lines(lines, open)) => {
                own_open.clone_from(open);
                own.clone_from(lines);
            }
            (Self::Links(own, own_open), Self::Links(links, open)) => {
                own_open.clone_from(open);
                own.clone_from(links);
            }
            (own, _) => *own = source.clone(),
        }
    }
}
