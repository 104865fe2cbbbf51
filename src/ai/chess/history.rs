//! The history heuristics: killer moves, continuation history for the quiet moves that cause
//! cut-offs, and correction history for how far the evaluation errs in similar positions.

use alloc::{vec, vec::Vec};

use cozy_chess::{Board, Color, Move, Piece, Square};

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
    rows: [&'a [i16; TARGETS]; ROWS],
}

impl QuietOrder<'_> {
    pub(super) fn history(&self, piece: Piece, to: Square) -> i32 {
        self.rows
            .iter()
            .map(|row| i32::from(row[target(piece, to)]))
            .sum()
    }
}

impl Default for History {
    fn default() -> Self {
        Self {
            scores: vec![[0; TARGETS]; 2 * TARGETS + 2],
            killers: [None; MAX_PLIES],
            corrections: vec![0; FORMATIONS],
        }
    }
}

impl History {
    pub(super) fn order(&self, board: &Board, ply: usize, previous: [usize; 2]) -> QuietOrder<'_> {
        QuietOrder {
            killer: self.killers[ply],
            rows: rows(board, previous).map(|row| &self.scores[row]),
        }
    }

    pub(super) fn set_killer(&mut self, ply: usize, mv: Move) {
        self.killers[ply] = Some(mv);
    }

    /// Adds to the scores of the move with this `target`.
    pub(super) fn reward(
        &mut self,
        board: &Board,
        previous: [usize; 2],
        target: usize,
        bonus: i32,
    ) {
        for row in rows(board, previous) {
            nudge(&mut self.scores[row][target], bonus, MAX_HISTORY);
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

/// For the target of the opponent's last move, for that of the mover's, and for the side.
fn rows(board: &Board, [last, own]: [usize; 2]) -> [usize; ROWS] {
    let side = board.side_to_move() as usize;
    [last, TARGETS + own, 2 * TARGETS + side]
}

/// Hashes of where the pawns stand, and of where each side's other pieces do.
fn formations(board: &Board) -> [usize; 3] {
    let pawns = board.pieces(Piece::Pawn);
    let [white, black] = Color::ALL.map(|side| board.colors(side) - pawns);
    [pawns, white, black]
        .map(|it| (mix(it.0) as usize ^ board.side_to_move() as usize) % FORMATIONS)
}
