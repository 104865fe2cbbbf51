//! The solver as a [`Search`]: a proof where the limits allow one, and else its best guess.

use alloc::vec::Vec;

use super::{Solver, backend::Backend, nodes_in_a_second, result::MoveResult};
use crate::{
    ai::search::{Analysis, Budget, Limits, Line, Query, Report, Score, Search},
    gomoku::{Cell, Gomoku},
};

/// The estimate that means odds of about e to 1: two threats on the right rows.
const LOGIT: f32 = 64.0;

impl Solver {
    /// Tries for a quick proof, then gets estimates ready, and gives the rest to the proof.
    /// `None` unless the solver takes the game.
    fn think<'a>(
        &mut self,
        game: &Gomoku,
        query: &Query<Cell>,
        limits: &'a Limits,
    ) -> Option<(&mut dyn Backend, Budget<'a>)> {
        let mut budget = super::start(limits);
        let backend = self.backend(game, limits).ok()?;
        let (second, spent) = (nodes_in_a_second(game.rules()), *backend.spent());
        budget.begin_stage((second / 200).saturating_sub(spent));
        if backend.solve(query, limits.depth, &mut budget).is_err() || limits.depth != u32::MAX {
            budget.begin_stage((second / 16).saturating_sub(spent + budget.nodes()));
            // However far a stage gets, the backend holds its result.
            let _ = backend.estimate(limits.depth, &mut budget);
        }
        budget.begin_stage(u64::MAX);
        let _ = backend.solve(query, limits.depth, &mut budget);
        *backend.spent() += budget.nodes();
        Some((backend, budget))
    }
}

/// Unlike [`solve`](Solver::solve), these spend some nodes on estimates, and report a win or a loss
/// as soon as the winner is known. Under rules that the solver does not take they find no move, and
/// `solve` gives the reason.
impl Search<Gomoku> for Solver {
    fn search(&mut self, game: &Gomoku, limits: &Limits) -> Option<Report<Cell>> {
        let rng = self.rng(game);
        let (backend, mut budget) = self.think(game, &Query::lines(1), limits)?;
        Some(super::report(backend, rng, &mut budget, MoveResult::score))
    }

    fn score_moves(&mut self, game: &Gomoku, limits: &Limits) -> Vec<(Cell, Score)> {
        let rng = self.rng(game);
        let Some((backend, mut budget)) = self.think(game, &Query::all(), limits) else {
            return Vec::new();
        };
        super::ranking(backend, rng, &mut budget, MoveResult::score)
    }

    /// Scores come first, and then the lines. Once it is finished, every score is exact and every
    /// line runs to the end of the game.
    fn analyse(&mut self, game: &Gomoku, query: &Query<Cell>, limits: &Limits) -> Analysis<Cell> {
        let rng = self.rng(game);
        let Some((backend, mut budget)) = self.think(game, query, limits) else {
            return Analysis::empty();
        };
        let mut scores = match query.is_best_move() {
            true => Vec::from([backend.choose(rng, &mut budget).scored()]),
            false => super::ranking(backend, rng, &mut budget, MoveResult::score),
        };
        scores.retain(|&(cell, _)| query.allows(cell));
        let line = |(cell, score)| {
            let moves = backend.variation(cell, &mut budget);
            Line::new(moves, score, 2, LOGIT)
        };
        let lines: Vec<_> = scores.into_iter().take(query.count).map(line).collect();
        let lengths = lines.iter().map(|line| line.moves.len() as u32);
        Analysis {
            depth: lengths.fold(backend.estimate_depth(), u32::max),
            lines,
            nodes: budget.nodes(),
            is_finished: !budget.is_stopped(),
        }
    }
}
