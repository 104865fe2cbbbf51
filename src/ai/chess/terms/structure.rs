//! The terms that depend on pawns and kings alone, so that their sum can be cached.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Square, get_king_moves};

use super::layout::*;
use crate::ai::chess::geometry::{ahead, any, distance, forward, pawn_attacks};

/// Visits them for White, with Black's counted negative, and returns the passed pawns of both.
#[inline(always)]
pub(in crate::ai::chess) fn structure(
    board: &Board,
    mut visit: impl FnMut(usize, i32),
) -> BitBoard {
    let mut passed = BitBoard::EMPTY;
    for (us, sign) in [(Color::White, 1), (Color::Black, -1)] {
        let mut visit = |term, count| visit(term, sign * count);
        passed |= pawns(board, us, &mut visit);
        shelter(board, us, &mut visit);
    }
    passed
}

#[inline(always)]
fn pawns(board: &Board, us: Color, visit: &mut impl FnMut(usize, i32)) -> BitBoard {
    let [pawns, enemy_pawns] = [us, !us].map(|side| board.colored_pieces(side, Piece::Pawn));
    let (protected, mut passed) = (pawn_attacks(pawns, us), BitBoard::EMPTY);
    let (abreast, held) = (
        forward(protected, !us),
        forward(pawn_attacks(enemy_pawns, !us), !us),
    );
    for square in pawns {
        visit(MATERIAL, 1);
        visit(place(board, Piece::Pawn, square, us), 1);
        let (file, beside) = (square.file().bitboard(), square.file().adjacent());
        let (ahead, rank) = (ahead(square, us), square.rank().relative_to(us) as usize);
        visit(CONNECTED + rank, abreast.has(square).into());
        visit(CONNECTED + 8 + rank, protected.has(square).into());
        let is_open = enemy_pawns.is_disjoint(file & ahead);
        visit(ISOLATED + usize::from(is_open), 1 - any(pawns & beside));
        visit(DOUBLED, any(pawns & file & ahead));
        let (helpers, sentries) = ((pawns & beside) - ahead, enemy_pawns & beside & ahead);
        let is_backward = helpers.is_empty() && held.has(square);
        visit(BACKWARD + usize::from(is_open), is_backward.into());
        if is_open && sentries.is_empty() && pawns.is_disjoint(file & ahead) {
            passed |= square.bitboard();
            for stop in forward(square.bitboard(), us) {
                for (term, side) in [(PASSED_KING, us), (PASSED_KING + 1, !us)] {
                    let away = distance(board.king(side), stop) - 3;
                    visit(term, away * (rank as i32 - 2).max(0));
                }
            }
        } else if is_open {
            visit(CANDIDATE + rank, (helpers.len() >= sentries.len()).into());
        }
    }
    passed
}

#[inline(always)]
fn shelter(board: &Board, us: Color, visit: &mut impl FnMut(usize, i32)) {
    let king = board.king(us);
    visit(place(board, Piece::King, king, us), 1);
    open_file(board, king, us, OPEN_FILE + 2, visit);
    let [pawns, enemy_pawns] = [us, !us].map(|side| board.colored_pieces(side, Piece::Pawn));
    let first = get_king_moves(king) & ahead(king, us);
    let second = forward(first, us);
    let storm = (second | forward(second, us)) & enemy_pawns;
    for (term, squares) in (PAWN_SHIELD..).zip([first & pawns, second & pawns, storm]) {
        visit(term, squares.len() as i32);
    }
    let front = ahead(king, us) | king.rank().bitboard();
    let middle = (king.file() as usize).clamp(1, 6);
    for file in middle - 1..=middle + 1 {
        let [own, enemy] = [pawns, enemy_pawns].map(|pawns| {
            let pawns = pawns & front & File::index(file).bitboard();
            let ranks = pawns.iter().map(|it| it.rank().relative_to(us) as usize);
            ranks.min().unwrap_or(0)
        });
        let edge = file.min(7 - file);
        let is_blocked = own > 0 && enemy == own + 1;
        visit(SHELTER + 8 * edge + own, 1);
        visit(STORM + 8 * if is_blocked { 4 } else { edge } + enemy, 1);
    }
}

#[inline(always)]
pub(super) fn open_file(
    board: &Board,
    square: Square,
    us: Color,
    term: usize,
    visit: &mut impl FnMut(usize, i32),
) {
    let pawns = board.pieces(Piece::Pawn) & square.file().bitboard();
    let is_open = pawns.is_disjoint(board.colors(us));
    visit(term + usize::from(pawns.is_empty()), is_open.into());
}
