//! The terms that depend on the pieces and on what they attack.

use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square, get_king_moves};

use super::{layout::*, structure::open_file};
use crate::ai::chess::{
    geometry::{ahead, any, attacks, distance, forward, pawn_attacks},
    material::{OFFICERS, WORTH},
};

const SHADES: [BitBoard; 2] = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES];
const QUEENSIDE: BitBoard = BitBoard(0x0F0F_0F0F_0F0F_0F0F);
const MIDDLE_FILES: BitBoard = BitBoard(0x003C_3C3C_3C3C_3C00);

/// The root of twice each index.
const ROOTS: [u8; 32] = {
    let (mut roots, mut index) = ([0; 32], 0);
    while index < roots.len() {
        roots[index] = (2 * index as u8).isqrt();
        index += 1;
    }
    roots
};

/// What one side has, and the squares that it attacks.
struct Army {
    side: Color,
    pawns: i32,
    /// In pawns, and with them.
    material: i32,
    by_pawns: BitBoard,
    by_officers: [BitBoard; 4],
    without_king: BitBoard,
    all: BitBoard,
    /// How many officers attack the enemy king's surroundings.
    king_attackers: usize,
}

/// Visits them for the side to move, with the opponent's counted negative.
#[inline(always)]
pub(in crate::ai::chess) fn activity(
    board: &Board,
    passed: BitBoard,
    mut visit: impl FnMut(usize, i32),
) {
    let us = board.side_to_move();
    visit(TEMPO, 1);
    visit(PINNED, any(board.pinned() & board.colors(us)));
    let own = officers(board, us, &mut visit);
    let enemy = officers(board, !us, &mut |term, count| visit(term, -count));
    lead(board, &own, &enemy, &mut visit);
    for (sign, own, enemy) in [(1, &own, &enemy), (-1, &enemy, &own)] {
        let mut visit = |term, count| visit(term, sign * count);
        passers(board, passed & board.colors(own.side), enemy, &mut visit);
        king_safety(board, own, enemy, &mut visit);
        threats(board, own, enemy, &mut visit);
    }
}

#[inline(always)]
fn officers(board: &Board, us: Color, visit: &mut impl FnMut(usize, i32)) -> Army {
    let [own_pawns, enemy_pawns] = [us, !us].map(|side| board.colored_pieces(side, Piece::Pawn));
    let (by_pawns, mut by_officers) = (pawn_attacks(own_pawns, us), [BitBoard::EMPTY; 4]);
    let safe = !(board.colors(us) | pawn_attacks(enemy_pawns, !us));
    let ring = get_king_moves(board.king(!us));
    let (near_king, mut king_attackers) = (ring | forward(ring, !us), 0);
    let pawns = own_pawns.len() as i32;
    let mut material = pawns;
    for (kind, piece) in OFFICERS.into_iter().enumerate() {
        for (count, square) in board.colored_pieces(us, piece).iter().enumerate() {
            material += WORTH[piece as usize];
            visit(MATERIAL + piece as usize, 1);
            visit(PAIR + kind, (count > 0).into());
            visit(IMBALANCE + kind, pawns - 5);
            visit(place(board, piece, square, us), 1);
            visit(PROTECTOR + kind, distance(square, board.king(us)) - 3);
            let away = distance(square, board.king(!us)) as usize;
            visit(TROPISM + 8 * kind + away, 1);
            let attacks = attacks(piece, square, board.occupied());
            by_officers[kind] |= attacks;
            let mobility = ROOTS[(attacks & safe).len() as usize % ROOTS.len()];
            visit(MOBILITY + 8 * kind + usize::from(mobility), 1);
            let is_attacker = any(attacks & near_king & safe);
            visit(KING_ATTACK + kind, is_attacker);
            king_attackers += is_attacker as usize;
            if piece == Piece::Rook {
                open_file(board, square, us, OPEN_FILE, visit);
            } else if piece == Piece::Bishop {
                let shade = SHADES[usize::from(SHADES[1].has(square))];
                visit(BISHOP_PAWNS, (own_pawns & shade).len() as i32);
            }
        }
    }
    visit(KING_ATTACKERS + king_attackers.min(3), 1);
    let bishops = board.colored_pieces(us, Piece::Bishop);
    let minors = bishops | board.colored_pieces(us, Piece::Knight);
    let far_up = ahead(Square::A3.relative_to(us), us);
    let blockers = forward(minors, us) & board.pieces(Piece::Pawn);
    visit(
        BISHOP_PAIR,
        any(bishops & SHADES[0]) & any(bishops & SHADES[1]),
    );
    visit(OUTPOST, any(minors & by_pawns & far_up));
    visit(OUTPOST + 1, any(blockers));
    let without_king = by_officers.into_iter().fold(by_pawns, |all, it| all | it);
    Army {
        side: us,
        pawns,
        material,
        by_pawns,
        by_officers,
        without_king,
        all: without_king | get_king_moves(board.king(us)),
        king_attackers,
    }
}

/// What makes a lead in material count for more or less.
#[inline(always)]
fn lead(board: &Board, own: &Army, enemy: &Army, visit: &mut impl FnMut(usize, i32)) {
    let lead = (own.material - enemy.material).clamp(-2, 2);
    let leader = if lead > 0 { own } else { enemy };
    visit(LEAD + leader.pawns.min(8) as usize, lead);
    let [pawns, bishops, kings] =
        [Piece::Pawn, Piece::Bishop, Piece::King].map(|it| board.pieces(it));
    let (ours, dark) = (bishops & board.colors(own.side), bishops & SHADES[0]);
    let are_opposite =
        any(dark) & any(bishops - dark) & i32::from(ours == dark || ours == bishops - dark);
    let others = board.occupied() - pawns - bishops - kings;
    visit(OPPOSITE_BISHOPS + any(others) as usize, lead * are_opposite);
    let has_both_wings = any(pawns & QUEENSIDE) & any(pawns - QUEENSIDE);
    visit(ONE_WING, lead * (1 - has_both_wings));
}

#[inline(always)]
fn passers(board: &Board, passed: BitBoard, enemy: &Army, visit: &mut impl FnMut(usize, i32)) {
    let us = !enemy.side;
    for square in passed {
        let (stop, rank) = (
            forward(square.bitboard(), us),
            square.rank().relative_to(us) as usize,
        );
        let way = (2 * any(stop & board.occupied())).max(any(stop & enemy.all));
        visit(PASSED + 8 * way as usize + rank, 1);
        let path = square.file().bitboard() & ahead(square, us);
        visit(
            FREE_PASSER + rank,
            1 - any(path & (board.occupied() | enemy.all)),
        );
        if enemy.material == enemy.pawns {
            let last = Square::new(square.file(), Rank::Eighth.relative_to(us));
            let chase = distance(board.king(!us), last) - i32::from(board.side_to_move() != us);
            visit(UNSTOPPABLE, (chase > (7 - rank as i32).min(5)).into());
        }
    }
}

#[inline(always)]
fn king_safety(board: &Board, own: &Army, enemy: &Army, visit: &mut impl FnMut(usize, i32)) {
    if board.colored_pieces(enemy.side, Piece::Queen).is_empty() {
        return;
    }
    let (king, friends) = (board.king(own.side), board.colors(own.side));
    let lines = attacks(Piece::Queen, king, friends) - friends;
    visit(KING_EXPOSURE, lines.len() as i32);
    let attacked = get_king_moves(king) & enemy.all;
    let weak = (attacked - own.without_king).len() as usize;
    visit(WEAK_SQUARES + weak.min(3), 1);
    let safe = !(own.all | board.colors(enemy.side));
    let mut danger = enemy.king_attackers + weak + attacked.len() as usize;
    for (kind, piece) in OFFICERS.into_iter().enumerate() {
        let check = any(attacks(piece, king, board.occupied()) & enemy.by_officers[kind] & safe);
        visit(SAFE_CHECK + kind, check);
        danger += 2 * check as usize;
    }
    visit(KING_DANGER + danger.min(15), 1);
}

#[inline(always)]
fn threats(board: &Board, own: &Army, enemy: &Army, visit: &mut impl FnMut(usize, i32)) {
    let us = own.side;
    let [pawns, rooks, queens, king] = [Piece::Pawn, Piece::Rook, Piece::Queen, Piece::King]
        .map(|it| board.colored_pieces(!us, it));
    let officers = board.colors(!us) - pawns - king;
    let [by_knights, by_bishops, by_rooks, _] = own.by_officers;
    let own_pawns = board.colored_pieces(us, Piece::Pawn);
    let steps = forward(own_pawns, us) - board.occupied() - enemy.by_pawns;
    let targets = [
        officers & own.by_pawns,
        (rooks | queens) & (by_knights | by_bishops),
        queens & by_rooks,
        officers & pawn_attacks(steps, us),
        officers & own.all & !enemy.all,
        pawns & own.all & !enemy.all,
    ];
    let waits = usize::from(us != board.side_to_move());
    for (term, squares) in (THREAT + targets.len() * waits..).zip(targets) {
        visit(term, any(squares));
    }
    let minors = officers - rooks - queens;
    visit(
        MINOR_THREAT + 2 * waits,
        any(minors & (by_knights | by_bishops)),
    );
    visit(
        MINOR_THREAT + 2 * waits + 1,
        any((minors | pawns) & by_rooks & !enemy.by_pawns),
    );
    let contested = (enemy.all & own.all) - enemy.by_pawns;
    visit(RESTRICTED, contested.len() as i32);
    let behind = forward(own_pawns, !us);
    let space = ((behind | forward(behind, !us)) & MIDDLE_FILES) - enemy.all;
    visit(SPACE, space.len() as i32);
}
