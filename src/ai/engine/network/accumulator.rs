//! Every free point's features and their sums, brought up to date only when a node asks.

use alloc::{vec, vec::Vec};

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::{
    layout::{CHANNELS, ROWS, WEIGHT_ONE, ring_row},
    pattern::{RINGS, SIGHT, in_sight, patterns, ring},
    vector::{Vector, Weight},
};
use crate::ai::engine::{
    point::{Point, PointMap, Side},
    position::Position,
};

/// The most points that see one stone.
const AFFECTED: usize = 8 * (SIGHT + RINGS.len());

/// Those of all free points' features.
pub(super) type Sums = [[[i32; CHANNELS / 2]; 2]; 2];
/// Black's and White's.
pub(super) type Both<S> = [i16x32<S>; 2];

/// What a point has shown since an update.
#[derive(Clone, Copy)]
struct Version {
    /// In each direction, for each side.
    patterns: [[u16; 2]; 4],
    point: Point,
    /// The place of the version that this one replaced.
    replaced: u16,
    /// Where its rows' sum is clipped. That is 0 while it sees no stone, or the size of the board
    /// would sway the sums.
    ceiling: i16,
}

/// The state after so many moves of the search.
#[derive(Clone, Copy)]
struct Update {
    ply: usize,
    /// How many versions are in use.
    len: usize,
    sums: Sums,
}

/// Black's table and White's.
#[derive(Clone, Copy)]
struct Tables<'a>([&'a [[Weight; CHANNELS]; ROWS]; 2]);

pub(super) struct Accumulator<'a> {
    tables: Tables<'a>,
    /// An update adds versions and overwrites none, so taking it back copies no vectors.
    versions: Vec<Version>,
    /// The sums of each version's rows.
    inputs: Vec<[Vector; 2]>,
    /// The place of each free point's latest version.
    places: PointMap<u16>,
    latest: Update,
    earlier: Vec<Update>,
}

impl<'a> Accumulator<'a> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, tables: [&'a [Weight]; 2], position: &Position) -> Self {
        let table = |weights: &'a [Weight]| weights.as_chunks().0.try_into();
        let tables = Tables(tables.map(|it| table(it).expect("a table has all its rows")));
        let in_sight = in_sight(&position.stones());
        let version = |point| Version {
            patterns: [0, 1, 2, 3].map(|direction| patterns(position.line(point, direction))),
            point,
            replaced: 0,
            ceiling: WEIGHT_ONE as i16 * i16::from(in_sight.contains(point)),
        };
        let versions: Vec<_> = position.free().iter().map(version).collect();
        let mut inputs = vec![[Vector::default(); 2]; versions.len()];
        let mut places = PointMap::default();
        for (place, version) in versions.iter().enumerate() {
            places[version.point] = place as u16;
            for patterns in version.patterns {
                add(simd, &mut inputs[place], tables.rows(simd, patterns));
            }
        }
        for stone in position.stones().iter() {
            for (number, offset) in RINGS.into_iter().enumerate() {
                let rows = tables.ring_rows(simd, number, position.owner(stone));
                for point in ring(stone, offset) {
                    if position.free().contains(point) {
                        add(simd, &mut inputs[usize::from(places[point])], rows);
                    }
                }
            }
        }
        let mut latest = Update {
            ply: position.ply(),
            len: versions.len(),
            sums: Sums::default(),
        };
        for (version, inputs) in versions.iter().zip(&inputs) {
            latest.add(features(load(simd, inputs), version.ceiling));
        }
        Self {
            tables,
            versions,
            inputs,
            places,
            latest,
            earlier: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn sums(&self) -> &Sums {
        &self.latest.sums
    }

    #[inline(always)]
    pub(super) fn features<S: Simd>(&self, simd: S, point: Point) -> Both<S> {
        let place = usize::from(self.places[point]);
        features(
            load(simd, &self.inputs[place]),
            self.versions[place].ceiling,
        )
    }

    /// Takes in the moves since the latest update.
    #[inline(always)]
    pub(super) fn update<S: Simd>(&mut self, simd: S, position: &Position) {
        if self.latest.ply < position.ply() {
            self.earlier.push(self.latest);
        }
        while self.latest.ply < position.ply() {
            self.place(simd, position, position.stone_at(self.latest.ply));
            self.latest.ply += 1;
        }
    }

    /// Most of the network's time is spent here.
    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, position: &Position, stone: Point) {
        if self.versions.len() < self.latest.len + AFFECTED {
            (self.versions).resize(self.latest.len + AFFECTED, self.versions[0]);
            (self.inputs).resize(self.latest.len + AFFECTED, Default::default());
        }
        let [black, white] = self.features(simd, stone);
        let mut edit = Edit {
            versions: &mut self.versions,
            inputs: &mut self.inputs,
            places: &mut self.places,
            len: self.latest.len,
            change: [-black, -white],
        };
        for direction in 0..4 {
            let line = position.line(stone, direction);
            for steps in line.free_steps(SIGHT) {
                let (point, fresh) = (stone.step(direction, steps), patterns(line.shifted(steps)));
                let old = edit.versions[usize::from(edit.places[point])].patterns[direction];
                let (old, new) = (self.tables.rows(simd, old), self.tables.rows(simd, fresh));
                edit.add(point, [new[0] - old[0], new[1] - old[1]]).patterns[direction] = fresh;
            }
        }
        for (number, offset) in RINGS.into_iter().enumerate() {
            let rows = self.tables.ring_rows(simd, number, position.owner(stone));
            // Listing the free points first spares a branch that cannot be predicted.
            let (mut free, mut count) = ([stone; 8], 0);
            for point in ring(stone, offset) {
                free[count % 8] = point;
                count += usize::from(position.free().contains(point));
            }
            for &point in &free[..count] {
                edit.add(point, rows);
            }
        }
        self.latest.len = edit.len;
        self.latest.add(edit.change);
    }

    /// Forgets the updates for moves that have been taken back.
    #[inline]
    pub(super) fn rewind(&mut self, ply: usize) {
        while self.latest.ply > ply
            && let Some(earlier) = self.earlier.pop()
        {
            for version in self.versions[earlier.len..self.latest.len].iter().rev() {
                self.places[version.point] = version.replaced;
            }
            self.latest = earlier;
        }
    }
}

/// The versions while one stone is taken in.
struct Edit<'a, S: Simd> {
    versions: &'a mut [Version],
    inputs: &'a mut [[Vector; 2]],
    places: &'a mut PointMap<u16>,
    len: usize,
    /// What the stone does to the sums, which fits 16 bits.
    change: Both<S>,
}

impl<S: Simd> Edit<'_, S> {
    /// Gives a point a new version, with these rows added.
    #[inline(always)]
    fn add(&mut self, point: Point, rows: Both<S>) -> &mut Version {
        let replaced = core::mem::replace(&mut self.places[point], self.len as u16);
        let version = self.versions[usize::from(replaced)];
        let old = load(rows[0].simd, &self.inputs[usize::from(replaced)]);
        let (new, ceiling) = ([old[0] + rows[0], old[1] + rows[1]], WEIGHT_ONE as i16);
        let (before, after) = (features(old, version.ceiling), features(new, ceiling));
        self.change[0] += after[0] - before[0];
        self.change[1] += after[1] - before[1];
        self.inputs[self.len] = [new[0].into(), new[1].into()];
        let added = &mut self.versions[self.len];
        *added = Version {
            replaced,
            ceiling,
            ..version
        };
        self.len += 1;
        added
    }
}

impl Update {
    #[inline(always)]
    fn add<S: Simd>(&mut self, change: Both<S>) {
        for (sums, change) in self.sums.iter_mut().zip(change) {
            let (low, high) = change.widen();
            sums[0] = (low + i32x16::simd_from(low.simd, sums[0])).into();
            sums[1] = (high + i32x16::simd_from(low.simd, sums[1])).into();
        }
    }
}

impl Tables<'_> {
    #[inline(always)]
    fn rows<S: Simd>(self, simd: S, [black, white]: [u16; 2]) -> Both<S> {
        [
            Vector::of_weights(&self.0[0][usize::from(black)]).load(simd),
            Vector::of_weights(&self.0[1][usize::from(white)]).load(simd),
        ]
    }

    #[inline(always)]
    fn ring_rows<S: Simd>(self, simd: S, ring: usize, owner: Side) -> Both<S> {
        let row = |side| ring_row(ring, side == owner) as u16;
        self.rows(simd, [row(Side::Black), row(Side::White)])
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, vectors: &[Vector; 2]) -> Both<S> {
    [vectors[0].load(simd), vectors[1].load(simd)]
}

#[inline(always)]
fn add<S: Simd>(simd: S, vectors: &mut [Vector; 2], rows: Both<S>) {
    let [black, white] = load(simd, vectors);
    *vectors = [(black + rows[0]).into(), (white + rows[1]).into()];
}

#[inline(always)]
fn features<S: Simd>([black, white]: Both<S>, ceiling: i16) -> Both<S> {
    [
        clipped_square(black, ceiling),
        clipped_square(white, ceiling),
    ]
}

#[inline(always)]
fn clipped_square<S: Simd>(input: i16x32<S>, ceiling: i16) -> i16x32<S> {
    let clipped = input.max(0).min(ceiling);
    let mut features = Vector::from(clipped + clipped);
    // This compiles to one instruction, which the vectors' methods do not offer.
    for lane in &mut features.0 {
        *lane = (i32::from(*lane).wrapping_mul((*lane).into()) >> 16) as i16;
    }
    features.load(input.simd)
}
