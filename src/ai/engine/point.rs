//! Points and sets of points on the engine's padded board.
//!
//! The board lies in a corner of a grid of 32 by 32 points whose edges wrap round. At least five
//! rows and five columns of wall remain, so looking five steps along a line needs no edge test.

use alloc::{boxed::Box, vec};
use core::ops::{BitAnd, BitOr, Index, IndexMut, Not, Sub};

use crate::{game::Player, gomoku::Cell};

/// The grid's height and width.
pub(super) const SPAN: usize = 32;
/// How many steps along a line a stone can matter: four for a five, and one for what ends it.
pub(super) const REACH: usize = 5;
/// The most rows or columns that leave room for the wall.
pub(super) const MAX_SIDE: usize = SPAN - REACH;

const POINTS: usize = SPAN * SPAN;
const WORDS: usize = POINTS / 64;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Black,
    White,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub(crate) fn of(player: Player) -> Self {
        match player {
            Player::FIRST => Self::Black,
            _ => Self::White,
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// A point of the grid, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point(u16);

impl Point {
    /// The step along each of the four directions: across, down, down right and down left.
    const STEPS: [isize; 4] = [1, SPAN as isize, SPAN as isize + 1, SPAN as isize - 1];

    /// The point with this number, wrapping round.
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self((index % POINTS) as u16)
    }

    #[inline]
    pub(crate) fn of(cell: Cell) -> Self {
        Self::new(cell.row * SPAN + cell.col)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..POINTS).map(Self::new)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % POINTS
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.index() / SPAN, self.index() % SPAN)
    }

    #[inline]
    pub(crate) fn step(self, direction: usize, steps: isize) -> Self {
        Self::new((self.index()).wrapping_add_signed(Self::STEPS[direction] * steps))
    }

    /// The direction in which another point lies within four steps, either way.
    pub(crate) fn direction_to(self, other: Self) -> Option<usize> {
        let (here, there) = (self.cell(), other.cell());
        let (rows, cols) = (here.row.abs_diff(there.row), here.col.abs_diff(there.col));
        match (rows, cols) {
            (0, 1..=4) => Some(0),
            (1..=4, 0) => Some(1),
            (1..=4, _) if rows == cols => {
                Some(3 - usize::from((here.row < there.row) == (here.col < there.col)))
            }
            _ => None,
        }
    }

    /// Where this point would lie if `origin` were point 0.
    #[inline]
    pub(super) fn seen_from(self, origin: Self) -> Self {
        Self::new(self.index().wrapping_sub(origin.index()))
    }
}

/// A value for each point.
#[derive(Clone)]
pub(crate) struct PointMap<T>([T; POINTS]);

impl<T: Copy + Default> Default for PointMap<T> {
    fn default() -> Self {
        Self([T::default(); POINTS])
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}

/// A bit for each point, two rows to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PointSet([u64; WORDS]);

impl PointSet {
    pub(crate) fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 != 0
    }

    pub(crate) fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    /// Adds or removes `point` if `condition` holds, without a branch.
    pub(crate) fn toggle_if(&mut self, point: Point, condition: bool) {
        self.0[point.index() / 64] ^= u64::from(condition) << (point.index() % 64);
    }

    /// The points at most two rows and two columns from one of these. Some may be wall.
    pub(crate) fn surroundings(&self) -> Self {
        let wide = self.0.map(|w| w | w << 1 | w << 2 | w >> 1 | w >> 2);
        Self(core::array::from_fn(|word| {
            let here = wide[word];
            let above = wide[(word + WORDS - 1) % WORDS];
            let below = wide[(word + 1) % WORDS];
            here | here.rotate_left(32) | above | above >> 32 | below | below << 32
        }))
    }

    /// The points that lie so many rows and columns, or columns and rows, from one of these. Some
    /// may be wall.
    #[cfg(feature = "network")]
    pub(super) fn around(&self, offsets: impl Iterator<Item = (isize, isize)>) -> Self {
        let mut rows = [0; 3 * SPAN];
        for (at, row) in rows.iter_mut().enumerate() {
            *row = (self.0[at / 2 % WORDS] >> (SPAN * (at % 2))) as u32;
        }
        let mut around = [0; SPAN];
        for (down, across) in offsets.flat_map(|(a, b)| [(a, b), (b, a)]) {
            let (above, below) = (&rows[SPAN - down as usize..], &rows[SPAN + down as usize..]);
            for (row, (above, below)) in around.iter_mut().zip(above.iter().zip(below)) {
                *row |= (above | below) << across | (above | below) >> across;
            }
        }
        Self(core::array::from_fn(|word| {
            u64::from(around[2 * word]) | u64::from(around[2 * word + 1]) << SPAN
        }))
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Point> {
        let (mut words, mut word, mut bits) = (self.used_words(), 0, 0);
        core::iter::from_fn(move || {
            if bits == 0 {
                word = pop_lowest(&mut words)?;
                bits = self.0[word % WORDS];
            }
            Some(Point::new(word * 64 + pop_lowest(&mut bits)?))
        })
    }

    /// The points that pass a test.
    #[inline]
    pub(crate) fn filter(&self, test: impl Fn(Point) -> bool) -> Self {
        let (mut words, mut passed) = (self.used_words(), Self::default());
        while let Some(word) = pop_lowest(&mut words) {
            let (mut bits, mut kept) = (self.0[word % WORDS], 0);
            while let Some(bit) = pop_lowest(&mut bits) {
                kept |= u64::from(test(Point::new(word * 64 + bit))) << bit;
            }
            passed.0[word % WORDS] = kept;
        }
        passed
    }

    /// A bit for each word that is not empty.
    #[inline]
    fn used_words(&self) -> u64 {
        (self.0.iter().rev()).fold(0, |used, &bits| used << 1 | u64::from(bits != 0))
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(core::array::from_fn(|i| operation(self.0[i], other.0[i])))
    }
}

/// Clears the lowest bit that is set, and gives its place.
#[inline]
fn pop_lowest(bits: &mut u64) -> Option<usize> {
    let place = (*bits != 0).then(|| bits.trailing_zeros() as usize)?;
    *bits &= *bits - 1;
    Some(place)
}

impl BitAnd for PointSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for PointSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl Sub for PointSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

/// An array that is made on the heap, where `Box::new` would pass it over the stack.
pub(super) fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    let array = vec![value; N].try_into();
    array.unwrap_or_else(|_| unreachable!("the vector has the array's length"))
}
