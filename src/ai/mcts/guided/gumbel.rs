//! Gumbel root selection, after Danihelka and others, "Policy improvement by planning with Gumbel".

use alloc::vec::Vec;

use super::{
    noise,
    puct::{Node, ROOT, Tree},
};
use crate::rng::Rng;

/// As in mctx, the best value is worth `VALUE_SCALE * (VISIT_OFFSET + the most visits)` more in logits
/// than the worst, however little they differ.
const VALUE_SCALE: f32 = 0.1;
const VISIT_OFFSET: f32 = 50.0;
/// mctx has 1e-8, which would blow the rounding errors of equal values up to the full scale.
const LEAST_SPREAD: f32 = 1e-3;

/// Sequential halving: the contenders take turns, and after each round the worse half drops out.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Halving {
    /// The root's children with their noise. The contenders come first, and the others move up
    /// when one of those is proven to lose.
    ranking: Vec<(usize, f32)>,
    contenders: usize,
    simulations_per_round: usize,
    /// The simulations of this round so far.
    turn: usize,
}

impl Halving {
    pub(super) fn begin(
        &mut self,
        tree: &Tree,
        moves: usize,
        simulations: usize,
        temperature: f32,
        rng: &mut Rng,
    ) {
        let children = tree.nodes[ROOT].children();
        self.ranking.clear();
        (self.ranking).extend(children.map(|at| (at, temperature * noise::gumbel(rng))));
        self.contenders = self.ranking.len();
        self.rank(tree, |child| libm::logf(child.stats.prior));
        self.contenders = self.contenders.min(moves).min(simulations.max(1));
        let rounds = self.contenders.next_power_of_two().ilog2().max(1);
        (self.simulations_per_round, self.turn) = (simulations / rounds as usize, 0);
    }

    /// The child for the next simulation. Some child must not be lost.
    pub(super) fn select(&mut self, tree: &Tree) -> usize {
        let turns_each = (self.simulations_per_round / self.contenders).max(1);
        if self.contenders > 2 && self.turn >= turns_each * self.contenders {
            self.rank(tree, improved_logit(tree));
            (self.contenders, self.turn) = (self.contenders.div_ceil(2), 0);
        }
        loop {
            let place = self.turn % self.contenders;
            let (child, _) = self.ranking[place];
            if !tree.nodes[child].is_lost() {
                self.turn += 1;
                return child;
            }
            self.ranking.remove(place);
            self.contenders = self.contenders.min(self.ranking.len());
        }
    }

    /// The best contender that is not lost, or else the next in line.
    pub(super) fn winner(&mut self, tree: &Tree) -> Option<usize> {
        self.rank(tree, improved_logit(tree));
        let mut children = self.ranking.iter().map(|&(child, _)| child);
        children.find(|&child| !tree.nodes[child].is_lost())
    }

    /// Whether it can choose among the children of this tree's root.
    #[cfg(feature = "serde")]
    pub(super) fn fits(&self, tree: &Tree) -> bool {
        let mut ranked = Vec::from_iter(self.ranking.iter().map(|&(child, _)| child));
        ranked.sort_unstable();
        let mut children = tree.nodes[ROOT].children();
        (1..=ranked.len()).contains(&self.contenders)
            && self.turn.max(self.simulations_per_round) < 1 << 30
            && ranked.iter().all(|child| children.contains(child))
            && children.all(|at| tree.nodes[at].is_lost() || ranked.binary_search(&at).is_ok())
    }

    fn rank(&mut self, tree: &Tree, logit: impl Fn(&Node) -> f32) {
        let score = |&(child, gumbel): &(usize, f32)| gumbel + logit(&tree.nodes[child]);
        self.ranking[..self.contenders].sort_by(|a, b| score(b).total_cmp(&score(a)));
    }
}

/// The logit of a child of the root in the improved policy, as mctx's
/// `qtransform_completed_by_mix_value` gives it.
pub(super) fn improved_logit(tree: &Tree) -> impl Fn(&Node) -> f32 {
    let (root, children) = (&tree.nodes[ROOT], tree.children(ROOT));
    let (mut visits, mut most_visits, mut priors, mut values) = (0.0, 0, f32::MIN_POSITIVE, 0.0);
    // What is left of the root's total without its children's is the network's own value.
    let mut own_total = root.stats.next_mean * root.visits as f32;
    for child in children.iter().filter(|child| child.visits > 0) {
        visits += child.visits as f32;
        most_visits = child.visits.max(most_visits);
        own_total -= child.mean * child.visits as f32;
        priors += child.stats.prior;
        values += child.stats.prior * child.value_or(0.0);
    }
    let own = own_total / (root.visits as f32 - visits).max(1.0);
    // A move that is not tried is worth what the prior expects of those that are.
    let untried = (own + visits * values / priors) / (1.0 + visits);
    let completed = children.iter().map(|child| child.value_or(untried));
    let (least, most) = completed.fold((f32::MAX, f32::MIN), |(least, most), it| {
        (least.min(it), most.max(it))
    });
    let scale =
        VALUE_SCALE * (VISIT_OFFSET + most_visits as f32) / (most - least).max(LEAST_SPREAD);
    move |child| libm::logf(child.stats.prior) + scale * (child.value_or(untried) - least)
}
