//! What the evaluation sees of a position, for fitting its weights.

use alloc::vec::Vec;

use super::{
    endgame,
    eval::sign_of_white,
    material::{FULL_PHASE, phase},
    terms::{activity, layout::TERMS, structure},
};
use crate::chess::Position;

/// The places of the weights that count, and how much each does. `None` in an ending that is not
/// judged by the weights alone.
pub fn terms(position: &Position) -> Option<Vec<(u16, f32)>> {
    let board = position.board();
    let middlegame = phase(board) as f32 / FULL_PHASE as f32;
    let mut counts = [0; TERMS];
    let passed = structure(board, |term, count| {
        counts[term] += sign_of_white(board) * count;
    });
    activity(board, passed, |term, count| counts[term] += count);
    let counts = (0..).zip(counts).filter(|&(_, count)| count != 0);
    let terms = counts.flat_map(|(term, count)| {
        let count = count as f32;
        [
            (2 * term, count * middlegame),
            (2 * term + 1, count * (1.0 - middlegame)),
        ]
    });
    let is_weighed = |value| endgame::adjust(board, value) == value;
    (is_weighed(100) && is_weighed(-100)).then(|| terms.collect())
}
