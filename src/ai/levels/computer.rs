//! A search with a level's budget.

use alloc::{boxed::Box, vec::Vec};

use crate::{
    ai::search::{Analysis, Limits, Query, Report, Score, Search},
    game::Game,
};

/// The computer player of a [`Level`](crate::Level), from
/// [`Playable::computer`](crate::ai::Playable::computer).
pub type Computer<G> = Box<dyn Search<G> + Send + Sync>;

/// A search that has so many nodes for one position, over all calls.
pub(super) struct Budgeted<G> {
    search: Computer<G>,
    nodes: u64,
    nodes_left: u64,
}

impl<G: Game> Budgeted<G> {
    pub(super) fn new(search: Computer<G>, nodes: u64) -> Self {
        Self {
            search,
            nodes,
            nodes_left: nodes,
        }
    }
}

impl<G: Game> Search<G> for Budgeted<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>> {
        let limits = limits.clone().nodes(self.nodes_left);
        let mut report = self.search.search(game, &limits)?;
        self.nodes_left -= report.nodes;
        report.is_finished |= self.nodes_left == 0;
        Some(report)
    }

    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)> {
        (self.search).score_moves(game, &limits.clone().nodes(self.nodes))
    }

    fn analyse(&mut self, game: &G, query: &Query<G::Move>, limits: &Limits) -> Analysis<G::Move> {
        let limits = limits.clone().nodes(self.nodes_left);
        let mut analysis = self.search.analyse(game, query, &limits);
        self.nodes_left -= analysis.nodes;
        analysis.is_finished |= self.nodes_left == 0;
        analysis
    }
}
