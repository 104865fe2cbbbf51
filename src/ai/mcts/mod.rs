//! Monte Carlo tree search: the simulations, over the statistics in `tree`.

pub mod guided;
mod tree;
mod uct;

use alloc::vec::Vec;
use core::{cmp::Reverse, fmt};

use super::{
    random::Random,
    search::{
        Analysis, Budget, Limits, Line, Query, Report, Score, Search, Stopped,
        may_claim_full_board, position_id, rank,
    },
};
use crate::game::{Game, Player};
use tree::Tree;
use uct::Uct;

const DEFAULT_MEMORY: usize = 64 << 20;
const DEFAULT_SIMULATIONS: u64 = 100_000;
/// How far the game may have moved on for the last tree to be used again.
const MAX_PLIES_SINCE: usize = 8;
/// A playout polls the limits once in so many moves.
const POLL_INTERVAL: u32 = 256;
/// The root gets its children in batches of so many, between which a stop is obeyed.
const CHILDREN_PER_POLL: usize = 1024;
/// A playout that goes on for longer counts as a draw, as not every game has to end.
const MAX_PLAYOUT: u32 = 1 << 20;

/// Monte Carlo tree search with random playouts. It needs no evaluation.
///
/// Every player is taken to play for their own reward: 1 for a win and an equal share for a draw.
/// Wins, losses and draws that the tree proves are carried up, and a proof ends the search. With
/// three or more players, a win or a draw that rests on the others' self-interest ends it too, but
/// is reported as an estimate. An estimate is in thousandths of a win above an equal share.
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
    bytes: usize,
    tree: Tree<G::Move, Uct>,
    /// The place in the tree and the [`position_id`] of the position last searched.
    root: Option<(usize, u64)>,
    random: Random,
    /// The nodes that the running simulation has passed.
    path: Vec<usize>,
}

impl<G: Game> Mcts<G> {
    /// A search whose playouts follow from the seed.
    pub fn new(seed: u64) -> Self {
        Self {
            bytes: DEFAULT_MEMORY,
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
        (self.bytes, self.tree, self.root) = (bytes, Tree::new(bytes), None);
        self
    }

    /// The policy target of the last search: each move's share of the simulations, in no order.
    ///
    /// A move that is proven to lose gets none, and if the position is proven, its best moves share
    /// alike. It is empty unless `game` is the position last searched.
    pub fn policy(&self, game: &G) -> Vec<(G::Move, f32)> {
        let Some((root, _)) = self.root.filter(|&(_, id)| id == position_id(game)) else {
            return Vec::new();
        };
        let shares = (self.tree).policy(root, game.players(), |child| child.visits as f32);
        let moves = self.tree.children(root).iter().map(|child| child.mv);
        moves.zip(shares).collect()
    }

    /// Runs the simulations, and gives the root's place, their number and whether they are done.
    fn run(
        &mut self,
        game: &G,
        query: &Query<G::Move>,
        limits: &Limits,
    ) -> Option<(usize, u64, bool)> {
        let limits = limits.clone().or_nodes(DEFAULT_SIMULATIONS);
        let mut budget = Budget::start(&limits, 1);
        let any_move = game.nth_legal_move(0)?;
        if self.tree.bytes != self.bytes.min(limits.memory) {
            (self.tree, self.root) = (Tree::new(self.bytes.min(limits.memory)), None);
        }
        let mut scratch = game.clone();
        let root = self.find_in_tree(&mut scratch).unwrap_or_else(|| {
            self.tree.restart(any_move, game.legal_move_count());
            0
        });
        self.root = Some((root, position_id(game)));
        let mut simulate = || {
            self.expand_root(root, game, &mut scratch, &mut budget)?;
            while !self.has_answered(root, query) {
                budget.spend()?;
                scratch.clone_from(game);
                self.simulate(root, &mut scratch, query, limits.depth, &mut budget)?;
            }
            Ok::<(), Stopped>(())
        };
        let is_finished = simulate().is_ok();
        Some((root, budget.nodes(), is_finished))
    }

    /// Gives the root the children that it lacks, and at least one.
    fn expand_root(
        &mut self,
        root: usize,
        game: &G,
        scratch: &mut G,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        let (mut done, count) = (
            self.tree.nodes[root].children().len(),
            game.legal_move_count(),
        );
        if done < count {
            scratch.clone_from(game);
            let mut moves = game.legal_moves().skip(done);
            while done < count {
                let batch = moves.by_ref().take(CHILDREN_PER_POLL);
                let first = self.tree.push_children(batch, game.to_move());
                (self.tree).adopt_shuffled(root, first, scratch, &mut self.random);
                done += CHILDREN_PER_POLL;
                if done < count {
                    budget.poll_signals()?;
                }
            }
            self.tree.try_to_prove(root, game.players());
        }
        Ok(())
    }

    /// The best child of the root, and the score of the position.
    fn best(&self, root: usize, game: &G) -> Option<(usize, Score)> {
        let best = self.tree.best_child(root, game.players())?;
        let is_whole = self.tree.nodes[root].children().len() == game.legal_move_count();
        let score = match self.tree.nodes[best].score(game.players()) {
            Score::Loss { .. } if may_claim_full_board(game) => Score::Estimate(0),
            // One move proves a win, but it takes all of them to prove anything less.
            Score::Draw | Score::Loss { .. }
                if !(is_whole && self.has_answered(root, &Query::lines(1))) =>
            {
                Score::Estimate(0)
            }
            score => score,
        };
        Some((best, score))
    }

    fn has_answered(&self, root: usize, query: &Query<G::Move>) -> bool {
        let root = &self.tree.nodes[root];
        let mut children = self.tree.nodes[root.children()].iter();
        query.is_best_move() && root.proof.is_some()
            || children.all(|child| child.proof.is_some() || !query.allows(child.mv))
    }

    /// The expanded node of this position, which it finds by taking back moves.
    fn find_in_tree(&self, game: &mut G) -> Option<usize> {
        let (mut at, id) = self.root?;
        let mut since = Vec::new();
        while position_id(game) != id {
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
        query: &Query<G::Move>,
        max_depth: u32,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        self.path.clear();
        self.path.push(root);
        let mut at = match query.is_best_move() {
            true => self.tree.select(root, |_| true),
            false => (self.tree).select(root, |it| it.proof.is_none() && query.allows(it.mv)),
        };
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
                // Where a draw may take the place of the moves, they prove nothing.
                if may_grow
                    && !may_claim_full_board(game)
                    && self.tree.has_room(game.legal_move_count())
                {
                    self.tree.expand(at, game, &mut self.random);
                }
            }
            match &self.tree.nodes[at] {
                node if let Some(proof) = node.proof => break proof.winner,
                node if !is_played || node.children().is_empty() => {
                    break self.play_out(game, budget)?;
                }
                _ => at = self.tree.select(at, |_| true),
            }
        };
        self.backpropagate(winner, game.players());
        Ok(())
    }

    fn play_out(&mut self, game: &mut G, budget: &mut Budget) -> Result<Option<Player>, Stopped> {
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

    fn backpropagate(&mut self, winner: Option<Player>, players: usize) {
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
        let (root, nodes, is_finished) = self.run(game, &Query::lines(1), limits)?;
        let (tree, (best, score)) = (&self.tree, self.best(root, game)?);
        Some(Report {
            best: tree.nodes[best].mv,
            score,
            line: tree.line(best, game.players()),
            nodes,
            is_finished,
        })
    }

    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)> {
        let Some((root, ..)) = self.run(game, &Query::all(), limits) else {
            return Vec::new();
        };
        let children = self.tree.children(root);
        let scored = children.iter().map(|it| (it.mv, it.score(game.players())));
        let lacking = game.legal_moves().skip(children.len());
        let scores = scored.chain(lacking.map(|mv| (mv, Score::Estimate(0))));
        let ranked =
            |(best, score): (usize, _)| rank(scores.collect(), self.tree.nodes[best].mv, score);
        self.best(root, game).map_or_else(Vec::new, ranked)
    }

    /// The moves are in the order of their simulations, and the depth is the first line's length.
    fn analyse(&mut self, game: &G, query: &Query<G::Move>, limits: &Limits) -> Analysis<G::Move> {
        let Some((root, nodes, is_finished)) = self.run(game, query, limits) else {
            return Analysis::empty();
        };
        let (tree, players) = (&self.tree, game.players());
        let children = tree.nodes[root].children().rev();
        let mut best: Vec<_> = children
            .filter(|&at| query.allows(tree.nodes[at].mv))
            .collect();
        best.sort_by_key(|&at| Reverse(tree.move_rank(root, at, players)));
        let mut ceiling = Score::Win { plies: 0 };
        let line = |at: usize| {
            ceiling = tree.nodes[at].score(players).capped_at(ceiling);
            Line {
                moves: tree.line(at, players),
                score: ceiling,
                win_probability: tree::reward(ceiling, players),
            }
        };
        let mut lines: Vec<_> = best.into_iter().take(query.count).map(line).collect();
        lines.sort_by_key(|line| Reverse(line.score));
        Analysis {
            depth: lines.first().map_or(0, |line| line.moves.len() as u32),
            lines,
            nodes,
            is_finished,
        }
    }
}

impl<G: Game> fmt::Debug for Mcts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mcts")
            .field("nodes", &self.tree.nodes.len())
            .finish_non_exhaustive()
    }
}
