//! What the pieces are roughly worth, and how many are left.

use cozy_chess::{Board, Color, Piece};

/// By piece, in pawns.
pub(super) const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 100];
pub(super) const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// The phase with all pieces on the board. It is 0 with kings and pawns alone.
pub(super) const FULL_PHASE: i32 = 24;

/// The worth of a side's officers, in pawns.
pub(super) fn material(board: &Board, side: Color) -> i32 {
    let worth = |piece| WORTH[piece as usize] * board.colored_pieces(side, piece).len() as i32;
    OFFICERS.into_iter().map(worth).sum()
}

pub(super) fn phase(board: &Board) -> i32 {
    let count = |piece| board.pieces(piece).len() as i32;
    let minors = count(Piece::Knight) + count(Piece::Bishop);
    (minors + 2 * count(Piece::Rook) + 4 * count(Piece::Queen)).min(FULL_PHASE)
}
