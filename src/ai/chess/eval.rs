//! A tapered evaluation: each term has one weight for the middlegame and one for the endgame, and
//! the material that is left says how much each counts. `tools` fits them.

use cozy_chess::{Board, Piece};

use super::{
    endgame,
    terms::{TERMS, for_each_term},
};
use crate::ai::search::Value;

/// The phase with all pieces on the board. It is 0 with kings and pawns alone.
pub(super) const FULL_PHASE: i32 = 24;

/// The middlegame's and the endgame's weight of each term, as little-endian `i16`.
const BYTES: &[u8; 4 * TERMS] = include_bytes!("weights.bin");

/// Both weights of a term in one number, the endgame's above, so that one product serves both.
const PACKED: [i32; TERMS] = {
    let (mut packed, mut term) = ([0; TERMS], 0);
    while term < TERMS {
        packed[term] = ((weight(2 * term + 1) as i32) << 16) + weight(2 * term) as i32;
        term += 1;
    }
    packed
};

const fn weight(index: usize) -> i16 {
    i16::from_le_bytes([BYTES[2 * index], BYTES[2 * index + 1]])
}

/// What the position is worth to the side to move.
pub(super) fn evaluate(board: &Board) -> Value {
    let mut sum = 0;
    for_each_term(board, |term, count| sum += count * PACKED[term]);
    let middlegame = i32::from(sum as i16);
    let (ending, phase) = ((sum - middlegame) >> 16, phase(board));
    let value = (middlegame * phase + ending * (FULL_PHASE - phase)) / FULL_PHASE;
    endgame::adjust(board, value)
}

pub(super) fn phase(board: &Board) -> i32 {
    let count = |piece| board.pieces(piece).len() as i32;
    let minors = count(Piece::Knight) + count(Piece::Bishop);
    (minors + 2 * count(Piece::Rook) + 4 * count(Piece::Queen)).min(FULL_PHASE)
}
