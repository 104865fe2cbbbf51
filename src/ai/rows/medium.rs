//! The level that a casual player can beat.

use alloc::vec::Vec;

use super::nodes_in_a_second;
use crate::{
    Cell, Game, Gomoku,
    ai::{Limits, Minimax, Report, Score, Search, minimax::mix, playable::MEDIUM_DEPTH},
};

/// Medium is careless in one of so many positions.
const CARELESS_ONE_IN: u64 = 4;

/// Always takes a win and blocks a loss, and mostly looks further.
///
/// A shallow search alone would not do: with the evaluation it never loses tic-tac-toe.
pub(super) struct Medium {
    careful: Minimax<Gomoku>,
    /// Sees as far as the opponent's reply, and judges nothing.
    careless: Minimax<Gomoku>,
    seed: u64,
}

impl Medium {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            careful: Minimax::new(seed),
            careless: Minimax::with_candidates(seed, |_, _| 0),
            seed,
        }
    }

    fn search_for(&mut self, game: &Gomoku, limits: &Limits) -> (&mut Minimax<Gomoku>, Limits) {
        let through_reply = (game.stones_left() + game.rules().stones_per_turn().1) as u32;
        let limits = limits.clone().nodes(nodes_in_a_second(game) / 4);
        if mix(game.key() ^ mix(self.seed)).is_multiple_of(CARELESS_ONE_IN) {
            (&mut self.careless, limits.depth(through_reply))
        } else {
            (
                &mut self.careful,
                limits.depth(through_reply.max(MEDIUM_DEPTH)),
            )
        }
    }
}

impl Search<Gomoku> for Medium {
    fn search(&mut self, game: &Gomoku, limits: &Limits) -> Option<Report<Cell>> {
        let (search, limits) = self.search_for(game, limits);
        search.search(game, &limits)
    }

    fn score_moves(&mut self, game: &Gomoku, limits: &Limits) -> Vec<(Cell, Score)> {
        let (search, limits) = self.search_for(game, limits);
        search.score_moves(game, &limits)
    }
}
