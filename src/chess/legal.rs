//! Legal moves, translated to and from the move generator's.
//!
//! The generator has the king take its own rook to castle. That form goes no further than here.

use cozy_chess::{self as cozy, BitBoard, Board, Color, File, PieceMoves, PieceMovesIter};

use super::{Move, PieceKind, Square};

/// A group for each of sixteen pieces, and two more for captures en passant.
const MAX_GROUPS: usize = 18;

const NO_MOVES: PieceMoves = PieceMoves {
    piece: cozy::Piece::King,
    from: cozy::Square::A1,
    to: BitBoard::EMPTY,
};

/// The legal moves from a set of squares.
pub(super) struct LegalMoves {
    groups: [PieceMoves; MAX_GROUPS],
    len: usize,
    next_group: usize,
    current: PieceMovesIter,
}

impl LegalMoves {
    #[inline]
    pub(super) fn new(board: &Board, from: BitBoard) -> Self {
        let mut moves = Self {
            groups: [NO_MOVES; MAX_GROUPS],
            len: 0,
            next_group: 0,
            current: NO_MOVES.into_iter(),
        };
        board.generate_moves_for(from, |mut group| {
            if group.piece == cozy::Piece::King {
                group.to = king_targets(board, group.to);
            }
            moves.groups[moves.len] = group;
            moves.len += 1;
            false
        });
        moves
    }

    /// The squares that the moves go to, once each.
    pub(super) fn targets(&self) -> impl Iterator<Item = Square> + use<> {
        let groups = self.groups[..self.len].iter();
        let targets = groups.fold(BitBoard::EMPTY, |targets, group| targets | group.to);
        targets.into_iter().map(Square)
    }
}

impl Iterator for LegalMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        loop {
            if let Some(mv) = self.current.next() {
                return Some(Move {
                    from: Square(mv.from),
                    to: Square(mv.to),
                    promotion: mv.promotion.map(PieceKind::from_cozy),
                });
            }
            self.current = self.groups[..self.len].get(self.next_group)?.into_iter();
            self.next_group += 1;
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let waiting = self.groups[self.next_group..self.len].iter();
        let len = self.current.len() + waiting.map(PieceMoves::len).sum::<usize>();
        (len, Some(len))
    }
}

impl ExactSizeIterator for LegalMoves {}

/// The king's targets, with each rook among them replaced by the square that the king castles to.
#[inline]
fn king_targets(board: &Board, targets: BitBoard) -> BitBoard {
    let rooks = targets & board.colors(board.side_to_move());
    let short = (rooks & File::H.bitboard()).0 >> 1;
    let long = (rooks & File::A.bitboard()).0 << 2;
    (targets ^ rooks) | BitBoard(short | long)
}

/// The square of the rook, if `mv` has the shape of castling by the player to move.
#[inline]
pub(super) fn castling_rook(board: &Board, mv: Move) -> Option<cozy::Square> {
    use cozy::Square::{A1, A8, C1, C8, E1, E8, G1, G8, H1, H8};

    let colour = board.side_to_move();
    if !board
        .colored_pieces(colour, cozy::Piece::King)
        .has(mv.from.0)
    {
        return None;
    }
    match (colour, mv.from.0, mv.to.0) {
        (Color::White, E1, G1) => Some(H1),
        (Color::White, E1, C1) => Some(A1),
        (Color::Black, E8, G8) => Some(H8),
        (Color::Black, E8, C8) => Some(A8),
        _ => None,
    }
}

/// The generator's form of `mv`, which need not be legal.
#[inline]
pub(super) fn to_cozy(board: &Board, mv: Move) -> cozy::Move {
    cozy::Move {
        from: mv.from.0,
        to: castling_rook(board, mv).unwrap_or(mv.to.0),
        promotion: mv.promotion.map(PieceKind::to_cozy),
    }
}

#[inline]
pub(super) fn is_legal(board: &Board, mv: Move) -> bool {
    !board.colors(board.side_to_move()).has(mv.to.0) && board.is_legal(to_cozy(board, mv))
}
