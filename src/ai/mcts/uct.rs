//! How the search without a guide grows its tree and chooses in it: by upper confidence bounds.

use super::tree::{Node, Tree};
use crate::{
    ai::{
        random::Random,
        search::{growth, outcome_after},
    },
    game::{Game, Player},
};

/// How much a little-tried move is favoured, for rewards between 0 and 1.
const EXPLORATION: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Uct {
    /// `1 / sqrt(visits)`, kept so that choosing among children takes no roots.
    uncertainty: f32,
    /// `EXPLORATION * sqrt(ln(visits))`, the factor of its children's uncertainty, kept likewise.
    exploration: f32,
}

impl<M> Node<M, Uct> {
    pub(super) fn record(&mut self, winner: Option<Player>, players: usize) {
        let weight = self.visit(match winner {
            Some(winner) => f32::from(winner == self.mover),
            None => 1.0 / players as f32,
        });
        self.stats = Uct {
            uncertainty: libm::sqrtf(weight),
            exploration: EXPLORATION * libm::sqrtf(libm::logf(self.visits as f32)),
        };
    }
}

impl<M: Copy> Tree<M, Uct> {
    /// Gives a node all its children.
    pub(super) fn expand(
        &mut self,
        at: usize,
        game: &mut impl Game<Move = M>,
        random: &mut Random,
    ) {
        growth::reserve(&mut self.nodes, game.legal_move_count(), self.max_nodes);
        let first = self.push_children(game.legal_moves(), game.to_move());
        self.adopt_shuffled(at, first, game, random);
        self.try_to_prove(at, game.players());
    }

    /// As [`adopt`](Self::adopt), in random order.
    pub(super) fn adopt_shuffled(
        &mut self,
        at: usize,
        first: usize,
        game: &mut impl Game<Move = M>,
        random: &mut Random,
    ) {
        random.shuffle(&mut self.nodes[first..]);
        self.adopt(at, first, |mv| outcome_after(game, mv));
    }

    /// Of the children that are `wanted`, the one with the best upper confidence bound.
    pub(super) fn select(&self, at: usize, wanted: impl Fn(&Node<M, Uct>) -> bool) -> usize {
        let parent = &self.nodes[at];
        let children = (parent.children().start as u32..).zip(self.children(at));
        // Bounds are never negative, so their bits are in order. With the place in the low bits,
        // finding the first of the best takes no branch.
        let ranks = children.map(|(at, child)| {
            let bound = child.mean + parent.stats.exploration * child.stats.uncertainty;
            let is_open = wanted(child) && !child.is_lost();
            let bits = if is_open { bound.to_bits() + 1 } else { 0 };
            u64::from(bits) << 32 | u64::from(!at)
        });
        !(ranks.fold(0, u64::max) as u32) as usize
    }
}
