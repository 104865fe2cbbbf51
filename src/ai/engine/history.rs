//! Which moves have done well lately, to be tried sooner next time.

use super::moves::Stance;
use super::point::{Point, PointMap, Side};
use super::position::Position;
use super::selectivity::{PLY, Standing};

/// No merit gets further from zero than this.
const LIMIT: i32 = 8192;

// Tunable
const HISTORY_BONUS: i32 = 150;
const HISTORY_DIVISOR: i32 = 8;
const REPLY_BONUS: i32 = 0;

#[derive(Clone, Default)]
pub(super) struct History {
    merits: [PointMap<i16>; 2],
    /// The last reply to each move that refuted it.
    replies: [PointMap<Option<Point>>; 2],
}

impl History {
    /// What is added to the priority of each of the mover's moves.
    pub(super) fn bonuses(&self, position: &Position) -> impl Fn(Point) -> i32 {
        let us = position.mover();
        let merits = &self.merits[us as usize];
        let reply = position
            .last_stone(!us)
            .and_then(|stone| self.replies[us as usize][stone]);
        let (divisor, bonus) = (4096 / HISTORY_DIVISOR, REPLY_BONUS);
        move |point| {
            (i32::from(merits[point]) * divisor >> 12) + i32::from(reply == Some(point)) * bonus
        }
    }

    /// Favours the move that cut a search off over those that were tried before it.
    pub(super) fn learn(
        &mut self,
        position: &Position,
        standing: Standing,
        best: Point,
        failed: impl Iterator<Item = Point>,
    ) {
        if standing.stance == Stance::FacingFour {
            return;
        }
        let us: Side = position.mover();
        if let Some(stone) = position.last_stone(!us) {
            self.replies[us as usize][stone] = Some(best);
        }
        let merits = &mut self.merits[us as usize];
        let bonus = (standing.depth * HISTORY_BONUS / PLY).clamp(0, LIMIT / 4);
        let mut nudge = |point, by: i32| {
            let old = i32::from(merits[point]);
            merits[point] = (old + by - old * bonus / LIMIT) as i16;
        };
        nudge(best, bonus);
        failed.for_each(|point| nudge(point, -bonus));
    }
}
