//! From a searched tree to a move and a policy target.

use alloc::{vec, vec::Vec};

use super::{
    gumbel::{Halving, improved_logit},
    noise,
    puct::{Node, ROOT, Tree},
};
use crate::{gomoku::Cell, learning::Learnable, rng::Rng};

/// What a guided search has found in one position.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Choice<M = Cell> {
    /// The move to play, as the temperature has drawn it.
    pub best: M,
    /// The policy target: each action's share of the visits, or with Gumbel selection the improved
    /// prior. A move that is proven to lose gets none, and if the position is proven, its best
    /// moves share alike.
    pub policy: Vec<f32>,
    /// The simulations that began with each action, those of a reused tree included.
    pub visits: Vec<u32>,
    /// What the position is worth to the player to move under that policy, from -1 to 1.
    pub value: f32,
    /// Whether the value is certain, in the sense of [`Score`](crate::ai::Score).
    pub is_proven: bool,
}

impl<M> Choice<M> {
    /// `None` only for a game whose actions do not fit its moves.
    pub(super) fn new(
        tree: &Tree,
        game: &impl Learnable<Move = M>,
        halving: Option<&mut Halving>,
        temperature: f32,
        rng: &mut Rng,
    ) -> Option<Self> {
        let (root, children, players) = (&tree.nodes[ROOT], tree.children(ROOT), game.players());
        let is_settled = tree.settled(ROOT, players).is_some();
        let open = || children.iter().filter(|child| !child.is_lost());
        let shares = if halving.is_some() {
            let logit = improved_logit(tree);
            let greatest = open().map(&logit).fold(f32::MIN, f32::max);
            tree.policy(ROOT, players, |child| libm::expf(logit(child) - greatest))
        } else if open().any(|child| child.visits > 0) {
            tree.policy(ROOT, players, |child| child.visits as f32)
        } else {
            tree.policy(ROOT, players, |child| child.stats.prior)
        };
        let winner = halving
            .filter(|_| !is_settled)
            .and_then(|it| it.winner(tree));
        let best = match winner {
            Some(winner) => &tree.nodes[winner],
            None => draw(children, &shares, temperature, rng),
        };

        let mut choice = Self {
            best: game.move_of(best.mv as usize).ok()?,
            policy: vec![0.0; game.action_count()],
            visits: vec![0; game.action_count()],
            value: 0.0,
            is_proven: is_settled && best.score(players).is_proven(),
        };
        for (child, share) in children.iter().zip(shares) {
            let action = child.mv as usize;
            (choice.policy[action], choice.visits[action]) = (share, child.visits);
            choice.value += share * child.value_or(root.stats.next_mean);
        }
        // The sum is not exact.
        choice.value = match is_settled {
            true => best.value_or(0.0),
            false => choice.value.clamp(-1.0, 1.0),
        };
        Some(choice)
    }
}

/// A child in proportion to its share to the power of 1 over the temperature. Of equals, which only
/// a temperature of 0 leaves, the one with the better value.
fn draw<'a>(children: &'a [Node], shares: &[f32], temperature: f32, rng: &mut Rng) -> &'a Node {
    let mut best = (&children[0], (f32::MIN, f32::MIN));
    for (child, &share) in children.iter().zip(shares).filter(|(_, it)| **it > 0.0) {
        let noisy = libm::logf(share) + temperature * noise::gumbel(rng);
        let rank = (noisy, child.value_or(-1.0));
        if rank > best.1 {
            best = (child, rank);
        }
    }
    best.0
}
