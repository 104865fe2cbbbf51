//! Which moves have done well lately, to be tried sooner next time.

use super::moves::Stance;
use super::point::{Point, PointMap, Side};
use super::selectivity::{PLY, Standing};

/// No merit gets further from zero than this.
const LIMIT: i32 = 8192;
/// The merit that is worth one unit of priority.
const MERIT_PER_PRIORITY: i32 = 8;

/// The merit that a move gains or loses for each ply of depth.
const MERIT_PER_PLY: i32 = 150;

#[derive(Clone, Default)]
pub(super) struct History([PointMap<i16>; 2]);

impl History {
    /// What is added to the priority of a move.
    pub(super) fn bonus(&self, side: Side, point: Point) -> i32 {
        i32::from(self.0[side as usize][point]) / MERIT_PER_PRIORITY
    }

    /// Favours the move that cut a search off over those that were tried before it.
    pub(super) fn learn(
        &mut self,
        side: Side,
        standing: Standing,
        best: Point,
        failed: impl Iterator<Item = Point>,
    ) {
        if standing.stance == Stance::FacingFour {
            return;
        }
        let merits = &mut self.0[side as usize];
        let step = (standing.depth * MERIT_PER_PLY / PLY).clamp(0, LIMIT / 4);
        let mut nudge = |point, by: i32| {
            let old = i32::from(merits[point]);
            merits[point] = (old + by - old * step / LIMIT) as i16;
        };
        nudge(best, step);
        failed.for_each(|point| nudge(point, -step));
    }
}
