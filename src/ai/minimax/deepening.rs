//! Iterative deepening for minimax: which root moves there are, and how each is searched.

use alloc::vec::Vec;

use super::alpha_beta::{AlphaBeta, Node};
use crate::{
    ai::search::{Control, Coverage, IterativeDeepening, Query, Root, RootMove, Stopped, Window},
    game::Game,
    rng::Rng,
};

/// Keeps the recursion shallow.
pub(super) const MAX_DEPTH: u32 = 250;
/// Shuffling more root moves than this would hold up a stop.
const MAX_SHUFFLED: usize = 1 << 16;

pub(super) struct Deepening<'a, G: Game> {
    pub(super) walk: AlphaBeta<'a, G>,
    /// The candidates at the root, unless an earlier call has made its root from them.
    pub(super) candidates: (Vec<G::Move>, Coverage),
    pub(super) rng: &'a mut Rng,
    pub(super) doubles_depth: bool,
}

impl<'a, G: Game> IterativeDeepening<'a> for Deepening<'a, G> {
    type Move = G::Move;
    type Frame = Node<G::Move>;

    fn control(&mut self) -> &mut Control<'a, Self::Frame> {
        &mut self.walk.control
    }

    /// Ties are broken at random.
    fn root_moves(&mut self, query: &Query<G::Move>) -> (Vec<RootMove<G::Move>>, Coverage) {
        // The candidates for the best move need not hold the second best.
        let (moves, coverage) = match query.allows_all() && self.candidates.0.len() >= query.count {
            true => (core::mem::take(&mut self.candidates.0), self.candidates.1),
            false => {
                let allowed = self.walk.game.legal_moves().filter(|&mv| query.allows(mv));
                (allowed.collect(), Coverage::Complete)
            }
        };
        let mut tie_breaks = Vec::from_iter(0..moves.len());
        (self.rng).shuffle(&mut tie_breaks[..moves.len().min(MAX_SHUFFLED)]);
        let moves = moves.into_iter().zip(tie_breaks);
        let moves = moves.map(|(mv, tie_break)| RootMove::new(mv, 0, tie_break as i32));
        (moves.collect(), coverage)
    }

    fn next_depth(&self, root: &Root<G::Move, Self::Frame>) -> Option<u32> {
        let step = if self.doubles_depth { root.depth } else { 1 };
        let depth = (root.depth + step.max(1)).min(self.walk.max_depth);
        (!root.is_settled() && depth > root.depth).then_some(depth)
    }

    fn search_next(&mut self, root: &mut Root<G::Move, Self::Frame>) -> Result<(), Stopped> {
        let (next, rival) = (&root.moves[root.next], root.line_to_beat());
        let window = match rival.map(|place| &root.moves[place]) {
            Some(it) => Window::FULL.above(it.value - i32::from(next.tie_break < it.tie_break)),
            None if next.is_settled(root.depth - 1) => return Ok(()),
            None => Window::FULL,
        };
        let found = self.walk.search_move(next.mv, root.depth - 1, window)?;
        let searched = &mut root.moves[root.next];
        (searched.value, searched.is_final) = (found.value, found.is_final);
        if found.value > window.alpha {
            searched.sequel.clear();
            searched.sequel.extend(self.walk.line.iter().rev());
            if rival.is_some() {
                root.promote();
            }
        }
        Ok(())
    }

    fn principal_variation(&mut self, first: &RootMove<G::Move>) -> Vec<G::Move> {
        [&[first.mv], &first.sequel[..]].concat()
    }
}
