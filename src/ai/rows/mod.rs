//! What minimax knows of row games, under any `Rules`.

mod candidates;
mod captures;
mod eval;
mod spans;
mod tactics;

use super::minimax::Minimax;
use crate::{
    game::Player,
    gomoku::{Edges, Gomoku},
};
pub(super) use candidates::{candidate_moves, likely_moves};
pub(super) use eval::{FITTED_PER_UNIT, evaluate, is_fitted};
pub(super) use tactics::keep_urgent;

/// Minimax that takes a win and blocks a loss, however few nodes it gets.
pub(super) fn minimax(seed: u64, evaluate: fn(&Gomoku, Player) -> i32) -> Minimax<Gomoku> {
    Minimax::with_evaluation(seed, evaluate)
        .candidates(candidate_moves)
        .root_filter(keep_urgent)
        .extending(candidates::is_threatened)
}

/// A node costs time for each cell, and more for each stone and the spans that it starts.
pub(super) fn nodes_in_a_second(game: &Gomoku) -> u64 {
    let rules = game.rules();
    let stones = game.cells().iter().filter(|&&value| value != 0).count();
    let reach = rules.row_length().min(rules.rows().max(rules.cols()));
    let cells = rules.cell_count();
    let for_cells = (4 * cells).min(4 * candidates::MAX_RANKED + cells / 4);
    let nanoseconds = 300 + for_cells as u64 + 20 * reach as u64 * (stones as u64 + 4);
    // Captures are a second pass over the stones, and a joined edge makes each step a division.
    let slowdown = 1
        + u64::from(rules.captures_to_win().is_some())
        + 3 * u64::from(rules.edges() != Edges::Open);
    (1_000_000_000 / (slowdown * nanoseconds)).max(200)
}
