//! The search tree, with its statistics and proofs.

use alloc::{vec, vec::Vec};
use core::{iter, ops::Range};

use crate::{
    ai::search::Score,
    game::{Outcome, Player},
};

/// How the game ends from a position if everybody plays for themselves.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Proof {
    pub(super) winner: Option<Player>,
    plies: u16,
    /// Whether it ends so even if the others play together against the winner, or for a draw
    /// however anybody plays.
    is_forced: bool,
}

impl From<Outcome> for Proof {
    fn from(outcome: Outcome) -> Self {
        Self {
            winner: outcome.winner(),
            plies: 0,
            is_forced: true,
        }
    }
}

/// A move and the position that it leads to, with what a search keeps to choose by.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Node<M, S> {
    pub(super) mv: M,
    pub(super) mover: Player,
    children: Range<u32>,
    pub(super) visits: u32,
    /// The mover's mean reward.
    pub(super) mean: f32,
    pub(super) stats: S,
    pub(super) proof: Option<Proof>,
}

impl<M, S: Default> Node<M, S> {
    fn new(mv: M, mover: Player) -> Self {
        Self {
            mv,
            mover,
            children: 0..0,
            visits: 0,
            // Above any tried move, so that each is tried once.
            mean: f32::MAX,
            stats: S::default(),
            proof: None,
        }
    }

    /// The places of the children in the tree; none until the node is expanded.
    pub(super) fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// What the move is worth to its mover. With three or more players, a win or a draw that
    /// rests on the others playing for themselves is no proof in the sense of [`Score`].
    pub(super) fn score(&self, players: usize) -> Score {
        let is_forced = players <= 2 || self.proof.is_some_and(|proof| proof.is_forced);
        match self.maxn_score(players) {
            Score::Win { .. } if !is_forced => estimate(1.0, players),
            Score::Draw if !is_forced => Score::Estimate(0),
            score => score,
        }
    }

    /// What the move is worth to its mover under max-n: if everybody plays for themselves.
    fn maxn_score(&self, players: usize) -> Score {
        let Some(Proof { winner, plies, .. }) = self.proof else {
            return match self.visits {
                0 => Score::Estimate(0),
                _ => estimate(self.mean, players),
            };
        };
        let plies = u32::from(plies) + 1;
        match winner {
            Some(winner) if winner == self.mover => Score::Win { plies },
            Some(_) => Score::Loss { plies },
            None => Score::Draw,
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        let winner = self.proof.and_then(|proof| proof.winner);
        winner.is_some_and(|winner| winner != self.mover)
    }

    /// Counts a visit that gave the mover this reward, and gives its weight in the mean.
    pub(super) fn visit(&mut self, reward: f32) -> f32 {
        let earlier = if self.visits == 0 { 0.0 } else { self.mean };
        self.visits = self.visits.saturating_add(1);
        let weight = 1.0 / self.visits as f32;
        self.mean = earlier + (reward - earlier) * weight;
        weight
    }
}

/// A reward in thousandths of a win above an equal share.
fn estimate(reward: f32, players: usize) -> Score {
    Score::Estimate(((reward - 1.0 / players as f32) * 1000.0) as i32)
}

/// The mean reward that a score stands for.
pub(super) fn reward(score: Score, players: usize) -> f32 {
    match score {
        Score::Win { .. } => 1.0,
        Score::Loss { .. } => 0.0,
        Score::Draw => 1.0 / players as f32,
        Score::Estimate(value) => (1.0 / players as f32 + value as f32 / 1000.0).clamp(0.0, 1.0),
    }
}

/// All nodes in one vector, each node's children side by side.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tree<M, S> {
    pub(super) nodes: Vec<Node<M, S>>,
    pub(super) bytes: usize,
    pub(super) max_nodes: usize,
}

impl<M: Copy, S: Clone + Default> Tree<M, S> {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            nodes: Vec::new(),
            bytes,
            max_nodes: (bytes / size_of::<Node<M, S>>()).min(u32::MAX as usize),
        }
    }

    pub(super) fn is_half_full(&self) -> bool {
        self.nodes.len() > self.max_nodes / 2
    }

    /// Starts again with a root at place 0, which stands for no move: `any_move` fills the field.
    pub(super) fn restart(&mut self, any_move: M, children: usize) {
        self.nodes.clear();
        self.nodes.reserve_exact(1 + children);
        self.nodes.push(Node::new(any_move, Player::FIRST));
    }

    pub(super) fn has_room(&self, children: usize) -> bool {
        self.nodes.len() + children <= self.max_nodes
    }

    /// Appends nodes for these moves, and gives the place of the first.
    pub(super) fn push_children(&mut self, moves: impl Iterator<Item = M>, mover: Player) -> usize {
        let first = self.nodes.len();
        (self.nodes).extend(moves.map(|mv| Node::new(mv, mover)));
        first
    }

    /// Adds the nodes from `first` on to a node's children, and proves those that end the game.
    /// Any children that it has must come right before them.
    pub(super) fn adopt(
        &mut self,
        at: usize,
        first: usize,
        mut outcome_after: impl FnMut(M) -> Option<Outcome>,
    ) {
        for child in &mut self.nodes[first..] {
            child.proof = outcome_after(child.mv).map(Proof::from);
        }
        let start = first - self.nodes[at].children().len();
        self.nodes[at].children = start as u32..self.nodes.len() as u32;
    }

    pub(super) fn children(&self, at: usize) -> &[Node<M, S>] {
        &self.nodes[self.nodes[at].children()]
    }

    /// Makes a node the root at place 0, and frees all that is not below it.
    pub(super) fn keep(&mut self, at: usize) {
        let (mut kept, mut next) = (vec![self.nodes[at].clone()], 0);
        while next < kept.len() {
            let (first, children) = (kept.len() as u32, kept[next].children());
            kept.extend_from_slice(&self.nodes[children]);
            kept[next].children = first..kept.len() as u32;
            next += 1;
        }
        self.nodes.clear();
        self.nodes.append(&mut kept);
    }

    /// The score of the best children, if proofs leave nothing to search for.
    pub(super) fn settled(&self, at: usize, players: usize) -> Option<Score> {
        let children = self.children(at);
        let is_settled = self.nodes[at].proof.is_some() || children.iter().all(Node::is_lost);
        let scores = children.iter().map(|child| child.maxn_score(players));
        is_settled.then(|| scores.max())?
    }

    /// Each child's share of the `weight`. Proofs come first: where they settle the choice, the best
    /// moves share alike, and otherwise a move that loses gets nothing.
    pub(super) fn policy(
        &self,
        at: usize,
        players: usize,
        weight: impl Fn(&Node<M, S>) -> f32,
    ) -> Vec<f32> {
        let (children, settled) = (self.children(at), self.settled(at, players));
        let is_open = |child: &Node<M, S>| match settled {
            Some(best) => child.maxn_score(players) == best,
            None => !child.is_lost(),
        };
        let open = children.iter().filter(|child| is_open(child));
        let (count, total) = (open.clone().count(), open.map(&weight).sum::<f32>());
        let share = |child| match is_open(child) {
            true if settled.is_none() && total > 0.0 => weight(child) / total,
            true => 1.0 / count as f32,
            false => 0.0,
        };
        children.iter().map(share).collect()
    }

    /// The child to play.
    pub(super) fn best_child(&self, at: usize, players: usize) -> Option<usize> {
        let children = self.nodes[at].children();
        children.max_by_key(|&child| self.move_rank(at, child, players))
    }

    /// Greatest for a proven win, then the most tried that is not lost, then the slowest loss.
    pub(super) fn move_rank(&self, at: usize, child: usize, players: usize) -> (Score, u32) {
        let (is_proven, child) = (self.nodes[at].proof.is_some(), &self.nodes[child]);
        match child.maxn_score(players) {
            Score::Estimate(_) | Score::Draw if !is_proven => (Score::Draw, child.visits),
            score => (score, child.visits),
        }
    }

    /// The move of a node, and the best moves after it.
    pub(super) fn line(&self, at: usize, players: usize) -> Vec<M> {
        let nodes = iter::successors(Some(at), |&at| self.best_child(at, players));
        nodes.map(|at| self.nodes[at].mv).collect()
    }

    /// Proves a node if a move wins, or if all moves are proven and agree on who wins.
    pub(super) fn try_to_prove(&mut self, at: usize, players: usize) {
        let children = self.children(at);
        let proven = children.iter().filter(|child| child.proof.is_some());
        let Some(best) = proven.max_by_key(|child| child.maxn_score(players)) else {
            return;
        };
        let winner_of = |child: &Node<M, S>| child.proof.map(|proof| proof.winner);
        let is_certain = match best.maxn_score(players) {
            Score::Win { .. } => true,
            Score::Draw => children.iter().all(|child| child.proof.is_some()),
            // A player who loses anyway may still choose who wins.
            _ => children
                .iter()
                .all(|child| winner_of(child) == winner_of(best)),
        };
        let forces = |child: &Node<M, S>| {
            winner_of(child) == winner_of(best) && child.proof.is_some_and(|it| it.is_forced)
        };
        let is_own_win = winner_of(best) == Some(Some(best.mover));
        let is_forced = forces(best) && (is_own_win || children.iter().all(forces));
        self.nodes[at].proof = best.proof.filter(|_| is_certain).map(|proof| Proof {
            winner: proof.winner,
            plies: proof.plies.saturating_add(1),
            is_forced,
        });
    }
}
