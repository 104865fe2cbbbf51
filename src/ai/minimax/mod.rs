//! Minimax for any game.

mod alpha_beta;
mod deepening;

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use super::search::{
    Analysis, Budget, Coverage, Limits, Line, Query, Report, Roots, Score, Search, Table, Task,
    may_claim_full_board,
};
use crate::{
    game::{Game, Player},
    rng::Rng,
};
use alpha_beta::{AlphaBeta, Candidates, Heuristics, Node};
use deepening::{Deepening, MAX_DEPTH};

const DEFAULT_MEMORY: usize = 16 << 20;
/// Merely to list more moves than this takes too long for a search that has been told to stop.
const MANY_MOVES: usize = 50_000;

/// Takes those candidates out at the root that an exact look at the position rules out.
pub(super) type RootFilter<G> = fn(&G, &mut Vec<<G as Game>::Move>) -> Coverage;

/// Alpha-beta search with iterative deepening and a transposition table.
///
/// It takes the quickest win and the longest defence, and looks at most 250 moves ahead. Turns
/// need not alternate. With three or more players it assumes that all the others play together
/// against the player to move.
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
    heuristics: Heuristics<G>,
    root_filter: Option<RootFilter<G>>,
    doubles_depth: bool,
    bytes: usize,
    table: Table,
    rng: Rng,
    roots: Roots<G::Move, Node<G::Move>>,
}

impl<G: Game> Minimax<G> {
    /// A search of all legal moves, with an evaluation of your own in the sense of
    /// [`Playable::evaluate`](crate::ai::Playable::evaluate).
    pub fn with_evaluation(
        seed: u64,
        evaluate: impl Fn(&G, Player) -> i32 + Send + Sync + 'static,
    ) -> Self {
        Self {
            heuristics: Heuristics {
                evaluate: Arc::new(evaluate),
                candidates: |game, moves| {
                    moves.extend(game.legal_moves());
                    Coverage::Complete
                },
                is_threatened: |_| false,
            },
            root_filter: None,
            doubles_depth: false,
            bytes: DEFAULT_MEMORY,
            table: Table::new(1),
            rng: Rng::new(seed),
            roots: Roots::new(),
        }
    }

    /// Caps the table, which grows as needed, at so many bytes instead of 16 MiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        (self.bytes, self.table, self.roots) = (bytes, Table::new(1), Roots::new());
        self
    }

    pub(super) fn candidates(mut self, candidates: Candidates<G>) -> Self {
        self.heuristics.candidates = candidates;
        self
    }

    pub(super) fn root_filter(mut self, filter: RootFilter<G>) -> Self {
        self.root_filter = Some(filter);
        self
    }

    /// Extends the search by the forced replies to a threat, so that it never ends amid one.
    pub(super) fn extending(mut self, is_threatened: fn(&G) -> bool) -> Self {
        self.heuristics.is_threatened = is_threatened;
        self
    }

    /// For a search to the end without an evaluation, in which most depths teach nothing.
    pub(super) fn doubling_depth(mut self) -> Self {
        self.doubles_depth = true;
        self
    }

    /// Runs `work` on the roots of a running game. Stopped before there are any, it gives a move.
    fn run<'a, T>(
        &'a mut self,
        game: &G,
        query: &Query<G::Move>,
        limits: &'a Limits,
        work: impl FnOnce(&mut Roots<G::Move, Node<G::Move>>, &mut Deepening<'a, G>) -> T,
    ) -> Result<T, Option<G::Move>> {
        // Every node polls, as nothing is known of what the game's evaluation costs.
        let mut budget = Budget::start(limits, 1);
        let count = game.legal_move_count();
        let any_move = game.nth_legal_move(count / 2).ok_or(None)?;
        // The key of a user's game may leave out history that bars a move.
        if (self.roots.best(query)).is_some_and(|best| !game.legal_moves().any(|mv| mv == best)) {
            self.roots = Roots::new();
        }
        if self.roots.set_task(Task::new(game, limits)) {
            self.table.new_search(self.bytes.min(limits.memory));
        }
        if count > MANY_MOVES && budget.poll_signals().is_err() {
            return Err(self.roots.best(query).or(Some(any_move)));
        }
        let (mut moves, mut coverage) = (Vec::new(), Coverage::Partial);
        if query.allows_all() && self.roots.best(query).is_none() {
            coverage = (self.heuristics.candidates)(game, &mut moves);
            if moves.is_empty() {
                moves.push(any_move);
            }
            if self.root_filter.map(|filter| filter(game, &mut moves)) == Some(Coverage::Partial) {
                coverage = Coverage::Partial;
            }
        }
        let max_depth = limits.depth.min(MAX_DEPTH);
        let mut deepening = Deepening {
            walk: AlphaBeta::new(game, &self.heuristics, &mut self.table, budget, max_depth),
            candidates: (moves, coverage),
            rng: &mut self.rng,
            doubles_depth: self.doubles_depth,
        };
        Ok(work(&mut self.roots, &mut deepening))
    }
}

impl<G: Game> Search<G> for Minimax<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Option<Report<G::Move>> {
        let report = self.run(game, &Query::lines(1), limits, |roots, deepening| {
            roots.report(deepening)
        });
        let mut report =
            report.unwrap_or_else(|any| Some(Report::new(any?, Score::Estimate(0))))?;
        if may_claim_full_board(game) && matches!(report.score, Score::Loss { .. }) {
            report.score = Score::Draw;
        }
        Some(report)
    }

    fn score_moves(&mut self, game: &G, limits: &Limits) -> Vec<(G::Move, Score)> {
        let scores = self.run(game, &Query::lines(1), limits, |roots, deepening| {
            roots.score_moves(deepening)
        });
        scores.unwrap_or_else(|first| {
            let moves = legal_moves_from(first, game);
            moves.map(|mv| (mv, Score::Estimate(0))).collect()
        })
    }

    fn analyse(&mut self, game: &G, query: &Query<G::Move>, limits: &Limits) -> Analysis<G::Move> {
        let players = game.players();
        let analysis = self.run(game, query, limits, |roots, deepening| {
            if players == 2 {
                // Seen from one side whoever is to move, the table serves the next position too.
                deepening.walk.root_player = Player::FIRST;
            }
            roots.analyse(deepening, query, players)
        });
        analysis.unwrap_or_else(|first| {
            let moves = legal_moves_from(first, game);
            let moves = moves.filter(|&mv| query.allows(mv)).take(query.count);
            let unsearched = |mv| Line::of_move(mv, Score::Estimate(0), players);
            Analysis {
                lines: moves.map(unsearched).collect(),
                is_finished: first.is_none(),
                ..Analysis::empty()
            }
        })
    }
}

fn legal_moves_from<G: Game>(first: Option<G::Move>, game: &G) -> impl Iterator<Item = G::Move> {
    let others = game.legal_moves().filter(move |&mv| Some(mv) != first);
    first.into_iter().chain(others)
}

impl<G: Game> fmt::Debug for Minimax<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimax").finish_non_exhaustive()
    }
}
