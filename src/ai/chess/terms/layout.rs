//! Where each term, or its first case, stands among the weights.

use cozy_chess::{Board, Color, File, Piece, Square};

pub(super) const MATERIAL: usize = 0;
/// By piece and square, seen from its side and mirrored if its king is on the queenside.
const SQUARE: usize = MATERIAL + 5;
/// Tropism: by piece and distance from the enemy king.
pub(super) const TROPISM: usize = SQUARE + 6 * 64;
/// Mobility: by piece and the square root of twice its safe squares.
pub(super) const MOBILITY: usize = TROPISM + 4 * 8;
/// By piece, if it attacks a square near the enemy king.
pub(super) const KING_ATTACK: usize = MOBILITY + 4 * 8;
/// By the number of such pieces.
pub(super) const KING_ATTACKERS: usize = KING_ATTACK + 4;
/// By the number of attacked squares beside the king that it alone defends.
pub(super) const WEAK_SQUARES: usize = KING_ATTACKERS + 4;
/// By piece.
pub(super) const SAFE_CHECK: usize = WEAK_SQUARES + 4;
/// For each square from which a queen could check the king if no enemy were in the way.
pub(super) const KING_EXPOSURE: usize = SAFE_CHECK + 4;
/// Own pawns one and two ranks before the king, and enemy pawns two or three.
pub(super) const PAWN_SHIELD: usize = KING_EXPOSURE + 1;
/// By rank, with the next square free, attacked or blocked.
pub(super) const PASSED: usize = PAWN_SHIELD + 3;
/// By rank, with a neighbour beside it, and with one that protects it.
pub(super) const CONNECTED: usize = PASSED + 3 * 8;
/// For the own and the enemy king: the distance to a passed pawn, times its advance.
pub(super) const PASSED_KING: usize = CONNECTED + 2 * 8;
pub(super) const DOUBLED: usize = PASSED_KING + 2;
/// On a closed file, and on one without an enemy pawn.
pub(super) const ISOLATED: usize = DOUBLED + 1;
pub(super) const BISHOP_PAIR: usize = ISOLATED + 2;
/// For each own pawn on a bishop's colour.
pub(super) const BISHOP_PAWNS: usize = BISHOP_PAIR + 1;
/// A minor piece that is far up and protected by a pawn, and one right behind a pawn.
pub(super) const OUTPOST: usize = BISHOP_PAWNS + 1;
/// For a rook and for the king: a file without an own pawn, and one without any.
pub(super) const OPEN_FILE: usize = OUTPOST + 2;
/// For the side to move and the other: a dearer piece attacked by a pawn, a minor piece, a rook or
/// a pawn's next step; an undefended piece and an undefended pawn attacked.
pub(super) const THREAT: usize = OPEN_FILE + 4;
pub(super) const TEMPO: usize = THREAT + 2 * 6;
/// For each file at the king, by its distance from the edge and the rank of the nearest own pawn.
pub(super) const SHELTER: usize = TEMPO + 1;
/// Likewise by the nearest enemy pawn, and apart if that is blocked.
pub(super) const STORM: usize = SHELTER + 4 * 8;
/// By the sum of the attackers, the attacked and the weak squares and the safe checks.
pub(super) const KING_DANGER: usize = STORM + 5 * 8;
/// A passed pawn by rank, if no square of its way is attacked or taken.
pub(super) const FREE_PASSER: usize = KING_DANGER + 16;
/// One that a king without pieces cannot catch.
pub(super) const UNSTOPPABLE: usize = FREE_PASSER + 8;
/// By rank, a pawn on an open file with as many helpers as sentries.
pub(super) const CANDIDATE: usize = UNSTOPPABLE + 1;
/// On a closed file and on an open one.
pub(super) const BACKWARD: usize = CANDIDATE + 8;
/// By piece, for each own pawn above five.
pub(super) const IMBALANCE: usize = BACKWARD + 2;
/// By piece, the distance from the own king.
pub(super) const PROTECTOR: usize = IMBALANCE + 4;
/// By piece, the second of its kind.
pub(super) const PAIR: usize = PROTECTOR + 4;
/// For each pawn's worth of a lead, up to two: by the leader's pawns.
pub(super) const LEAD: usize = PAIR + 4;
/// Likewise with opposite bishops alone, and with more pieces.
pub(super) const OPPOSITE_BISHOPS: usize = LEAD + 9;
/// Likewise with pawns on one wing only.
pub(super) const ONE_WING: usize = OPPOSITE_BISHOPS + 2;
/// If a piece of the side to move is pinned to its king.
pub(super) const PINNED: usize = ONE_WING + 1;
/// For each square that both sides attack, but no enemy pawn.
pub(super) const RESTRICTED: usize = PINNED + 1;
/// For each safe square of the middle files that lies close behind an own pawn.
pub(super) const SPACE: usize = RESTRICTED + 1;
/// For the side to move and the other: a minor piece attacked by another, and a lesser piece
/// attacked by a rook.
pub(super) const MINOR_THREAT: usize = SPACE + 1;
pub(in crate::ai::chess) const TERMS: usize = MINOR_THREAT + 4;

/// The term for a piece on a square.
#[inline(always)]
pub(super) fn place(board: &Board, piece: Piece, square: Square, us: Color) -> usize {
    let mirror = 7 * usize::from(board.king(us).file() < File::E);
    SQUARE + 64 * piece as usize + (square.relative_to(us) as usize ^ mirror)
}
