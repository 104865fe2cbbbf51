//! The history heuristics: moves that have caused cut-offs lately are tried sooner, and estimates are
//! corrected by how far they have lately erred after the same last moves.

use super::point::{Point, PointMap, Side};
use super::position::Position;
use crate::ai::search::{PLY, Value, nudge};

/// No score gets further from zero than this.
const MAX_SCORE: i32 = 8192;
/// The most that one of the two last stones corrects, and the most of an error that counts.
const MAX_CORRECTION: Value = 96;
const MAX_ERROR: Value = 200;

#[derive(Clone, Default)]
pub(super) struct History {
    /// By the mover and the move.
    cut_offs: [PointMap<i16>; 2],
    /// By the mover, a side, and that side's last stone.
    errors: [[PointMap<i16>; 2]; 2],
}

impl History {
    /// What is added to the priority of a move, up to `most`.
    pub(super) fn priority(&self, side: Side, point: Point, most: i32) -> i32 {
        i32::from(self.cut_offs[side as usize][point]) * most / MAX_SCORE
    }

    /// Favours the move that cut a search off over those that were tried before it.
    pub(super) fn note_cut_off(
        &mut self,
        side: Side,
        bonus: i32,
        best: Point,
        failed: impl Iterator<Item = Point>,
    ) {
        let scores = &mut self.cut_offs[side as usize];
        let bonus = bonus.clamp(0, MAX_SCORE / 4);
        nudge(&mut scores[best], bonus, MAX_SCORE);
        failed.for_each(|point| nudge(&mut scores[point], -bonus, MAX_SCORE));
    }

    /// What is added to the position's estimate.
    pub(super) fn correction(&self, position: &Position) -> Value {
        let errors = &self.errors[position.mover() as usize];
        let scores = last_stones(position).map(|(side, stone)| i32::from(errors[side][stone]));
        scores.sum::<i32>() * MAX_CORRECTION / MAX_SCORE
    }

    /// Learns that a search of this depth found the position better than its estimate by `error`.
    pub(super) fn note_error(&mut self, position: &Position, depth: i32, error: Value) {
        let errors = &mut self.errors[position.mover() as usize];
        let bonus = 2 * error.clamp(-MAX_ERROR, MAX_ERROR) * depth.clamp(0, 8 * PLY) / PLY;
        last_stones(position)
            .for_each(|(side, stone)| nudge(&mut errors[side][stone], bonus, MAX_SCORE));
    }
}

fn last_stones(position: &Position) -> impl Iterator<Item = (usize, Point)> {
    let sides = Side::BOTH.into_iter();
    sides.filter_map(|side| Some((side as usize, position.last_stone(side)?)))
}
