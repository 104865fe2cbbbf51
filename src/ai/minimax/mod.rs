//! Minimax: deepening step by step from the root, over the walk in `tree`.

mod table;
mod tree;
mod value;

use alloc::{sync::Arc, vec, vec::Vec};
use core::{cmp::Reverse, fmt};

use super::{
    Coverage, Limits, Playable, Random, Report, Score, Search,
    limits::{Budget, Stopped},
};
use crate::{Game, Player};
use table::Table;
pub(super) use tree::mix;
use tree::{Tree, Window};
use value::{LIKELY_WIN, Value, WIN};

const DEFAULT_MEMORY: usize = 16 << 20;
/// Keeps the recursion shallow, and a depth within a byte.
const MAX_DEPTH: u32 = 250;

/// Alpha-beta search with iterative deepening and a table of positions.
///
/// It takes the quickest win and the longest defence, and looks at most 250 moves ahead. Turns
/// need not alternate. With three or more players it assumes that all the others play together
/// against the player to move: a win is then certain, but a loss only if they do.
///
/// ```
/// use reihe::{Gomoku, ai::{Limits, Minimax, Score, Search}};
///
/// let game = Gomoku::new(3, 4, 3, 2)?;
/// let report = Minimax::new(0).search(&game, &Limits::none()).expect("the game is running");
/// assert_eq!(report.score, Score::Win { plies: 7 });
/// # Ok::<(), reihe::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Minimax<G: Game> {
    knowledge: Knowledge<G>,
    /// How deep to search after a search of this depth.
    next_depth: fn(u32) -> u32,
    table: Table,
    random: Random,
    /// Where the last search got to, for the next one to go on from.
    root: Option<Root<G::Move>>,
}

type Evaluation<G> = dyn Fn(&G, Player) -> i32 + Send + Sync;

/// What the search knows of a game beyond its rules.
#[derive(Clone)]
struct Knowledge<G: Game> {
    evaluate: Arc<Evaluation<G>>,
    candidate_moves: fn(&G, &mut Vec<G::Move>) -> Coverage,
}

impl<G: Playable> Minimax<G> {
    /// A search with the game's own evaluation and candidate moves. The seed varies the choice
    /// among equal moves.
    pub fn new(seed: u64) -> Self {
        Self::with_candidates(seed, G::evaluate)
    }

    /// The game's candidate moves with another evaluation.
    pub(super) fn with_candidates(
        seed: u64,
        evaluate: impl Fn(&G, Player) -> i32 + Send + Sync + 'static,
    ) -> Self {
        let mut search = Self::with_evaluation(seed, evaluate);
        search.knowledge.candidate_moves = G::candidate_moves;
        search
    }

    /// For a game that is short enough to prove. That is far quicker without an evaluation, and
    /// then most depths on the way teach nothing.
    pub(super) fn to_the_end(seed: u64) -> Self {
        Self {
            next_depth: |depth| (2 * depth).max(1),
            ..Self::with_candidates(seed, |_, _| 0)
        }
    }
}

impl<G: Game> Minimax<G> {
    /// A search of all legal moves, with an evaluation of your own in the sense of
    /// [`Playable::evaluate`].
    pub fn with_evaluation(
        seed: u64,
        evaluate: impl Fn(&G, Player) -> i32 + Send + Sync + 'static,
    ) -> Self {
        Self {
            knowledge: Knowledge {
                evaluate: Arc::new(evaluate),
                candidate_moves: |game, moves| {
                    moves.extend(game.legal_moves());
                    Coverage::Complete
                },
            },
            next_depth: |depth| depth + 1,
            table: Table::new(DEFAULT_MEMORY),
            random: Random::new(seed),
            root: None,
        }
    }

    /// Caps the table, which grows as needed, at so many bytes instead of 16 MiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.table = Table::new(bytes);
        self
    }

    /// The last search's root if it is this position, and otherwise a fresh one.
    fn take_root(&mut self, game: &G) -> Option<Root<G::Move>> {
        // A key may leave out history that ends the game or bars a move.
        let is_same = |root: &Root<_>| {
            root.key == game.key() && game.legal_moves().any(|mv| mv == root.moves[0].mv)
        };
        if let Some(root) = self.root.take().filter(is_same) {
            return Some(root);
        }
        let any_move = game.nth_legal_move(0)?;
        let mut moves = Vec::new();
        let coverage = (self.knowledge.candidate_moves)(game, &mut moves);
        if moves.is_empty() {
            moves.push(any_move);
        }
        let mut lots: Vec<usize> = (0..moves.len()).collect();
        self.random.shuffle(&mut lots);
        let moves = moves.into_iter().zip(lots);
        Some(Root {
            key: game.key(),
            moves: moves.map(|(mv, lot)| RootMove { mv, lot }).collect(),
            coverage,
            depth: 0,
            value: Value::UNKNOWN,
        })
    }

    fn tree<'a>(&'a mut self, game: &G, limits: &'a Limits) -> Tree<'a, G> {
        // Every node polls, as nothing is known of what the game's evaluation costs.
        let budget = Budget::start(limits, 1);
        Tree::new(game, &self.knowledge, &mut self.table, budget)
    }
}

/// The position searched from, and the best found so far.
#[derive(Clone)]
struct Root<M> {
    key: u64,
    /// The best first.
    moves: Vec<RootMove<M>>,
    coverage: Coverage,
    /// The deepest search that was completed.
    depth: u8,
    value: Value,
}

#[derive(Clone, Copy)]
struct RootMove<M> {
    mv: M,
    /// Drawn at random. Of equal moves the one with the lowest is played.
    lot: usize,
}

impl<M: Copy> Root<M> {
    /// Searches to a greater depth. If it is stopped, a move that has beaten the best is kept.
    fn deepen(&mut self, tree: &mut Tree<impl Game<Move = M>>, depth: u8) -> Result<(), Stopped> {
        let mut best = Value::certain(-WIN);
        for at in 0..self.moves.len() {
            let RootMove { mv, lot } = self.moves[at];
            let to_beat = best.points - i32::from(lot < self.moves[0].lot);
            let value = tree.try_move(mv, depth, Window::above(to_beat))?;
            best.is_final &= value.is_final;
            if value.points > to_beat {
                best.points = value.points;
                self.moves[..=at].rotate_right(1);
                // Other moves are yet to be tried, so this proves no more than a win.
                if at > 0 || self.depth == 0 {
                    self.value = Value::estimate(value.points.max(-LIKELY_WIN));
                }
            }
        }
        (self.depth, self.value) = (depth, best);
        Ok(())
    }

    fn score(&self) -> Score {
        match self.coverage {
            Coverage::Complete => self.value.score(),
            Coverage::Partial => Value::estimate(self.value.points.max(-LIKELY_WIN)).score(),
        }
    }
}

impl<G: Game> Search<G> for Minimax<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>> {
        let mut root = self.take_root(game)?;
        let (next_depth, max_depth) = (self.next_depth, limits.depth.min(MAX_DEPTH));
        let mut tree = self.tree(game, limits);
        while u32::from(root.depth) < max_depth && !root.value.is_settled_at(root.depth) {
            let depth = next_depth(root.depth.into()).min(max_depth);
            if root.deepen(&mut tree, depth as u8).is_err() {
                break;
            }
        }
        let (best, score) = (root.moves[0].mv, root.score());
        let line_len = match score {
            Score::Estimate(_) => root.depth.into(),
            _ => MAX_DEPTH as usize,
        };
        let (nodes, line) = (tree.nodes(), tree.line(best, line_len));
        self.root = Some(root);
        Some(Report {
            best,
            score,
            nodes,
            line,
        })
    }

    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)> {
        let mut moves: Vec<_> = game.legal_moves().collect();
        self.random.shuffle(&mut moves);
        let values = value_each(&mut self.tree(game, limits), &moves, limits.depth);
        let scores = values.into_iter().map(Value::score);
        let mut scored: Vec<_> = moves.into_iter().zip(scores).collect();
        scored.sort_by_key(|&(_, score)| Reverse(score));
        scored
    }
}

/// Deepens all moves together. Estimates of different depths do not compare, so of a round that
/// is stopped only the proofs are kept, unless it is the first.
fn value_each<G: Game>(tree: &mut Tree<G>, moves: &[G::Move], max_depth: u32) -> Vec<Value> {
    let mut values = vec![Value::UNKNOWN; moves.len()];
    for depth in 1..=max_depth.min(MAX_DEPTH) as u8 {
        let mut deeper = values.clone();
        for (at, &mv) in moves.iter().enumerate() {
            if values[at].is_settled_at(depth - 1) {
                continue;
            }
            let Ok(value) = tree.try_move(mv, depth, Window::ALL) else {
                return values;
            };
            deeper[at] = value;
            if depth == 1 || value.score().is_proven() {
                values[at] = value;
            }
        }
        values = deeper;
        if values.iter().all(|value| value.is_settled_at(depth)) {
            break;
        }
    }
    values
}

impl<G: Game> fmt::Debug for Minimax<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimax").finish_non_exhaustive()
    }
}
