//! The index of any board: for each axis, a bit for each cell that equals the one before it.
//!
//! That is half a byte a cell for any number of players. The lines of an axis follow each other in
//! one string of bits, and as the first cell of a line has no link, runs end at the edges.
//!
//! ```text
//! cells   1 1 2 0 0 0 | 0 2 2 2 0 1
//! links   0 1 0 0 1 1 | 0 0 1 1 0 0
//! ```
//!
//! Diagonals wrap round the board, so that each is as long as its shorter side.
//!
//! With joined edges every link stays set. So each run seems long, and is then walked on the grid,
//! and other games pay for no test of their edges.

use alloc::{boxed::Box, vec, vec::Vec};
use core::array;

use super::lanes::RunTest;
use crate::gomoku::cell::Cell;
use crate::gomoku::direction::{Axis, Direction, Linear};
use crate::gomoku::rules::{Edges, Rules};

/// Spare bits before and after the strings, so that a window can be read at any cell.
const MARGIN: usize = 32;

/// The links that a byte begins with, from its lowest bit and from its highest.
const LEADING_LINKS: &[[u8; 2]; 256] = &{
    let mut table = [[0; 2]; 256];
    let mut at = 0;
    while at < 256 {
        table[at] = [
            (at as u8).trailing_ones() as u8,
            (at as u8).leading_ones() as u8,
        ];
        at += 1;
    }
    table
};

pub(in crate::gomoku) struct Links {
    bytes: Vec<u8>,
    layout: Box<Layout>,
}

#[derive(Clone, Copy)]
struct Layout {
    rules: Rules,
    /// By the number of the direction.
    rays: [Ray; Direction::NUMBERS],
    /// Of the 16 links nearest to a cell, those that a run through it can have.
    within_reach: u32,
    /// For one link fewer than a run has stones.
    run_test: RunTest,
}

/// Where the links of a cell in one direction are.
#[derive(Clone, Copy)]
struct Ray {
    /// The cell's place in its axis's string, before wrapping.
    place: Linear,
    /// The length of a string.
    cells: u32,
    /// What to add to the place for the lowest bit of the eight nearest links.
    offset: u32,
    /// Whether the nearest is the highest of those.
    is_downwards: bool,
}

/// The way in which the bits of an axis rise. On a wide board the diagonals run down the rows.
fn upwards(rules: Rules, axis: Axis) -> Direction {
    match axis {
        Axis::Rising if rules.cols > rules.rows => *axis.backward(),
        _ => *axis.forward(),
    }
}

impl Ray {
    fn new(rules: Rules, direction: Direction) -> Self {
        let (axis, Rules { rows, cols, .. }) = (direction.axis(), rules);
        let place = |(row, col)| match (axis, cols > rows) {
            (Axis::Horizontal, _) => row * cols + col,
            (Axis::Vertical, _) => col * rows + row,
            (Axis::Falling, false) => (rows + row - col) * cols + col,
            (Axis::Falling, true) => (cols + col - row) * rows + row,
            (Axis::Rising, false) => (row + col) * cols + col,
            (Axis::Rising, true) => (row + col) * rows + row,
        };
        let is_downwards = direction != upwards(rules, axis);
        let first = MARGIN + axis as usize * rules.cell_count();
        Self {
            place: Linear::through([(0, 0), (1, 0), (0, 1)].map(place)),
            cells: rules.cell_count() as u32,
            offset: if is_downwards { first - 7 } else { first + 1 } as u32,
            is_downwards,
        }
    }

    #[inline(always)]
    fn place_of(&self, cell: Cell) -> u32 {
        let place = self.place.at(cell) as u32;
        place.min(place.wrapping_sub(self.cells))
    }
}

impl Layout {
    /// The bit that links a cell to the one before it.
    #[inline(always)]
    fn bit_of(&self, cell: Cell, axis: Axis) -> usize {
        let ray = &self.rays[axis.forward().number()];
        let place = match axis {
            Axis::Horizontal => self.rules.index_of(cell),
            Axis::Vertical => cell.col * self.rules.rows + cell.row,
            Axis::Falling | Axis::Rising => ray.place_of(cell) as usize,
        };
        MARGIN + axis as usize * ray.cells as usize + place
    }

    /// For each axis, the links that a cell with this value has to the one before it and, a bit
    /// higher, to the one after it.
    #[inline(always)]
    fn links_of(&self, cell: Cell, value: i32, cells: &[i32]) -> [u32; 4] {
        let Rules { rows, cols, .. } = self.rules;
        if cell.row == 0 || cell.col == 0 || cell.row + 1 == rows || cell.col + 1 == cols {
            return self.links_on_edge(cell, value, cells);
        }
        // The narrow type lets the compiler see that all neighbours are in the slice.
        let cols = usize::from(cols as u16);
        let around = &cells[self.rules.index_of(cell) - cols - 1..][..2 * cols + 3];
        let is_equal = |row: usize, col: usize| u32::from(around[row * cols + col] == value);
        let (north_east, south_west) = (is_equal(0, 2), is_equal(2, 0));
        [
            is_equal(1, 0) + 2 * is_equal(1, 2),
            is_equal(0, 1) + 2 * is_equal(2, 1),
            is_equal(0, 0) + 2 * is_equal(2, 2),
            // As in `upwards`.
            if cols > rows {
                north_east + 2 * south_west
            } else {
                south_west + 2 * north_east
            },
        ]
    }

    #[cold]
    fn links_on_edge(&self, cell: Cell, value: i32, cells: &[i32]) -> [u32; 4] {
        let rules = self.rules;
        Axis::each(|axis| {
            let is_equal = |steps| {
                let other = cell.step(upwards(rules, axis), steps);
                u32::from(rules.contains(other) && cells[rules.index_of(other)] == value)
            };
            is_equal(-1) + 2 * is_equal(1)
        })
    }

    /// Takes the 16 nearest links on each axis.
    #[inline(always)]
    fn finds_run(&self, links: [u32; 4]) -> bool {
        let lane = |axis: usize| u64::from(links[axis] & self.within_reach) << (16 * axis);
        let lanes = lane(0) | lane(1) | lane(2) | lane(3);
        self.rules.row_length == 1 || self.run_test.finds_run(lanes)
    }
}

impl Links {
    pub(super) fn new(rules: Rules) -> Self {
        let mut rays = [Ray::new(rules, *Axis::Horizontal.forward()); Direction::NUMBERS];
        for direction in Direction::ALL {
            rays[direction.number()] = Ray::new(rules, direction);
        }
        let len = rules.row_length.min(RunTest::MAX_LEN) - 1;
        let mut links = Self {
            bytes: vec![0; (4 * rules.cell_count() + 2 * MARGIN).div_ceil(8)],
            layout: Box::new(Layout {
                rules,
                rays,
                within_reach: ((1 << (2 * len)) - 1) << (8 - len),
                run_test: RunTest::new(len),
            }),
        };
        links.clear();
        links
    }

    pub(super) fn clear(&mut self) {
        let Rules { rows, cols, .. } = self.layout.rules;
        self.bytes.fill(u8::MAX);
        if self.is_joined() {
            return;
        }
        let mut unlink = |bit: usize| self.bytes[bit / 8] &= !(1 << (bit % 8));
        for axis in Axis::ALL {
            let Direction { down, right, .. } = upwards(self.layout.rules, axis);
            let edge = |step: i8, side| if step > 0 { 0 } else { side - 1 };
            for col in (0..cols).take_while(|_| down != 0) {
                unlink(self.layout.bit_of(Cell::new(edge(down, rows), col), axis));
            }
            for row in (0..rows).take_while(|_| right != 0) {
                unlink(self.layout.bit_of(Cell::new(row, edge(right, cols)), axis));
            }
        }
        unlink(MARGIN + 4 * rows * cols);
    }

    #[inline(always)]
    fn is_joined(&self) -> bool {
        self.layout.rules.edges != Edges::Open
    }

    /// At least 25 links, from this bit upwards.
    #[inline(always)]
    fn links_from(&self, bit: usize) -> u32 {
        let bytes = &self.bytes[bit / 8..bit / 8 + 4];
        u32::from_le_bytes(array::from_fn(|at| bytes[at])) >> (bit % 8)
    }

    #[inline(always)]
    pub(super) fn count(&self, cell: Cell, direction: Direction, cells: &[i32]) -> usize {
        let ray = &self.layout.rays[direction.number()];
        let bit = (ray.place_of(cell) + ray.offset) as usize;
        match self.leading_links(bit, ray) {
            8 => self.count_long_run(cell, direction, cells),
            links => links + 1,
        }
    }

    /// How many of the eight links from this bit follow each other from the ray's end of them.
    #[inline(always)]
    fn leading_links(&self, bit: usize, ray: &Ray) -> usize {
        LEADING_LINKS[usize::from(self.links_from(bit) as u8)][usize::from(ray.is_downwards)].into()
    }

    #[cold]
    #[inline(never)]
    fn count_long_run(&self, cell: Cell, direction: Direction, cells: &[i32]) -> usize {
        let (rules, ray) = (self.layout.rules, &self.layout.rays[direction.number()]);
        if self.is_joined() {
            return 1 + rules.walk(cells, cell, cells[rules.index_of(cell)], direction);
        }
        let mut bit = (ray.place_of(cell) + ray.offset) as usize;
        let mut count = 1;
        loop {
            match self.leading_links(bit, ray) {
                8 => count += 8,
                links => return count + links,
            }
            bit = if ray.is_downwards { bit - 8 } else { bit + 8 };
        }
    }

    #[inline(never)]
    pub(super) fn is_in_run(&self, cell: Cell) -> bool {
        let nearest = |axis| self.links_from(self.layout.bit_of(cell, axis) - 7);
        self.layout.finds_run(Axis::each(nearest))
    }

    /// Links a cell with a new value to its equal neighbours, and says whether it is in a run.
    #[inline(never)]
    pub(in crate::gomoku) fn set(&mut self, cell: Cell, value: i32, cells: &[i32]) -> bool {
        if self.is_joined() {
            return true;
        }
        let (layout, bytes) = (&*self.layout, &mut self.bytes[..]);
        let own = layout.links_of(cell, value, cells);
        layout.finds_run(Axis::each(
            #[inline(always)]
            |axis| {
                let first = layout.bit_of(cell, axis) - 7;
                let (bytes, shift) = (&mut bytes[first / 8..first / 8 + 4], first % 8);
                let old = u32::from_le_bytes(array::from_fn(|at| bytes[at]));
                let change = (old >> shift ^ own[axis as usize] << 7) & 3 << 7;
                bytes.copy_from_slice(&(old ^ change << shift).to_le_bytes());
                old >> shift ^ change
            },
        ))
    }
}

impl Clone for Links {
    fn clone(&self) -> Self {
        Self {
            bytes: self.bytes.clone(),
            layout: self.layout.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.bytes.clone_from(&source.bytes);
        *self.layout = *source.layout;
    }
}
