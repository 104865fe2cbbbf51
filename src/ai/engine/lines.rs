//! The stones, stored once for each direction so that a line is read with one rotation.

use core::cell::RefCell;

use super::point::{Point, PointSet, REACH, SPAN, Side};
use crate::gomoku::renju::{self, RenjuBoard, Window};
use crate::gomoku::{Axis, Cell};

/// What stands on a point, in two bits.
pub(super) const FREE: u64 = 0;
pub(super) const WALL: u64 = 3;

pub(super) fn stone(side: Side) -> u64 {
    side as u64 + 1
}

/// Every row, column and diagonal of the grid as a ring of 32 two-bit points.
#[derive(Clone)]
pub(super) struct Lines([[u64; SPAN]; 4]);

impl Lines {
    /// Walls everywhere but on the points of `board`.
    pub(super) fn new(board: impl Iterator<Item = Point>) -> Self {
        let mut lines = Self([[u64::MAX; SPAN]; 4]);
        board.for_each(|point| lines.toggle(point, WALL));
        lines
    }

    /// Puts `content` on a free point, or takes it off again.
    pub(super) fn toggle(&mut self, point: Point, content: u64) {
        for direction in 0..4 {
            let (line, place) = locate(point, direction);
            self.0[direction][line] ^= content << (2 * place);
        }
    }

    #[inline]
    pub(super) fn through(&self, point: Point, direction: usize) -> Line {
        let (line, place) = locate(point, direction);
        Line(
            self.0[direction][line]
                .rotate_right(2 * place as u32)
                .rotate_left(Line::CENTRE),
        )
    }

    /// Whether `point` is a foul, and all points that the test reads. No other stone can change that.
    pub(super) fn foul_with_grounds(&self, point: Point) -> (bool, PointSet) {
        let watched = Watched {
            lines: self,
            seen: RefCell::default(),
        };
        let is_foul = renju::foul(&watched, point.cell()).is_some();
        (is_foul, watched.seen.into_inner())
    }
}

/// Lines that note which points are read.
struct Watched<'a> {
    lines: &'a Lines,
    seen: RefCell<PointSet>,
}

impl RenjuBoard for Watched<'_> {
    fn window(&self, cell: Cell, axis: Axis) -> Window {
        let (mut seen, reach) = (self.seen.borrow_mut(), Window::REACH as isize);
        (-reach..=reach).for_each(|steps| seen.insert(Point::of(cell).step(axis as usize, steps)));
        self.lines.window(cell, axis)
    }
}

impl RenjuBoard for Lines {
    fn window(&self, cell: Cell, axis: Axis) -> Window {
        let line = self.through(Point::of(cell), axis as usize);
        let bits = (line.0 >> (Line::CENTRE - 2 * Window::REACH)) as u32;
        // The axes are the four directions in order, but the last runs the other way.
        let gather = |bits: u32| match axis {
            Axis::Rising => even_bits(bits).reverse_bits() >> (31 - 2 * Window::REACH),
            _ => even_bits(bits) & ((2 << (2 * Window::REACH)) - 1),
        };
        Window {
            black: gather(bits & !(bits >> 1)),
            free: gather(!(bits | bits >> 1)),
        }
    }
}

/// The bits in places 0, 2, 4 and so on, moved together.
fn even_bits(bits: u32) -> u32 {
    let steps = [
        (1, 0x3333_3333),
        (2, 0x0F0F_0F0F),
        (4, 0x00FF_00FF),
        (8, 0xFFFF),
    ];
    (steps.iter()).fold(bits & 0x5555_5555, |bits, (shift, mask)| {
        (bits | bits >> shift) & mask
    })
}

/// Which line of a direction holds `point`, and where on it.
#[inline]
fn locate(point: Point, direction: usize) -> (usize, usize) {
    let cell = point.cell();
    match direction {
        0 => (cell.row, cell.col),
        1 => (cell.col, cell.row),
        2 => ((cell.col + SPAN - cell.row) % SPAN, cell.row),
        _ => ((cell.col + cell.row) % SPAN, cell.row),
    }
}

/// One line as seen from a point on it, the centre.
///
/// ```text
/// bits   10..20    20..22    22..32
///        behind    centre    ahead      five points on either side, and more beyond them
/// ```
#[derive(Clone, Copy)]
pub(crate) struct Line(u64);

impl Line {
    const CENTRE: u32 = 4 * REACH as u32;
    const ARM: u64 = (1 << (2 * REACH)) - 1;

    /// A line with the low byte's four points behind the centre, and the high byte's ahead.
    #[cfg(feature = "internals")]
    pub(super) fn around(points: u16) -> Self {
        let [behind, ahead] = points.to_le_bytes().map(u64::from);
        Self(behind << (Self::CENTRE - 8) | ahead << (Self::CENTRE + 2))
    }

    #[cfg(feature = "network")]
    #[inline]
    pub(super) fn centre(self) -> u64 {
        self.0 >> Self::CENTRE & WALL
    }

    /// The five points behind the centre, the nearest in the highest bits.
    #[inline]
    pub(super) fn behind(self) -> usize {
        (self.0 >> (2 * REACH) & Self::ARM) as usize
    }

    /// The five points ahead of the centre, the nearest in the lowest bits.
    #[inline]
    pub(super) fn ahead(self) -> usize {
        (self.0 >> (Self::CENTRE + 2) & Self::ARM) as usize
    }

    /// The same line seen from so many steps further on.
    pub(super) fn shifted(self, steps: isize) -> Self {
        Self(self.0.rotate_right((2 * steps) as u32))
    }

    /// The line with a stone on the free point so many steps from the centre.
    pub(super) fn with(self, steps: isize, side: Side) -> Self {
        Self(self.0 | stone(side) << Self::CENTRE.wrapping_add((2 * steps) as u32))
    }

    /// The steps from the centre to the other free points within `reach`.
    pub(crate) fn free_steps(self, reach: usize) -> impl Iterator<Item = isize> {
        let window = ((1 << (4 * reach + 2)) - 1) << (Self::CENTRE as usize - 2 * reach);
        let others = window & 0x5555_5555 & !(1 << Self::CENTRE);
        let mut free = !(self.0 | self.0 >> 1) & others;
        core::iter::from_fn(move || {
            let bit = (free != 0).then(|| free.trailing_zeros())?;
            free &= free - 1;
            Some((bit / 2) as isize - (Self::CENTRE / 2) as isize)
        })
    }
}
