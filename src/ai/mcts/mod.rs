//! Monte Carlo tree search: the simulations, over the statistics in `tree`.

mod tree;

use alloc::vec::Vec;
use core::{cmp::Reverse, fmt, iter};

use super::{
    Limits, Random, Report, Score, Search,
    limits::{Budget, Stopped},
};
use crate::{Game, Player};
use tree::Tree;

const DEFAULT_MEMORY: usize = 64 << 20;
const DEFAULT_SIMULATIONS: u64 = 100_000;
/// How far the game may have moved on for the last tree to be used again.
const MAX_PLIES_SINCE: usize = 8;
/// A playout polls the limits once in so many moves.
const POLL_INTERVAL: u32 = 256;
/// A playout that goes on for longer counts as a draw, as not every game has to end.
const MAX_PLAYOUT: u32 = 1 << 20;

/// Monte Carlo tree search with random playouts. It needs no evaluation.
///
/// Every player is taken to play for their own reward: 1 for a win and an equal share for a draw.
/// Wins, losses and draws that the tree proves are carried up, and a proof ends the search. An
/// estimate is in thousandths of a win above an equal share.
///
/// The limit on nodes counts simulations, and the one on depth bounds the tree. Without a limit
/// on nodes or time and without a stop signal, a search runs 100,000 simulations.
///
/// ```
/// use reihe::{Gomoku, Rules, ai::{Limits, Mcts, Search}};
///
/// let mut game = Gomoku::with_rules(Rules::connect_four());
/// for col in [0, 3, 0, 3, 0] {
///     game.drop_in(col)?;
/// }
/// let report = Mcts::new(1).search(&game, &Limits::none().nodes(2_000));
/// assert_eq!(report.map(|report| report.best.col), Some(0), "it blocks");
/// # Ok::<(), reihe::MoveError>(())
/// ```
#[derive(Clone)]
pub struct Mcts<G: Game> {
    tree: Tree<G::Move>,
    /// The place in the tree and the key of the position last searched.
    root: Option<(usize, u64)>,
    random: Random,
    /// The nodes that the running simulation has passed.
    path: Vec<usize>,
}

/// What the simulations are to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    BestMove,
    EveryScore,
}

impl<G: Game> Mcts<G> {
    /// A search whose playouts follow from the seed.
    pub fn new(seed: u64) -> Self {
        Self {
            tree: Tree::new(DEFAULT_MEMORY),
            root: None,
            random: Random::new(seed),
            path: Vec::new(),
        }
    }

    /// Stops the tree from growing at so many bytes instead of 64 MiB; the simulations go on.
    /// The moves of the position searched get their nodes in any case.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        (self.tree, self.root) = (Tree::new(bytes), None);
        self
    }

    /// Runs the simulations, and gives the root's place and their number.
    fn run(&mut self, game: &G, limits: &Limits, goal: Goal) -> Option<(usize, u64)> {
        let limits = limits.clone().or_nodes(DEFAULT_SIMULATIONS);
        let mut budget = Budget::start(&limits, 1);
        let any_move = game.nth_legal_move(0)?;
        let mut scratch = game.clone();
        let root = self.find_in_tree(&mut scratch).unwrap_or_else(|| {
            self.tree.restart(any_move);
            scratch.clone_from(game);
            self.tree.expand(0, &mut scratch, &mut self.random);
            0
        });
        self.root = Some((root, game.key()));
        while !self.has_reached(root, goal) && budget.spend().is_ok() {
            scratch.clone_from(game);
            if self.simulate(root, &mut scratch, goal, limits.depth, &budget) == Err(Stopped) {
                break;
            }
        }
        Some((root, budget.nodes()))
    }

    fn has_reached(&self, root: usize, goal: Goal) -> bool {
        let is_proven = |at: usize| self.tree.nodes[at].proof.is_some();
        (goal == Goal::BestMove && is_proven(root))
            || self.tree.nodes[root].children().all(is_proven)
    }

    /// The expanded node of this position, which it finds by taking back moves.
    fn find_in_tree(&self, game: &mut G) -> Option<usize> {
        let (mut at, key) = self.root?;
        let mut since = Vec::new();
        while game.key() != key {
            // Nodes left behind are not freed, so a tree that fills up starts again.
            if since.len() == MAX_PLIES_SINCE || self.tree.is_half_full() {
                return None;
            }
            since.push(game.undo()?);
        }
        for mv in since.into_iter().rev() {
            let mut children = self.tree.nodes[at].children();
            at = children.find(|&child| self.tree.nodes[child].mv == mv)?;
        }
        (!self.tree.nodes[at].children().is_empty()).then_some(at)
    }

    /// Descends to a leaf, plays on at random, and tells the nodes passed who won.
    fn simulate(
        &mut self,
        root: usize,
        game: &mut G,
        goal: Goal,
        max_depth: u32,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.path.clear();
        self.path.push(root);
        let mut at = self.tree.select(root, goal == Goal::EveryScore);
        let winner = loop {
            self.path.push(at);
            let node = &self.tree.nodes[at];
            if let Some(proof) = node.proof {
                break proof.winner;
            }
            let is_played = game.play(node.mv).is_ok();
            if is_played && node.children().is_empty() {
                // Most leaves are visited once, so children wait for a second visit.
                let may_grow = node.visits > 0 && self.path.len() <= max_depth as usize;
                if may_grow && self.tree.has_room(game.legal_move_count()) {
                    self.tree.expand(at, game, &mut self.random);
                }
            }
            match &self.tree.nodes[at] {
                node if let Some(proof) = node.proof => break proof.winner,
                node if !is_played || node.children().is_empty() => {
                    break self.play_out(game, budget)?;
                }
                _ => at = self.tree.select(at, false),
            }
        };
        self.carry_up(winner, game.players());
        Ok(())
    }

    fn play_out(&mut self, game: &mut G, budget: &Budget) -> Result<Option<Player>, Stopped> {
        for played in 1..MAX_PLAYOUT {
            let Some(Ok(())) = self.random.choose(game).map(|mv| game.play(mv)) else {
                break;
            };
            if played % POLL_INTERVAL == 0 {
                budget.poll_signals()?;
            }
        }
        Ok(game.outcome().and_then(|outcome| outcome.winner()))
    }

    fn carry_up(&mut self, winner: Option<Player>, players: usize) {
        let mut is_child_proven = false;
        for &at in self.path.iter().rev() {
            self.tree.nodes[at].record(winner, players);
            if is_child_proven {
                self.tree.try_to_prove(at, players);
            }
            is_child_proven = self.tree.nodes[at].proof.is_some();
        }
    }
}

impl<G: Game> Search<G> for Mcts<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>> {
        let (root, nodes) = self.run(game, limits, Goal::BestMove)?;
        let (tree, players) = (&self.tree, game.players());
        let best = tree.best_child(root, players)?;
        let line = iter::successors(Some(best), |&at| tree.best_child(at, players));
        let score = match tree.nodes[best].score(players) {
            // A move that is proven to draw says nothing of those that are not.
            Score::Draw if !self.has_reached(root, Goal::BestMove) => Score::Estimate(0),
            score => score,
        };
        Some(Report {
            best: tree.nodes[best].mv,
            score,
            line: line.map(|at| tree.nodes[at].mv).collect(),
            nodes,
        })
    }

    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)> {
        let Some((root, _)) = self.run(game, limits, Goal::EveryScore) else {
            return Vec::new();
        };
        let children = self.tree.nodes[self.tree.nodes[root].children()].iter();
        let mut scores: Vec<_> = children
            .map(|child| (child.mv, child.score(game.players())))
            .collect();
        scores.sort_by_key(|&(_, score)| Reverse(score));
        scores
    }
}

impl<G: Game> fmt::Debug for Mcts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mcts")
            .field("nodes", &self.tree.nodes.len())
            .finish_non_exhaustive()
    }
}
