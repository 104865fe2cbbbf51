//! What there is to learn from a game of self-play.

use std::slice;

use reihe::Cell;
use reihe::ai::internals::engine::{Encoder, Quiet};

use super::detours::Detour;
use super::self_play::{SelfPlayGame, Value, WIN};

/// The value that means odds of e to 1.
const LOGIT: f32 = 256.0;
/// How much of a position's probability comes from the rest of the game rather than from its search.
const TD_LAMBDA: f32 = 0.8;
/// A move that is worse by so much gets e times less of the policy.
const TEMPERATURE: f32 = 40.0;

/// The moves to a position: some of a game's, and then at least one more.
#[derive(Clone, Copy)]
pub struct Variation<'a> {
    trunk: &'a [Cell],
    branch: &'a [Cell],
}

impl Variation<'_> {
    pub fn moves(self) -> Vec<Cell> {
        [self.trunk, self.branch].concat()
    }

    /// 0 if Black is to move, and 1 if White is.
    pub fn mover(self) -> usize {
        (self.trunk.len() + self.branch.len()) % 2
    }
}

/// What there is to learn in a position.
pub struct Label<'a> {
    pub variation: Variation<'a>,
    /// The odds of each move being the best. It is empty if all lose, or if none was searched.
    pub policy: Box<[(Cell, f32)]>,
    /// Of a win for the mover.
    pub probability: f32,
}

impl SelfPlayGame {
    /// Tells `learn` each position that has a value and in which a search would ask for an
    /// estimate: those of the game, those after the other moves of a verdict, and those of detours.
    pub fn for_each_label<'a>(&'a self, encoder: &Encoder, learn: impl FnMut(Quiet, Label<'a>)) {
        let probabilities = self.win_probabilities();
        let mut tree = Vec::new();
        for (ply, (played, verdict)) in self.moves.iter().zip(&self.verdicts).enumerate() {
            let mut branch = |branch: &'a [Cell], targets: Option<(Box<[_]>, f32)>| {
                let trunk = &self.moves[..ply];
                tree.extend((ply..).zip(branch).map(|(ply, &cell)| (ply, cell, None)));
                let (.., label) = tree.last_mut().expect("a branch has a move");
                *label = targets.map(|(policy, probability)| Label {
                    variation: Variation { trunk, branch },
                    policy,
                    probability,
                });
            };
            for Detour { moves, best, .. } in self.detours.iter().filter(|it| it.ply == ply) {
                branch(moves, Some((policy(&[*best]), probability(best.1))));
            }
            for (other, value) in verdict.iter().filter(|it| it.0 != *played) {
                branch(
                    slice::from_ref(other),
                    Some(([].into(), probability(-value))),
                );
            }
            let next = self.verdicts.get(ply + 1).filter(|it| !it.is_empty());
            let targets = next.map(|next| (policy(next), probabilities[ply + 1]));
            branch(slice::from_ref(played), targets);
        }
        encoder.for_each_quiet(tree, learn);
    }

    /// The mover's probability of winning before each move, by TD(λ): the search's own, and a share
    /// of how much better the move that was played turned out than the search thought.
    fn win_probabilities(&self) -> Vec<f32> {
        let mut probabilities = vec![0.5; self.moves.len()];
        for (ply, verdict) in self.verdicts.iter().enumerate().rev() {
            let Some(&(_, best)) = verdict.first() else {
                break;
            };
            let played = verdict.iter().find(|it| it.0 == self.moves[ply]);
            let surprise = match (played, probabilities.get(ply + 1)) {
                (Some(&(_, value)), Some(next)) => 1.0 - next - probability(value),
                _ => 0.0,
            };
            probabilities[ply] = (probability(best) + TD_LAMBDA * surprise).clamp(0.0, 1.0);
        }
        probabilities
    }
}

fn probability(value: Value) -> f32 {
    1.0 / (1.0 + libm::expf(-value as f32 / LOGIT))
}

fn policy(verdict: &[(Cell, Value)]) -> Box<[(Cell, f32)]> {
    let odds = |value: Value| libm::expf((value - verdict[0].1) as f32 / TEMPERATURE);
    let holding = verdict.iter().filter(|it| it.1 > -WIN / 2);
    let odds = holding.map(|&(cell, value)| (cell, odds(value)));
    odds.filter(|&(_, odds)| odds > 0.001).collect()
}
