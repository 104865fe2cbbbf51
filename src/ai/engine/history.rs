//! The history heuristic: moves that have caused cut-offs lately are tried sooner.

use super::point::{Point, PointMap, Side};
use crate::ai::search::PLY;

/// No score gets further from zero than this.
const MAX_SCORE: i32 = 8192;
/// The score that a move gains or loses for each ply of depth.
const BONUS_PER_PLY: i32 = 150;

#[derive(Clone, Default)]
pub(super) struct History([PointMap<i16>; 2]);

impl History {
    /// What is added to the priority of a move, up to `most`.
    pub(super) fn priority(&self, side: Side, point: Point, most: i32) -> i32 {
        i32::from(self.0[side as usize][point]) * most / MAX_SCORE
    }

    /// Favours the move that cut a search off over those that were tried before it.
    pub(super) fn update(
        &mut self,
        side: Side,
        depth: i32,
        best: Point,
        failed: impl Iterator<Item = Point>,
    ) {
        let scores = &mut self.0[side as usize];
        let bonus = (depth * BONUS_PER_PLY / PLY).clamp(0, MAX_SCORE / 4);
        let mut add = |point, change: i32| {
            let old = i32::from(scores[point]);
            scores[point] = (old + change - old * bonus / MAX_SCORE) as i16;
        };
        add(best, bonus);
        failed.for_each(|point| add(point, -bonus));
    }
}
