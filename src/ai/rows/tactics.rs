//! Taking a win in this turn, and blocking one in the next.
//!
//! A node costs so much on a large board that a level's budget may not reach the opponent's reply.
//! So these are worked out before the search, from the spans, and checked by playing them.

use alloc::{vec, vec::Vec};

use super::{
    candidates::candidate_moves,
    spans::{Span, for_each_span},
};
use crate::{
    ai::search::{Coverage, wins_at_once},
    game::{Game, Outcome, Player},
    gomoku::{Cell, Gomoku},
};

/// The ways of ending a turn that are tried for each move. Only turns of many stones have more.
const MAX_TURNS: u32 = 256;

/// Leaves a move that wins in this turn, or else those after which the next player need not win in
/// theirs. If there is neither, the moves stay as they are.
///
/// No limit stops it, since the levels promise both.
pub(in crate::ai) fn keep_urgent(game: &Gomoku, moves: &mut Vec<Cell>) -> Coverage {
    let (mover, turn) = (game.to_move(), game.rules().stones_per_turn().1);
    let mut is_quiet = !game.rules().is_misere() && !game.rules().removes_stones();
    for_each_span(game, |span| {
        is_quiet &= span.missing > turn.max(game.stones_left());
    });
    if is_quiet {
        return Coverage::Complete;
    }
    let mut game = game.clone();
    if let Some(win) = winning_turn(&mut game) {
        *moves = vec![win[0]];
        return Coverage::Complete;
    }
    let mut defence = Defence {
        game,
        defender: mover,
        threatened: Vec::new(),
        turns_left: 0,
    };
    let (mut safe, mut coverage) = (Vec::new(), Coverage::Complete);
    let mut untried = moves.clone();
    let mut tried = Vec::new();
    while let Some(cell) = defence.next_move(&mut untried, &mut tried) {
        defence.turns_left = MAX_TURNS;
        if defence.holds(cell) {
            safe.push(cell);
        } else if defence.turns_left == 0 {
            coverage = Coverage::Partial;
        }
    }
    if !safe.is_empty() {
        *moves = safe;
    }
    coverage
}

/// The search for a way to end the turn that leaves the next player no win.
struct Defence {
    game: Gomoku,
    defender: Player,
    /// The cells of the wins that have been met. They are tried before the candidates.
    threatened: Vec<Cell>,
    turns_left: u32,
}

impl Defence {
    fn next_move(&self, candidates: &mut Vec<Cell>, tried: &mut Vec<Cell>) -> Option<Cell> {
        candidates.retain(|cell| !tried.contains(cell));
        let mut blocks = self.threatened.iter().filter(|cell| !tried.contains(cell));
        let cell = *blocks.next().or(candidates.first())?;
        tried.push(cell);
        Some(cell)
    }

    /// Whether a move is legal and the turn can be ended safely after it.
    fn holds(&mut self, cell: Cell) -> bool {
        if self.game.play(cell).is_err() {
            return false;
        }
        let mut holds = false;
        if let Some(outcome) = self.game.outcome() {
            holds = outcome
                .winner()
                .is_none_or(|winner| winner == self.defender);
        } else if self.game.to_move() != self.defender || self.game.players() == 1 {
            self.turns_left -= 1;
            let win = winning_turn(&mut self.game).filter(|_| self.game.players() > 1);
            holds = win.is_none();
            self.threatened.extend(win.into_iter().flatten());
        } else {
            let (mut candidates, mut tried) = (Vec::new(), Vec::new());
            candidate_moves(&self.game, &mut candidates);
            while !holds
                && self.turns_left > 0
                && let Some(next) = self.next_move(&mut candidates, &mut tried)
            {
                holds = self.holds(next);
            }
        }
        self.game.undo();
        holds
    }
}

/// The fewest stones with which the player to move wins in this turn.
fn winning_turn(game: &mut Gomoku) -> Option<Vec<Cell>> {
    let (mover, stones_left, mut spans) = (game.to_move(), game.stones_left(), Vec::new());
    if game.rules().removes_stones() {
        let mut moves = Vec::new();
        candidate_moves(game, &mut moves);
        return moves
            .into_iter()
            .find(|&mv| wins_at_once(game, mv))
            .map(|mv| vec![mv]);
    }
    for_each_span(game, |span| {
        if span.owner == mover && span.missing <= stones_left {
            spans.push(span);
        }
    });
    let wins = spans.into_iter().filter_map(|span| fill(game, span));
    wins.min_by_key(Vec::len)
}

/// The stones that fill a span, and under gravity the cells below it, if they win in this turn.
fn fill(game: &mut Gomoku, span: Span) -> Option<Vec<Cell>> {
    let (stones_left, mut stones) = (game.stones_left(), Vec::new());
    for cell in span.cells(game.rules()) {
        while game.stone(cell).is_none() && stones.len() < stones_left {
            let stone = game.landing_cell(cell.col).unwrap_or(cell);
            if game.play(stone).is_err() {
                break;
            }
            stones.push(stone);
        }
    }
    let wins = game.outcome().and_then(Outcome::winner) == Some(span.owner);
    for _ in &stones {
        game.undo();
    }
    wins.then_some(stones)
}
