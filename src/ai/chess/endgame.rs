//! What the evaluation's weights cannot learn: how to mate a bare king, and that some leads are
//! too small to win without a pawn.

use cozy_chess::{BitBoard, Board, Color, Piece};

use super::{geometry::offset, material::material};
use crate::ai::search::Value;

/// The least lead that mates without a pawn, in pawns: more than a minor piece.
const WINNING_LEAD: i32 = 4;
/// The value of a mate that is only a matter of time, before the terms that bring it about.
const WON: Value = 2000;

/// The evaluation for the side to move, given the weights' `value`.
#[inline]
pub(super) fn adjust(board: &Board, value: Value) -> Value {
    let (us, them) = (board.side_to_move(), !board.side_to_move());
    let (leader, sign) = if value > 0 { (us, 1) } else { (them, -1) };
    let is_bare = board.colors(!leader).len() == 1;
    let has_pawn = !board.colored_pieces(leader, Piece::Pawn).is_empty();
    if has_pawn && !is_bare {
        return value;
    }
    let lead = material(board, leader) - material(board, !leader);
    let has_only_knights = board.colors(leader).len() - 1 == board.pieces(Piece::Knight).len();
    match lead >= WINNING_LEAD && !(is_bare && has_only_knights) {
        true if is_bare => sign * (WON + 100 * lead + mating_net(board, leader) + value.abs() / 8),
        false if !has_pawn => value / 16,
        _ => value,
    }
}

/// Rewards driving the bare king to a corner in which it can be mated, and following it there.
fn mating_net(board: &Board, leader: Color) -> Value {
    let (king, bare) = (board.king(leader), board.king(!leader));
    let steps = |a, b| {
        let (files, ranks) = offset(a, b);
        files + ranks
    };
    // Without a major piece, mate is given on the colour of a bishop.
    let has_major = !(board.pieces(Piece::Rook) | board.pieces(Piece::Queen)).is_empty();
    let colours = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES].into_iter();
    let colours = colours.filter(|&it| has_major || !board.pieces(Piece::Bishop).is_disjoint(it));
    let corners = colours.flat_map(|colour| colour & BitBoard::CORNERS);
    let to_corner = corners.map(|corner| steps(bare, corner)).min();
    -60 * to_corner.unwrap_or(0) - 20 * steps(king, bare)
}
