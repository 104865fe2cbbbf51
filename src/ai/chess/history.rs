//! The history heuristics: killer moves, continuation history for the quiet moves that cause
//! cut-offs, and correction history for how far the evaluation errs in similar positions.

use alloc::{vec, vec::Vec};

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Square};

use super::{
    geometry::{attacks, pawn_attacks},
    material::OFFICERS,
};
use crate::ai::search::{Value, nudge};
use crate::hash::mix;

/// The longest line of play that is ever followed. It bounds the stack.
pub(super) const MAX_PLIES: usize = 96;
/// Each score stays within this.
pub(super) const MAX_HISTORY: i32 = 1 << 14;
/// The pairs of a piece and its target.
const TARGETS: usize = 6 * 64;
/// The scores that a move has.
pub(super) const ROWS: usize = 3;
const FORMATIONS: usize = 1 << 14;
/// The score that corrects the evaluation by one.
const CORRECTION_GRAIN: i32 = 200;

pub(super) fn target(piece: Piece, square: Square) -> usize {
    64 * piece as usize + square as usize
}

/// The squares that the mover's opponent attacks.
#[derive(Clone, Copy)]
pub(super) struct Threats {
    mover: Color,
    squares: BitBoard,
}

impl Threats {
    pub(super) fn of(board: &Board) -> Self {
        let mover = board.side_to_move();
        let mut squares = pawn_attacks(board.colored_pieces(!mover, Piece::Pawn), !mover);
        for piece in OFFICERS {
            for square in board.colored_pieces(!mover, piece) {
                squares |= attacks(piece, square, board.occupied());
            }
        }
        Self { mover, squares }
    }
}

#[derive(Clone)]
pub(super) struct History {
    /// By one of the [`rows`], and then by the move's own [`target`].
    scores: Vec<[i16; TARGETS]>,
    /// The latest move with a cut-off at each ply.
    killers: [Option<Move>; MAX_PLIES],
    corrections: Vec<i16>,
}

/// The history of the quiet moves of one position.
pub(super) struct QuietOrder<'a> {
    pub(super) killer: Option<Move>,
    scores: &'a [[i16; TARGETS]],
    previous: [usize; 2],
}

impl QuietOrder<'_> {
    pub(super) fn history(&self, threats: Threats, piece: Piece, mv: Move) -> i32 {
        let rows = rows(self.previous, threats, mv);
        let scores = rows.map(|row| i32::from(self.scores[row][target(piece, mv.to)]));
        scores.iter().sum()
    }
}

impl Default for History {
    fn default() -> Self {
        Self {
            scores: vec![[0; TARGETS]; 2 * TARGETS + 8],
            killers: [None; MAX_PLIES],
            corrections: vec![0; FORMATIONS],
        }
    }
}

impl History {
    pub(super) fn order(&self, ply: usize, previous: [usize; 2]) -> QuietOrder<'_> {
        QuietOrder {
            killer: self.killers[ply],
            scores: &self.scores,
            previous,
        }
    }

    pub(super) fn set_killer(&mut self, ply: usize, mv: Move) {
        self.killers[ply] = Some(mv);
    }

    /// Adds to the scores of a quiet move.
    pub(super) fn reward(
        &mut self,
        previous: [usize; 2],
        threats: Threats,
        (piece, mv): (Piece, Move),
        bonus: i32,
    ) {
        for row in rows(previous, threats, mv) {
            nudge(
                &mut self.scores[row][target(piece, mv.to)],
                bonus,
                MAX_HISTORY,
            );
        }
    }

    /// What to add to the evaluation.
    pub(super) fn correction(&self, board: &Board) -> Value {
        let corrections = formations(board).map(|it| i32::from(self.corrections[it]));
        corrections.iter().sum::<i32>() / CORRECTION_GRAIN
    }

    /// Notes that a search to this depth has found so much more than the corrected evaluation.
    pub(super) fn correct(&mut self, board: &Board, error: Value, depth: i32) {
        let bonus = (2 * error * depth).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        for formation in formations(board) {
            nudge(&mut self.corrections[formation], bonus, MAX_HISTORY);
        }
    }
}

/// For the target of the opponent's last move, for that of the mover's, and for the side and
/// whether the move leaves and enters an attacked square.
fn rows([last, own]: [usize; 2], threats: Threats, mv: Move) -> [usize; ROWS] {
    let [from, to] = [mv.from, mv.to].map(|it| usize::from(threats.squares.has(it)));
    let case = 4 * threats.mover as usize + 2 * from + to;
    [last, TARGETS + own, 2 * TARGETS + case]
}

/// Hashes of where the pawns stand, and of where each side's other pieces do.
fn formations(board: &Board) -> [usize; 3] {
    let pawns = board.pieces(Piece::Pawn);
    let [white, black] = Color::ALL.map(|side| board.colors(side) - pawns);
    [pawns, white, black]
        .map(|it| (mix(it.0) as usize ^ board.side_to_move() as usize) % FORMATIONS)
}
