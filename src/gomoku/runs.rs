//! Counting runs of equal cells, and judging which of them are rows.

use alloc::vec::Vec;

use super::Gomoku;
use super::cell::Cell;
use super::direction::{Axis, Direction};
#[cfg(feature = "ai")]
use super::index::Lines;
use super::index::RunTest;
use super::rules::{Edges, Rules, Variant};
use crate::game::{Outcome, Player, Reason};

/// Equal cells along an axis, as far as they reach both ways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    first: Cell,
    axis: Axis,
    len: usize,
    pub(super) owner: Player,
}

impl Rules {
    /// How many cells of a grid after `cell` hold `value`, across any joined edge.
    #[inline(never)]
    pub(super) fn walk(self, cells: &[i32], cell: Cell, value: i32, direction: Direction) -> usize {
        let ray = self.ray(cell, direction);
        ray.take_while(|&it| cells[self.index_of(it)] == value)
            .count()
    }
}

impl Gomoku {
    /// How many equal cells lie in a row from `cell`.
    #[inline(always)]
    pub(super) fn count(&self, cell: Cell, direction: Direction) -> usize {
        let value = || self.cells[self.rules.index_of(cell)];
        self.index.count(cell, direction, value, &self.cells)
    }

    fn cell_of(&self, run: Run, offset: isize) -> Cell {
        self.rules.step(run.first, *run.axis.forward(), offset)
    }

    /// The run that a stone of `owner` on this cell is in, or would be.
    #[inline(always)]
    fn run_through(&self, cell: Cell, owner: Player, axis: Axis) -> Run {
        let value = i32::from(owner.number());
        let beside = |&direction: &Direction| match cell.step(direction, 1) {
            _ if self.rules.edges != Edges::Open => {
                self.rules.walk(&self.cells, cell, value, direction)
            }
            next if self.stone(next) == Some(owner) => self.count(next, direction),
            _ => 0,
        };
        let (behind, ahead) = (beside(axis.backward()), beside(axis.forward()));
        let first = self.rules.step(cell, *axis.backward(), behind as isize);
        // A closed line has been walked both ways round.
        let is_closed = self.rules.step(first, *axis.backward(), 1) == cell;
        Run {
            first,
            axis,
            len: behind + 1 + if is_closed { 0 } else { ahead },
            owner,
        }
    }

    /// Whether a stone of `owner` is in a run of the row length or more.
    #[inline(always)]
    pub(super) fn is_in_long_run(&self, cell: Cell, owner: Player) -> bool {
        let len = self.rules.row_length;
        let is_exact = len <= RunTest::MAX_LEN && self.rules.edges == Edges::Open;
        match self.index.is_in_run(cell, owner) {
            is_in_run if is_exact || !is_in_run => is_in_run,
            _ => self.has_run(cell, owner, |run| run.len >= len),
        }
    }

    /// Whether a stone of `owner` is part of a row under the rules in force.
    #[inline]
    pub(super) fn is_in_row(&self, cell: Cell, owner: Player) -> bool {
        // No row is shorter than the row length, and in freestyle nothing else counts.
        self.is_in_long_run(cell, owner)
            && (self.rules.variant == Variant::Freestyle
                || self.has_run(cell, owner, |run| self.is_row(run)))
    }

    #[inline(never)]
    fn has_run(&self, cell: Cell, owner: Player, test: impl Fn(Run) -> bool) -> bool {
        let mut axes = Axis::ALL.into_iter();
        axes.any(|axis| test(self.run_through(cell, owner, axis)))
    }

    /// Whether a stone of `owner` on this free cell would be part of a row, or capture enough.
    #[cfg(feature = "ai")]
    pub(crate) fn would_win(&self, cell: Cell, owner: Player) -> bool {
        self.has_run(cell, owner, |run| self.is_row(run)) || self.would_capture_enough(cell, owner)
    }

    /// The masks of the lines, unless the board is too small or too large to have them.
    #[cfg(feature = "ai")]
    #[inline]
    pub(crate) fn lines(&self) -> Option<&Lines> {
        self.index.lines()
    }

    /// The axes on which `owner` may have so many stones within four steps of a cell, its own included.
    #[cfg(feature = "ai")]
    #[inline]
    pub(crate) fn axes_with_stones(
        &self,
        cell: Cell,
        owner: Player,
        count: u32,
    ) -> impl Iterator<Item = Axis> + use<> {
        let window = 0x1FF << (Lines::MIDDLE - 4);
        let lanes =
            (self.index.lines()).map_or(u64::MAX, |it| it.around(cell, owner.number(), window));
        let stones = move |axis: Axis| ((lanes >> (16 * axis as u32)) as u16).count_ones();
        Axis::ALL
            .into_iter()
            .filter(move |&axis| stones(axis) >= count)
    }

    /// The one statement of what ends a game under each variant.
    #[inline(always)]
    fn is_row(&self, run: Run) -> bool {
        let exact = run.len == self.rules.row_length;
        let overline = run.len > self.rules.row_length;
        let is_opposing = |cell| self.stone(cell).is_some_and(|owner| owner != run.owner);
        let blocked = || {
            [-1, run.len as isize]
                .map(|it| self.cell_of(run, it))
                .into_iter()
                .all(is_opposing)
        };
        match self.rules.variant {
            Variant::Freestyle | Variant::Pente | Variant::Keryo => exact || overline,
            Variant::Standard | Variant::Omok => exact,
            Variant::Renju => exact || (overline && run.owner == Player::SECOND),
            Variant::Caro => exact && !blocked(),
            Variant::CaroOverline => overline || (exact && !blocked()),
        }
    }

    /// The outcome when `maker` has completed a row.
    #[inline]
    pub(super) fn outcome_of_row(&self, maker: Player) -> Outcome {
        if self.rules.misere {
            Outcome::Win(maker.next(2), Reason::MisereRow)
        } else {
            Outcome::Win(maker, Reason::Row)
        }
    }

    /// Every row on the board. Each run is counted from its first cell, and a closed line, which has
    /// none, from each that follows a joined edge.
    pub(super) fn rows_on_board(&self) -> impl Iterator<Item = Run> {
        let stones = self.rules.all_cells();
        let stones = stones.filter_map(|cell| Some((cell, self.stone(cell)?)));
        stones.flat_map(move |(cell, owner)| {
            Axis::ALL
                .into_iter()
                .filter(move |axis| self.stone(cell.step(*axis.backward(), 1)) != Some(owner))
                .map(move |axis| self.run_through(cell, owner, axis))
                .filter(|&run| self.is_row(run))
        })
    }

    /// Every cell of the rows that ended the game, once each and in reading order.
    ///
    /// There are none while the game runs, after a draw or after a win by captures. In misère they
    /// are the loser's.
    pub fn winning_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let mut cells = Vec::new();
        if let Some(Outcome::Win(winner, _)) = self.outcome {
            // A pop can give the loser a row too.
            let ended_it = |run: &Run| (run.owner == winner) != self.rules.misere;
            for run in self.rows_on_board().filter(ended_it) {
                cells.extend((0..run.len as isize).map(|offset| self.cell_of(run, offset)));
            }
        }
        crate::sort::by_key(&mut cells, |&cell| cell);
        cells.dedup();
        cells.into_iter()
    }
}
