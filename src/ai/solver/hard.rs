//! The solver as a computer player.

use alloc::vec::Vec;

use super::{
    Solver,
    analyst::{Analyst, Finding},
    workshop::Allowance,
};
use crate::{
    Cell, Gomoku, Rules,
    ai::{Limits, Report, Score, Search, limits::Stopped},
};

/// A node costs about as much as its moves, so the budget is so many nodes over the columns.
const MOVES: u64 = 42_000_000;
/// So many times slower is a board of over 64 bits.
const WIDE_SLOWDOWN: u64 = 4;

/// Plays perfectly where a fixed number of nodes gives a proof, and by its best guess elsewhere.
///
/// Unlike [`Solver`] it reports a win or loss whose length is only bounded. It finds no move
/// under rules that the solver does not support.
#[derive(Debug)]
pub(crate) struct HardSolver {
    solver: Solver,
    /// The nodes that all calls have spent on the latest position.
    spent: u64,
}

type Prove = fn(&mut (dyn Analyst + 'static), &mut Allowance) -> Result<(), Stopped>;

impl HardSolver {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            solver: Solver::new().seed(seed),
            spent: 0,
        }
    }

    /// Tries for a quick proof, then gets a good guess ready, and gives the rest to the proof.
    fn think<'a>(
        &mut self,
        game: &Gomoku,
        limits: &'a Limits,
        prove: Prove,
    ) -> Option<(&mut dyn Analyst, Allowance<'a>)> {
        let mut allowance = Allowance::start(limits);
        let (analyst, is_new) = self.solver.turn_to(game).ok()?;
        if is_new {
            self.spent = 0;
        }
        let budget = node_budget(game.rules());
        let max_nodes = allowance.max_nodes.min(budget);
        let stage_end = |nodes: u64| nodes.saturating_sub(self.spent).min(max_nodes);

        allowance.max_nodes = stage_end(budget / 200);
        if prove(analyst, &mut allowance).is_err() || limits.depth != u32::MAX {
            allowance.max_nodes = stage_end(budget / 16);
            let _ = analyst.improve_guesses(&mut allowance);
        }
        allowance.max_nodes = max_nodes;
        let _ = prove(analyst, &mut allowance);
        self.spent += allowance.nodes;
        Some((analyst, allowance))
    }
}

fn node_budget(rules: Rules) -> u64 {
    let is_wide = rules.cols() * (rules.rows() + 1) > u64::BITS as usize;
    MOVES / rules.cols().max(7) as u64 / if is_wide { WIDE_SLOWDOWN } else { 1 }
}

impl Search<Gomoku> for HardSolver {
    fn search(&mut self, game: &Gomoku, limits: &Limits) -> Option<Report<Cell>> {
        let rng = self.solver.rng(game);
        let (analyst, mut allowance) = self.think(game, limits, Analyst::solve)?;
        Some(super::report(analyst, rng, &mut allowance, Finding::score))
    }

    fn score_moves(&mut self, game: &Gomoku, limits: &Limits) -> Vec<(Cell, Score)> {
        self.think(game, limits, Analyst::solve_each)
            .map(|(analyst, _)| super::ranking(analyst, Finding::score))
            .unwrap_or_default()
    }
}
