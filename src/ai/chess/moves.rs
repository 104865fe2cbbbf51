//! Move ordering: the table's move, captures that gain, the killer, quiet moves by their history,
//! and last the captures that lose.

use alloc::vec::Vec;

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Rank, Square, get_pawn_attacks};

use super::{
    geometry::attacks,
    history::{MAX_HISTORY, QuietOrder, ROWS, Threats},
    material::WORTH,
};

const TABLE_MOVE: i32 = 1 << 20;
const GOOD_CAPTURE: i32 = 1 << 18;
const KILLER: i32 = 1 << 16;
/// A history stays within this.
const ORDINARY: i32 = ROWS as i32 * MAX_HISTORY;
const BAD_CAPTURE: i32 = -GOOD_CAPTURE;

#[derive(Clone, Copy)]
pub(super) struct ScoredMove {
    pub(super) mv: Move,
    pub(super) piece: Piece,
    pub(super) priority: i32,
}

impl ScoredMove {
    pub(super) fn is_bad_capture(self) -> bool {
        self.priority < -ORDINARY
    }

    /// Whether it is a quiet move that is ordered by its history alone.
    pub(super) fn is_ordinary(self) -> bool {
        self.priority.abs() <= ORDINARY
    }

    pub(super) fn is_quiet(self, board: &Board) -> bool {
        !loud_targets(board, self.piece).has(self.mv.to)
    }

    /// Whether the piece itself gives check.
    pub(super) fn is_check(self, board: &Board) -> bool {
        let us = board.side_to_move();
        origins(board.king(!us), self.piece, us, board.occupied()).has(self.mv.to)
    }

    /// The pawns' worth that it takes and promotes to.
    pub(super) fn gain(self, board: &Board) -> i32 {
        let victim = board
            .piece_on(self.mv.to)
            .or((!self.is_quiet(board)).then_some(Piece::Pawn));
        [victim, self.mv.promotion]
            .into_iter()
            .flatten()
            .map(|it| WORTH[it as usize])
            .sum()
    }

    /// What the exchange on its target wins, in pawns (static exchange evaluation).
    pub(super) fn exchange(self, board: &Board) -> i32 {
        let occupied = board.occupied() - self.mv.from.bitboard();
        self.gain(board)
            - recapture(
                board,
                self.mv.to,
                self.piece,
                occupied,
                !board.side_to_move(),
            )
    }
}

/// What a [`MovePicker`] lists next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Captures,
    Quiets,
    Done,
}

/// Gives a position's moves, the most promising first. It lists each kind only when its turn has
/// come, as most nodes end before.
#[derive(Clone)]
pub(super) struct MovePicker {
    /// Those that were tried, and then the others.
    moves: Vec<ScoredMove>,
    tried: usize,
    stage: Stage,
    table_move: Option<Move>,
    wants_quiets: bool,
}

impl MovePicker {
    /// It reuses the memory of `moves`.
    pub(super) fn new(
        mut moves: Vec<ScoredMove>,
        table_move: Option<Move>,
        wants_quiets: bool,
    ) -> Self {
        moves.clear();
        Self {
            moves,
            tried: 0,
            stage: Stage::TableMove,
            table_move,
            wants_quiets,
        }
    }

    /// Leaves the table's move out.
    pub(super) fn skip_table_move(&mut self) {
        self.stage = Stage::Captures;
    }

    pub(super) fn tried(&self) -> &[ScoredMove] {
        &self.moves[..self.tried]
    }

    pub(super) fn into_list(self) -> Vec<ScoredMove> {
        self.moves
    }

    /// The next move. It stays the next until it is marked as tried or is skipped.
    pub(super) fn peek(&mut self, board: &Board, order: &QuietOrder) -> Option<ScoredMove> {
        loop {
            let rest = &mut self.moves[self.tried..];
            // The place goes into the key, so that the loop has no branch.
            let keys = (0..)
                .zip(&*rest)
                .map(|(at, it)| it.priority << 8 | (255 - at));
            if let Some(key) = keys.max() {
                rest.swap(0, 255 - (key & 255) as usize);
            }
            let best = rest.first().copied();
            if self.stage == Stage::Done || best.is_some_and(|it| !it.is_bad_capture()) {
                return best;
            }
            self.list(board, order);
        }
    }

    pub(super) fn mark_tried(&mut self) {
        self.tried += 1;
    }

    pub(super) fn skip(&mut self) {
        self.moves.swap_remove(self.tried);
    }

    /// Skips all moves that are left, but for checks and the captures that lose.
    pub(super) fn skip_quiets(&mut self, board: &Board) {
        let us = board.side_to_move();
        let checks = Piece::ALL.map(|piece| origins(board.king(!us), piece, us, board.occupied()));
        let is_idle =
            |it: &mut ScoredMove| !it.is_bad_capture() && !checks[it.piece as usize].has(it.mv.to);
        self.moves.extract_if(self.tried.., is_idle).count();
    }

    fn list(&mut self, board: &Board, order: &QuietOrder) {
        let (stage, moves) = (self.stage, &mut self.moves);
        if stage == Stage::TableMove {
            let legal = self.table_move.filter(|&mv| board.is_legal(mv));
            let scored = legal.and_then(|mv| {
                Some(ScoredMove {
                    mv,
                    piece: board.piece_on(mv.from)?,
                    priority: TABLE_MOVE,
                })
            });
            moves.extend(scored.filter(|it| self.wants_quiets || !it.is_quiet(board)));
            self.stage = Stage::Captures;
            return;
        }
        let threats = (stage == Stage::Quiets).then(|| Threats::of(board));
        board.generate_moves(|mut group| {
            let (piece, loud) = (group.piece, loud_targets(board, group.piece));
            group.to &= if stage == Stage::Captures {
                loud
            } else {
                !loud
            };
            for mv in group.into_iter().filter(|&mv| Some(mv) != self.table_move) {
                let mut scored = ScoredMove {
                    mv,
                    piece,
                    priority: 0,
                };
                scored.priority = match threats {
                    None => capture_priority(board, scored),
                    Some(_) if Some(mv) == order.killer => KILLER,
                    Some(threats) => order.history(threats, piece, mv),
                };
                moves.push(scored);
            }
            false
        });
        self.stage = match stage {
            Stage::Captures if self.wants_quiets => Stage::Quiets,
            _ => Stage::Done,
        };
    }
}

/// Where a piece captures or promotes.
fn loud_targets(board: &Board, piece: Piece) -> BitBoard {
    let us = board.side_to_move();
    let passed = (board.en_passant()).map_or(BitBoard::EMPTY, |it| {
        Square::new(it, Rank::Sixth.relative_to(us)).bitboard()
    });
    match piece {
        Piece::Pawn => board.colors(!us) | Rank::Eighth.relative_to(us).bitboard() | passed,
        _ => board.colors(!us),
    }
}

/// A move as the table keeps it.
pub(super) fn encode(mv: Move) -> u16 {
    mv.from as u16 | (mv.to as u16) << 6 | mv.promotion.map_or(0, |piece| piece as u16) << 12
}

pub(super) fn decode(code: u16) -> Move {
    let code = usize::from(code);
    Move {
        from: Square::index(code & 63),
        to: Square::index(code >> 6 & 63),
        promotion: Piece::try_index(code >> 12).filter(|&piece| piece != Piece::Pawn),
    }
}

/// MVV-LVA: the most valuable victim first, and the least valuable attacker.
fn capture_priority(board: &Board, capture: ScoredMove) -> i32 {
    let gain = capture.gain(board);
    let is_good = match capture.mv.promotion {
        Some(promotion) => promotion == Piece::Queen,
        None => gain >= WORTH[capture.piece as usize] || capture.exchange(board) >= 0,
    };
    8 * gain - capture.piece as i32 + if is_good { GOOD_CAPTURE } else { BAD_CAPTURE }
}

/// What `side` wins if it may take the `victim` on a square, and both then take as long as it pays.
fn recapture(board: &Board, square: Square, victim: Piece, occupied: BitBoard, side: Color) -> i32 {
    let attacker = Piece::ALL.into_iter().find_map(|piece| {
        let origins = origins(square, piece, side, occupied);
        let from = (origins & occupied & board.colored_pieces(side, piece)).next_square()?;
        Some((piece, occupied - from.bitboard()))
    });
    attacker.map_or(0, |(piece, occupied)| {
        (WORTH[victim as usize] - recapture(board, square, piece, occupied, !side)).max(0)
    })
}

/// The squares from which a piece of `side` attacks this one.
fn origins(square: Square, piece: Piece, side: Color, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, !side),
        _ => attacks(piece, square, occupied),
    }
}
