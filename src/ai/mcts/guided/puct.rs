//! The tree with priors and values, and how a simulation chooses in it.

use core::{cmp::Reverse, hint::select_unpredictable, num::NonZeroU32};

use crate::{ai::mcts::tree, learning::value_of};

/// The root is always the first node.
pub(super) const ROOT: usize = 0;
/// Below the root, a move that is not yet tried is taken to be worse than its position: by this much
/// times the square root of the tried moves' priors.
const FIRST_PLAY_REDUCTION: f32 = 0.2;
/// How far a logit can lie below the greatest, so that no prior rounds to 0.
const LOGIT_RANGE: f32 = 60.0;

/// Its nodes' moves are actions, and their rewards are values from -1 to 1.
pub(super) type Tree = tree::Tree<u32, Puct>;
pub(super) type Node = tree::Node<u32, Puct>;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Puct {
    pub(super) prior: f32,
    /// The mean value for the player who moves next, who may be any.
    pub(super) next_mean: f32,
    /// Where the position's logits end in the searcher's store, while it has no children for them.
    pub(super) logits_end: Option<NonZeroU32>,
}

impl Node {
    #[inline]
    fn is_untried(&self) -> bool {
        self.visits == 0 && self.proof.is_none()
    }

    /// What the move is worth to its mover, or `untried` if nothing is known.
    #[inline]
    pub(super) fn value_or(&self, untried: f32) -> f32 {
        match self.proof {
            Some(proof) => value_of(proof.winner, self.mover),
            None if self.visits == 0 => untried,
            None => self.mean,
        }
    }
}

impl Tree {
    /// Gives a node's children the softmax of their actions' logits.
    pub(super) fn set_priors(&mut self, at: usize, logits: &[f32]) {
        let children = self.nodes[at].children();
        let children = &mut self.nodes[children];
        for child in &mut *children {
            child.stats.prior = logits[child.mv as usize];
        }
        softmax(children, |child| &mut child.stats.prior);
        self.order(at);
    }

    /// Puts the untried children last, and those in the order of their priors. So they are tried
    /// one after the other, and a choice need look no further than the first of them.
    pub(super) fn order(&mut self, at: usize) {
        let children = self.nodes[at].children();
        let key = |child: &Node| (child.is_untried(), Reverse(child.stats.prior.to_bits()));
        self.nodes[children].sort_unstable_by_key(key);
    }

    /// Of children in [`order`](Self::order), the one whose value and unspent prior add up to the
    /// most.
    #[inline]
    pub(super) fn select(&self, at: usize, exploration: f32) -> usize {
        let parent = &self.nodes[at];
        let exploration = exploration * libm::sqrtf(parent.visits as f32);
        let (mut best, mut highest, mut tried) = (parent.children().start, f32::MIN, 0.0);
        for (place, child) in parent.children().zip(self.children(at)) {
            let bonus = exploration * child.stats.prior;
            if child.is_untried() {
                let explored = if at == ROOT { 0.0 } else { libm::sqrtf(tried) };
                let bound = parent.stats.next_mean - FIRST_PLAY_REDUCTION * explored + bonus;
                return select_unpredictable(bound > highest, place, best);
            }
            tried += child.stats.prior;
            if !child.is_lost() {
                let bound = child.value_or(0.0) + bonus / (1.0 + child.visits as f32);
                best = select_unpredictable(bound > highest, place, best);
                highest = if bound > highest { bound } else { highest };
            }
        }
        best
    }
}

/// Turns the logit that each item has into its probability.
#[inline]
pub(super) fn softmax<T>(items: &mut [T], logit: impl Fn(&mut T) -> &mut f32) {
    let greatest = (items.iter_mut().map(&logit)).fold(f32::MIN, |max, it| it.max(max));
    let mut total = 0.0;
    for number in items.iter_mut().map(&logit) {
        *number = libm::expf((*number - greatest).max(-LOGIT_RANGE));
        total += *number;
    }
    items.iter_mut().for_each(|item| *logit(item) /= total);
}
