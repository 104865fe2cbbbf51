//! What the evaluation counts in a position.

use cozy_chess::{
    BitBoard, Board, Color, File, Piece, Rank, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_rook_moves,
};

use super::endgame;

// Where each term, or its first case, stands among the weights.
const MATERIAL: usize = 0;
/// By piece and square, seen from its side and mirrored if its king is on the queenside.
const SQUARE: usize = MATERIAL + 5;
/// Tropism: by piece and distance from the enemy king.
const TROPISM: usize = SQUARE + 6 * 64;
/// Mobility: by piece and the square root of twice its safe squares.
const MOBILITY: usize = TROPISM + 4 * 8;
/// By piece, if it attacks a square near the enemy king.
const KING_ATTACK: usize = MOBILITY + 4 * 8;
/// By the number of such pieces.
const KING_ATTACKERS: usize = KING_ATTACK + 4;
/// By the number of attacked squares beside the king that it alone defends.
const WEAK_SQUARES: usize = KING_ATTACKERS + 4;
/// By piece.
const SAFE_CHECK: usize = WEAK_SQUARES + 4;
/// For each square from which a queen could check the king if no enemy were in the way.
const KING_EXPOSURE: usize = SAFE_CHECK + 4;
/// Own pawns one and two ranks before the king, and enemy pawns two or three.
const PAWN_SHIELD: usize = KING_EXPOSURE + 1;
/// By rank, with the next square free, attacked or blocked.
const PASSED: usize = PAWN_SHIELD + 3;
/// By rank, with a neighbour beside it, and with one that protects it.
const CONNECTED: usize = PASSED + 3 * 8;
/// For the own and the enemy king: the distance to a passed pawn, times its advance.
const PASSED_KING: usize = CONNECTED + 2 * 8;
const DOUBLED: usize = PASSED_KING + 2;
/// On a closed file, and on one without an enemy pawn.
const ISOLATED: usize = DOUBLED + 1;
const BISHOP_PAIR: usize = ISOLATED + 2;
/// For each own pawn on a bishop's colour.
const BISHOP_PAWNS: usize = BISHOP_PAIR + 1;
/// An outpost, which is a minor piece that is far up and protected by a pawn, and one right behind a pawn.
const OUTPOST: usize = BISHOP_PAWNS + 1;
/// For a rook and for the king: a file without an own pawn, and one without any.
const OPEN_FILE: usize = OUTPOST + 2;
/// For the side to move and the other: a dearer piece attacked by a pawn, a minor piece, a rook or
/// a pawn's next step; an undefended piece and an undefended pawn attacked.
const THREAT: usize = OPEN_FILE + 4;
const TEMPO: usize = THREAT + 2 * 6;
pub(super) const TERMS: usize = TEMPO + 1;

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// The root of twice each index.
const ROOTS: [u8; 32] = {
    let (mut roots, mut index) = ([0; 32], 0);
    while index < roots.len() {
        roots[index] = (2 * index as u8).isqrt();
        index += 1;
    }
    roots
};

/// The squares that one side attacks.
struct Attacks {
    by_pawns: BitBoard,
    by_officers: [BitBoard; 4],
    without_king: BitBoard,
    all: BitBoard,
}

/// Visits each term with how often it counts for the side to move; the opponent's count negative.
#[inline(always)]
pub(super) fn for_each_term(board: &Board, mut visit: impl FnMut(usize, i32)) {
    let (us, them) = (board.side_to_move(), !board.side_to_move());
    visit(TEMPO, 1);
    let own = officers(board, us, &mut visit);
    let enemy = officers(board, them, &mut |term, count| visit(term, -count));
    for (us, sign, own, enemy) in [(us, 1, &own, &enemy), (them, -1, &enemy, &own)] {
        let mut visit = |term, count| visit(term, sign * count);
        pawns(board, us, own, enemy, &mut visit);
        king(board, us, own, enemy, &mut visit);
        threats(board, us, own, enemy, &mut visit);
    }
}

#[inline(always)]
fn place(board: &Board, piece: Piece, square: Square, us: Color) -> usize {
    let mirror = 7 * usize::from(board.king(us).file() < File::E);
    SQUARE + 64 * piece as usize + (square.relative_to(us) as usize ^ mirror)
}

#[inline(always)]
fn open_file(
    board: &Board,
    square: Square,
    us: Color,
    term: usize,
    visit: &mut impl FnMut(usize, i32),
) {
    let pawns = board.pieces(Piece::Pawn) & square.file().bitboard();
    visit(
        term + usize::from(pawns.is_empty()),
        pawns.is_disjoint(board.colors(us)).into(),
    );
}

#[inline(always)]
fn officers(board: &Board, us: Color, visit: &mut impl FnMut(usize, i32)) -> Attacks {
    let [own_pawns, enemy_pawns] = [us, !us].map(|side| board.colored_pieces(side, Piece::Pawn));
    let (by_pawns, mut by_officers) = (pawn_attacks(own_pawns, us), [BitBoard::EMPTY; 4]);
    let safe = !(board.colors(us) | pawn_attacks(enemy_pawns, !us));
    let ring = get_king_moves(board.king(!us));
    let (near_king, mut attackers) = (ring | forward(ring, !us), 0);
    for (kind, piece) in OFFICERS.into_iter().enumerate() {
        for square in board.colored_pieces(us, piece) {
            visit(MATERIAL + piece as usize, 1);
            visit(place(board, piece, square, us), 1);
            let away = distance(square, board.king(!us)) as usize;
            visit(TROPISM + 8 * kind + away, 1);
            let attacks = attacks(piece, square, board.occupied());
            by_officers[kind] |= attacks;
            let mobility = ROOTS[(attacks & safe).len() as usize % ROOTS.len()];
            visit(MOBILITY + 8 * kind + usize::from(mobility), 1);
            let is_attacker = any(attacks & near_king & safe);
            visit(KING_ATTACK + kind, is_attacker);
            attackers += is_attacker as usize;
            if piece == Piece::Rook {
                open_file(board, square, us, OPEN_FILE, visit);
            } else if piece == Piece::Bishop {
                let is_dark = BitBoard::DARK_SQUARES.has(square);
                let colour = if is_dark {
                    BitBoard::DARK_SQUARES
                } else {
                    BitBoard::LIGHT_SQUARES
                };
                visit(BISHOP_PAWNS, (own_pawns & colour).len() as i32);
            }
        }
    }
    visit(KING_ATTACKERS + attackers.min(3), 1);
    let bishops = board.colored_pieces(us, Piece::Bishop);
    let minors = bishops | board.colored_pieces(us, Piece::Knight);
    visit(
        BISHOP_PAIR,
        any(bishops & BitBoard::DARK_SQUARES) & any(bishops & BitBoard::LIGHT_SQUARES),
    );
    visit(
        OUTPOST,
        any(minors & by_pawns & ahead(Square::A3.relative_to(us), us)),
    );
    visit(
        OUTPOST + 1,
        any(forward(minors, us) & board.pieces(Piece::Pawn)),
    );
    let without_king = by_officers.into_iter().fold(by_pawns, |all, it| all | it);
    Attacks {
        by_pawns,
        by_officers,
        without_king,
        all: without_king | get_king_moves(board.king(us)),
    }
}

#[inline(always)]
fn pawns(
    board: &Board,
    us: Color,
    own: &Attacks,
    enemy: &Attacks,
    visit: &mut impl FnMut(usize, i32),
) {
    let [pawns, enemy_pawns] = [us, !us].map(|side| board.colored_pieces(side, Piece::Pawn));
    let abreast = forward(own.by_pawns, !us);
    for square in pawns {
        visit(MATERIAL, 1);
        visit(place(board, Piece::Pawn, square, us), 1);
        let (file, beside) = (square.file().bitboard(), square.file().adjacent());
        let (ahead, rank) = (ahead(square, us), square.rank().relative_to(us) as usize);
        visit(CONNECTED + rank, abreast.has(square).into());
        visit(CONNECTED + 8 + rank, own.by_pawns.has(square).into());
        let is_open = enemy_pawns.is_disjoint(file & ahead);
        visit(
            ISOLATED + usize::from(is_open),
            pawns.is_disjoint(beside).into(),
        );
        visit(DOUBLED, any(pawns & file & ahead));
        if (ahead & (enemy_pawns & (file | beside) | pawns & file)).is_empty() {
            let stop = forward(square.bitboard(), us);
            let way = (2 * any(stop & board.occupied())).max(any(stop & enemy.all));
            visit(PASSED + 8 * way as usize + rank, 1);
            for (term, side) in [(PASSED_KING, us), (PASSED_KING + 1, !us)] {
                let distance = stop.iter().map(|it| distance(board.king(side), it));
                visit(term, (distance.sum::<i32>() - 3) * (rank as i32 - 2).max(0));
            }
        }
    }
}

#[inline(always)]
fn king(
    board: &Board,
    us: Color,
    own: &Attacks,
    enemy: &Attacks,
    visit: &mut impl FnMut(usize, i32),
) {
    let king = board.king(us);
    visit(place(board, Piece::King, king, us), 1);
    open_file(board, king, us, OPEN_FILE + 2, visit);
    if board.colored_pieces(!us, Piece::Queen).is_empty() {
        return;
    }
    let [pawns, enemy_pawns] = [us, !us].map(|side| board.colored_pieces(side, Piece::Pawn));
    let ring = get_king_moves(king);
    let first = ring & ahead(king, us);
    let second = forward(first, us);
    let storm = (second | forward(second, us)) & enemy_pawns;
    for (term, squares) in (PAWN_SHIELD..).zip([first & pawns, second & pawns, storm]) {
        visit(term, squares.len() as i32);
    }
    let lines = attacks(Piece::Queen, king, board.colors(us)) - board.colors(us);
    visit(KING_EXPOSURE, lines.len() as i32);
    let weak = ring & enemy.all & !own.without_king;
    visit(WEAK_SQUARES + weak.len().min(3) as usize, 1);
    let safe = !(own.all | board.colors(!us));
    for (kind, piece) in OFFICERS.into_iter().enumerate() {
        let checks = attacks(piece, king, board.occupied()) & enemy.by_officers[kind];
        visit(SAFE_CHECK + kind, any(checks & safe));
    }
}

#[inline(always)]
fn threats(
    board: &Board,
    us: Color,
    own: &Attacks,
    enemy: &Attacks,
    visit: &mut impl FnMut(usize, i32),
) {
    let [pawns, rooks, queens, king] = [Piece::Pawn, Piece::Rook, Piece::Queen, Piece::King]
        .map(|it| board.colored_pieces(!us, it));
    let officers = board.colors(!us) - pawns - king;
    let [by_knights, by_bishops, by_rooks, _] = own.by_officers;
    let steps =
        forward(board.colored_pieces(us, Piece::Pawn), us) - board.occupied() - enemy.by_pawns;
    let targets = [
        officers & own.by_pawns,
        (rooks | queens) & (by_knights | by_bishops),
        queens & by_rooks,
        officers & pawn_attacks(steps, us),
        officers & own.all & !enemy.all,
        pawns & own.all & !enemy.all,
    ];
    let first = THREAT + targets.len() * usize::from(us != board.side_to_move());
    for (term, squares) in (first..).zip(targets) {
        visit(term, any(squares));
    }
}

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
fn any(squares: BitBoard) -> i32 {
    (!squares.is_empty()).into()
}

fn pawn_attacks(pawns: BitBoard, us: Color) -> BitBoard {
    let (west, east) = (pawns - File::A.bitboard(), pawns - File::H.bitboard());
    forward(BitBoard(west.0 >> 1 | east.0 << 1), us)
}

fn forward(squares: BitBoard, us: Color) -> BitBoard {
    BitBoard(match us {
        Color::White => squares.0 << 8,
        Color::Black => squares.0 >> 8,
    })
}

/// The ranks in front of a square.
fn ahead(square: Square, us: Color) -> BitBoard {
    let rank = 8 * square.rank() as u32;
    BitBoard(match us {
        Color::White => !Rank::First.bitboard().0 << rank,
        Color::Black => !(u64::MAX << rank),
    })
}

/// In moves of a king.
fn distance(a: Square, b: Square) -> i32 {
    let (files, ranks) = endgame::offset(a, b);
    files.max(ranks)
}
