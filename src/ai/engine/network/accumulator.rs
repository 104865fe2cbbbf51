//! Every free point's features and their sums, brought up to date only when a node asks.

use alloc::{vec, vec::Vec};

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::{
    layout::{CHANNELS, WEIGHT_ONE},
    pattern::{PATTERNS, SIGHT, patterns},
    vector::{Features, Vector, Weight},
};
use crate::ai::engine::{
    point::{Point, PointMap},
    position::Position,
};

/// The most points whose patterns one stone changes.
const AFFECTED: usize = 8 * SIGHT;

type Table = [[Weight; CHANNELS]; PATTERNS];
/// Those of all free points' features.
pub(super) type Sums = [[[i32; CHANNELS / 2]; 2]; 2];

/// What a point has shown since an update.
#[derive(Clone, Copy)]
struct Version {
    point: Point,
    /// The place of the version that this one replaced.
    replaced: u16,
    /// In each direction, for each side.
    patterns: [[u16; 2]; 4],
}

/// The state after so many moves of the search.
#[derive(Clone, Copy)]
struct Update {
    ply: usize,
    /// How many versions are in use.
    len: usize,
    sums: Sums,
}

pub(super) struct Accumulator<'a> {
    /// Black's and White's.
    tables: [&'a Table; 2],
    /// An update adds versions and overwrites none, so taking it back copies no features.
    versions: Vec<Version>,
    /// Those of each version.
    features: Vec<Features>,
    /// The place of each free point's latest version.
    places: PointMap<u16>,
    latest: Update,
    earlier: Vec<Update>,
}

impl<'a> Accumulator<'a> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, tables: [&'a [Weight]; 2], position: &Position) -> Self {
        let table = |weights: &'a [Weight]| weights.as_chunks().0.try_into();
        let version = |point| Version {
            point,
            replaced: 0,
            patterns: [0, 1, 2, 3].map(|direction| patterns(position.line(point, direction))),
        };
        let versions: Vec<_> = position.free().iter().map(version).collect();
        let mut accumulator = Self {
            tables: tables.map(|it| table(it).expect("a table has a row for each pattern")),
            features: vec![Features::default(); versions.len()],
            places: PointMap::default(),
            latest: Update {
                ply: position.ply(),
                len: versions.len(),
                sums: Sums::default(),
            },
            earlier: Vec::new(),
            versions,
        };
        // Points with no stone in sight add nothing, or the size of the board would sway the sums.
        let in_sight = position.stones().stars(SIGHT);
        for (place, version) in accumulator.versions.iter().enumerate() {
            accumulator.places[version.point] = place as u16;
            if in_sight.contains(version.point) {
                for (side, table) in accumulator.tables.into_iter().enumerate() {
                    let features = version.features_of(simd, side, table);
                    accumulator.features[place][side] = features.into();
                    accumulator.latest.add(side, features);
                }
            }
        }
        accumulator
    }

    #[inline(always)]
    pub(super) fn sums(&self) -> &Sums {
        &self.latest.sums
    }

    #[inline(always)]
    pub(super) fn features(&self, point: Point) -> &Features {
        &self.features[usize::from(self.places[point])]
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
        let (start, mut len) = (self.latest.len, self.latest.len);
        if self.versions.len() < start + AFFECTED {
            self.versions.resize(start + AFFECTED, self.versions[0]);
            self.features.resize(start + AFFECTED, Features::default());
        }
        let versions = &mut self.versions[..];
        for direction in 0..4 {
            let line = position.line(stone, direction);
            for steps in line.free_steps(SIGHT) {
                let point = stone.step(direction, steps);
                let replaced = core::mem::replace(&mut self.places[point], len as u16);
                versions[len] = Version {
                    replaced,
                    ..versions[usize::from(replaced)]
                };
                versions[len].patterns[direction] = patterns(line.shifted(steps));
                len += 1;
            }
        }
        // What one stone changes adds up within 16 bits.
        let covered = self.features(stone);
        let mut change = [-covered[0].load(simd), -covered[1].load(simd)];
        let (old, new) = self.features.split_at_mut(start);
        for (version, new) in self.versions[start..len].iter().zip(new) {
            let old = &old[usize::from(version.replaced)];
            for side in 0..2 {
                let fresh = version.features_of(simd, side, self.tables[side]);
                change[side] += fresh - old[side].load(simd);
                new[side] = fresh.into();
            }
        }
        self.latest.add(0, change[0]);
        self.latest.add(1, change[1]);
        self.latest.len = len;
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

impl Update {
    #[inline(always)]
    fn add<S: Simd>(&mut self, side: usize, change: i16x32<S>) {
        let ((low, high), sums) = (change.widen(), &mut self.sums[side]);
        sums[0] = (low + i32x16::simd_from(low.simd, sums[0])).into();
        sums[1] = (high + i32x16::simd_from(low.simd, sums[1])).into();
    }
}

impl Version {
    /// The clipped square of the sum of one side's four rows.
    #[inline(always)]
    fn features_of<S: Simd>(&self, simd: S, side: usize, table: &Table) -> i16x32<S> {
        let mut sum = i16x32::splat(simd, 0);
        for patterns in self.patterns {
            sum += Vector::of_weights(&table[usize::from(patterns[side])]).load(simd);
        }
        let mut features = Vector::from(sum.max(0).min(WEIGHT_ONE as i16));
        // This compiles to one instruction, which the vectors' methods do not offer.
        for lane in &mut features.0 {
            *lane = (i32::from(*lane).wrapping_mul((*lane).into()) >> 16) as i16;
        }
        features.load(simd)
    }
}
