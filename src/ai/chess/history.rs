//! The history heuristics: killer moves, continuation history for the quiet moves that cause
//! cut-offs, and correction history for how far the evaluation errs with each pawn structure.

use alloc::{vec, vec::Vec};

use cozy_chess::{Board, Move, Piece, Square};

use crate::{ai::search::Value, gomoku::mix};

/// The longest line of play that is ever followed. It bounds the stack.
pub(super) const MAX_PLIES: usize = 96;
/// Each score stays within this.
pub(super) const MAX_HISTORY: i32 = 1 << 14;
/// The pairs of a piece and its target.
const TARGETS: usize = 6 * 64;
const PAWN_STRUCTURES: usize = 1 << 12;
/// The score that corrects the evaluation by one.
const CORRECTION_GRAIN: i32 = 128;

pub(super) fn target(piece: Piece, square: Square) -> usize {
    64 * piece as usize + square as usize
}

#[derive(Clone)]
pub(super) struct History {
    /// By the [`target`] of the move before, or in the last two rows by side; then by its own.
    scores: Vec<[i16; TARGETS]>,
    /// The latest move with a cut-off at each ply.
    killers: [Option<Move>; MAX_PLIES],
    corrections: [i16; PAWN_STRUCTURES],
}

/// The history of the quiet moves of one position.
pub(super) struct QuietOrder<'a> {
    pub(super) killer: Option<Move>,
    rows: [&'a [i16; TARGETS]; 2],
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
            scores: vec![[0; TARGETS]; TARGETS + 2],
            killers: [None; MAX_PLIES],
            corrections: [0; PAWN_STRUCTURES],
        }
    }
}

impl History {
    pub(super) fn order(&self, board: &Board, ply: usize, previous: usize) -> QuietOrder<'_> {
        QuietOrder {
            killer: self.killers[ply],
            rows: rows(board, previous).map(|row| &self.scores[row]),
        }
    }

    pub(super) fn set_killer(&mut self, ply: usize, mv: Move) {
        self.killers[ply] = Some(mv);
    }

    /// Adds to the scores of the move with this `target`.
    pub(super) fn reward(&mut self, board: &Board, previous: usize, target: usize, bonus: i32) {
        for row in rows(board, previous) {
            nudge(&mut self.scores[row][target], bonus);
        }
    }

    /// What to add to the evaluation.
    pub(super) fn correction(&self, board: &Board) -> Value {
        i32::from(self.corrections[formation(board)]) / CORRECTION_GRAIN
    }

    /// Notes that a search to this depth has found so much more than the corrected evaluation.
    pub(super) fn correct(&mut self, board: &Board, error: Value, depth: i32) {
        let bonus = (2 * error * depth).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4);
        nudge(&mut self.corrections[formation(board)], bonus);
    }
}

fn rows(board: &Board, previous: usize) -> [usize; 2] {
    [previous, TARGETS + board.side_to_move() as usize]
}

fn formation(board: &Board) -> usize {
    (mix(board.pieces(Piece::Pawn).0) as usize ^ board.side_to_move() as usize) % PAWN_STRUCTURES
}

/// History gravity: the nearer a score is to its limit, the less it moves that way.
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / MAX_HISTORY) as i16;
}
