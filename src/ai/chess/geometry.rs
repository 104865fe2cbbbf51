//! Squares and the ways between them.

use cozy_chess::{
    BitBoard, Color, File, Piece, Rank, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_rook_moves,
};

/// The squares that a piece other than a pawn attacks.
#[inline(always)]
pub(super) fn attacks(piece: Piece, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        _ => get_king_moves(square),
    }
}

/// 1 unless there is no square. Without an instruction for it, counting them is slow.
#[inline(always)]
pub(super) fn any(squares: BitBoard) -> i32 {
    (!squares.is_empty()).into()
}

pub(super) fn pawn_attacks(pawns: BitBoard, us: Color) -> BitBoard {
    let (west, east) = (pawns - File::A.bitboard(), pawns - File::H.bitboard());
    forward(BitBoard(west.0 >> 1 | east.0 << 1), us)
}

pub(super) fn forward(squares: BitBoard, us: Color) -> BitBoard {
    BitBoard(match us {
        Color::White => squares.0 << 8,
        Color::Black => squares.0 >> 8,
    })
}

/// The ranks in front of a square.
pub(super) fn ahead(square: Square, us: Color) -> BitBoard {
    let rank = 8 * square.rank() as u32;
    BitBoard(match us {
        Color::White => !Rank::First.bitboard().0 << rank,
        Color::Black => !(u64::MAX << rank),
    })
}

/// In moves of a king.
pub(super) fn distance(a: Square, b: Square) -> i32 {
    let (files, ranks) = offset(a, b);
    files.max(ranks)
}

/// How many files and ranks lie between two squares.
pub(super) fn offset(a: Square, b: Square) -> (i32, i32) {
    let files = a.file() as i32 - b.file() as i32;
    (files.abs(), (a.rank() as i32 - b.rank() as i32).abs())
}
