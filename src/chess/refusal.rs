//! Why a move is illegal. This runs only after the move generator has said that it is.

use cozy_chess::{self as cozy, BitBoard, Rank};

use super::{Move, PieceKind, Position, Square, legal};

/// Why a chess move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The move starts on this empty square.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The piece on this square is not that of the player to move.
    #[error("the piece on {0} is the opponent's")]
    NotYours(Square),
    /// The piece does not move that way, or another piece is in its way.
    #[error("the {} on {} cannot reach {}", .0, .1.from, .1.to)]
    CannotReach(PieceKind, Move),
    /// The mover's king would be in check afterwards.
    #[error("{0} leaves the king in check")]
    LeavesKingInCheck(Move),
    /// A pawn reaches the last rank, and the move does not say what it becomes.
    #[error("{0} needs a piece to promote to")]
    PromotionMissing(Move),
    /// The move names a promotion to a pawn or a king, or is no pawn's move to the last rank.
    #[error(
        "{0} is no valid promotion: a pawn on the last rank becomes a queen, rook, bishop or knight"
    )]
    InvalidPromotion(Move),
    /// The king or that rook has moved.
    #[error("the right to castle on that side is lost")]
    NoCastlingRight,
    /// The king is in check, or would cross an attacked square.
    #[error("the king cannot castle out of check or through it")]
    CastlingThroughCheck,
}

impl Position {
    /// Why `mv`, which is illegal, is so.
    #[cold]
    pub(super) fn refusal(&self, mv: Move) -> MoveError {
        let Some(piece) = self.piece_at(mv.from) else {
            return MoveError::NoPiece(mv.from);
        };
        if piece.player != self.to_move() {
            return MoveError::NotYours(mv.from);
        }
        if self
            .legal_moves_from(mv.from)
            .any(|legal| legal.to == mv.to)
        {
            return match mv.promotion {
                Some(_) => MoveError::InvalidPromotion(mv),
                None => MoveError::PromotionMissing(mv),
            };
        }
        match legal::castling_rook(&self.board, mv) {
            Some(rook) => self.castling_refusal(mv, rook),
            None if self.reach(piece.kind, mv.from).has(mv.to.0) => {
                MoveError::LeavesKingInCheck(mv)
            }
            None => MoveError::CannotReach(piece.kind, mv),
        }
    }

    fn castling_refusal(&self, mv: Move, rook: cozy::Square) -> MoveError {
        let rights = self.board.castle_rights(self.board.side_to_move());
        if ![rights.short, rights.long].contains(&Some(rook.file())) {
            return MoveError::NoCastlingRight;
        }
        if !cozy::get_between_rays(mv.from.0, rook).is_disjoint(self.board.occupied()) {
            return MoveError::CannotReach(PieceKind::King, mv);
        }
        let mut crossed = cozy::get_between_rays(mv.from.0, mv.to.0).into_iter();
        let path_is_safe = crossed.all(|square| self.is_legal(Move::new(mv.from, Square(square))));
        if self.is_check() || !path_is_safe {
            MoveError::CastlingThroughCheck
        } else {
            MoveError::LeavesKingInCheck(mv)
        }
    }

    /// Where a piece of the player to move could go if checks did not matter, castling aside.
    fn reach(&self, kind: PieceKind, from: Square) -> BitBoard {
        let (board, from) = (&self.board, from.0);
        let (colour, occupied) = (board.side_to_move(), board.occupied());
        let diagonal = cozy::get_bishop_moves(from, occupied);
        let straight = cozy::get_rook_moves(from, occupied);
        let squares = match kind {
            PieceKind::Pawn => {
                let passed = board.en_passant().map_or(BitBoard::EMPTY, |file| {
                    file.bitboard() & Rank::Sixth.relative_to(colour).bitboard()
                });
                let captures = cozy::get_pawn_attacks(from, colour) & (occupied | passed);
                cozy::get_pawn_quiets(from, colour, occupied) | captures
            }
            PieceKind::Knight => cozy::get_knight_moves(from),
            PieceKind::Bishop => diagonal,
            PieceKind::Rook => straight,
            PieceKind::Queen => diagonal | straight,
            PieceKind::King => cozy::get_king_moves(from),
        };
        squares - board.colors(colour)
    }
}
