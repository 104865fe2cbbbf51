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

use super::{
    point::{Point, PointSet, Side},
    position::Position,
};
use crate::ai::search::Value;
use accumulator::Accumulator;
use head::Head;
use layout::{Role, WEIGHTS};
use vector::Weight;

#[repr(align(64))]
struct Aligned<T>(T);

static FILE: Aligned<[u8; WEIGHTS * size_of::<Weight>()]> = Aligned(*include_bytes!("weights.bin"));

/// The weights that the crate includes.
pub(super) fn weights() -> &'static [Weight] {
    FILE.0.as_chunks().0
}

/// The network, as it follows one search.
pub(super) struct Network<'a> {
    weights: &'a [Weight],
    roles: [Role; 2],
    accumulator: Accumulator<'a>,
}

impl<'a> Network<'a> {
    pub(super) fn new(weights: &'a [Weight], roles: [Role; 2], position: &Position) -> Self {
        let tables = roles.map(|role| &weights[role.table()]);
        Self {
            weights,
            roles,
            accumulator: Accumulator::new(tables, position),
        }
    }

    /// Must be told whenever the position goes back to an earlier ply.
    #[inline]
    pub(super) fn rewind(&mut self, ply: usize) {
        self.accumulator.rewind(ply);
    }

    pub(super) fn estimate(&mut self, position: &Position) -> Value {
        self.head(position).value()
    }

    /// Tells `take` the priority of a move on each of these free points.
    pub(super) fn priorities(
        &mut self,
        position: &Position,
        points: &PointSet,
        mut take: impl FnMut(Point, i32),
    ) {
        let head = self.head(position);
        let (policy, last_stones) = (head.policy(), Side::BOTH.map(|it| position.last_stone(it)));
        for point in points.iter() {
            let nearness = |side: Side| {
                let class = last_stones[side as usize].map(|it| position.distance(point, it));
                class.map_or(0, |class| head.nearness(side, class))
            };
            let own = policy(self.accumulator.features(point));
            take(point, own + nearness(Side::Black) + nearness(Side::White));
        }
    }

    #[inline(always)]
    fn head(&mut self, position: &Position) -> Head<'a> {
        self.accumulator.update(position);
        let mover = position.mover();
        let head = self.roles[mover as usize].head(position.faces_three());
        Head::new(&self.weights[head], self.accumulator.sums(), mover)
    }
}
