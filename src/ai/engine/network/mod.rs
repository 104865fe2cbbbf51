//! A small network for the value of a position and the order of its moves (feature `network`).
//!
//! It computes on integers alone, so every platform gets the same results. `weights.md` says how
//! the weights were made.

mod accumulator;
mod head;
#[doc(hidden)]
pub mod layout;
pub(super) mod pattern;
#[cfg(test)]
mod tests;
mod vector;

use alloc::vec::Vec;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    evaluator::Evaluation,
    point::{Point, PointSet, Side},
    position::Position,
};
use accumulator::Accumulator;
use head::Head;
use layout::{Role, WEIGHTS};
use vector::{Vector, Weight};

#[repr(align(64))]
struct Aligned<T>(T);

static FILE: Aligned<[u8; WEIGHTS * size_of::<Weight>()]> = Aligned(*include_bytes!("weights.bin"));

/// The weights that the crate includes.
pub(super) fn weights() -> &'static [Weight] {
    FILE.0.as_chunks().0
}

/// The network, as it follows one search.
pub(super) struct Network<'a> {
    /// The widest vector instructions that the processor has.
    level: Level,
    /// For each side, without and with a three to answer.
    heads: Vec<Head<'a>>,
    accumulator: Accumulator<'a>,
}

impl<'a> Network<'a> {
    pub(super) fn new(weights: &'a [Weight], roles: [Role; 2], position: &Position) -> Self {
        let level = Level::try_detect().unwrap_or(Level::baseline());
        let tables = roles.map(|role| &weights[role.table()]);
        let heads = Side::BOTH.into_iter().flat_map(|side| {
            [false, true]
                .map(|is_pressed| Head::new(&weights[roles[side as usize].head(is_pressed)], side))
        });
        Self {
            level,
            heads: heads.collect(),
            accumulator: dispatch!(level, simd => Accumulator::new(simd, tables, position)),
        }
    }

    /// Must be told whenever the position goes back to an earlier ply.
    #[inline]
    pub(super) fn rewind(&mut self, ply: usize) {
        self.accumulator.rewind(ply);
    }

    pub(super) fn evaluate(&mut self, position: &Position) -> Evaluation {
        dispatch!(self.level, simd => {
            let mixed = self.mix(simd, position);
            self.head(position).evaluate(simd, mixed)
        })
    }

    /// Tells `take` the priority of a move on each of these free points.
    pub(super) fn priorities(
        &mut self,
        position: &Position,
        points: &PointSet,
        take: impl FnMut(Point, i32),
    ) {
        dispatch!(self.level, simd => self.priorities_with(simd, position, points, take));
    }

    #[inline(always)]
    fn priorities_with<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        points: &PointSet,
        mut take: impl FnMut(Point, i32),
    ) {
        let (mixed, head) = (self.mix(simd, position), self.head(position));
        let (policy, last_stones) = (
            head.policy(simd, mixed),
            Side::BOTH.map(|it| position.last_stone(it)),
        );
        for point in points.iter() {
            let nearness = |side: Side| {
                let class = last_stones[side as usize].map(|it| position.distance(point, it));
                class.map_or(0, |class| head.nearness(side, class))
            };
            let own = head::priority(simd, &policy, self.accumulator.features(simd, point));
            take(point, own + nearness(Side::Black) + nearness(Side::White));
        }
    }

    #[inline(always)]
    fn mix<S: Simd>(&mut self, simd: S, position: &Position) -> Vector {
        self.accumulator.update(simd, position);
        self.head(position).mix(simd, self.accumulator.sums())
    }

    #[inline(always)]
    fn head(&self, position: &Position) -> &Head<'a> {
        &self.heads[2 * position.mover() as usize + usize::from(position.faces_three())]
    }
}
