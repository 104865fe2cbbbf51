//! A strong player of five in a row: freestyle, standard, Renju and Caro.
//!
//! The `position` keeps what a stone would make on each free point: a `shape` along each line, and
//! a `threat` from the four together. Those settle many wins without a search, and leave few
//! `moves` against a threat. The `search` is alpha-beta with a `vcf` at its leaves, and gets its
//! estimates and its order of moves from the `network` or from the classical `weights`.
//!
//! Proofs survive the pruning because a move is skipped only once another is known not to lose, and
//! a position counts as lost only when every free point has been refuted or ignores a threat. In
//! Renju the shapes flag possible fouls, and `Gomoku`'s recursive test decides them. A draw is
//! proven by a last iteration that prunes nothing, so only when few points are free.

mod deepening;
pub(super) mod error;
mod eval;
mod evaluator;
mod history;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod inputs;
mod lines;
pub(super) mod moves;
#[cfg(feature = "network")]
mod network;
pub(super) mod patterns;
pub(super) mod point;
mod pool;
pub(super) mod position;
mod search;
mod searcher;
mod selectivity;
pub(super) mod shape;
pub(super) mod threat;
mod variation;
mod vcf;
pub(super) mod weights;

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use super::search::{Analysis, Budget, Limits, Query, Report, Score, Search};
use crate::{
    game::Game,
    gomoku::{Cell, Gomoku, Rules},
    rng::Rng,
};
pub use error::UnsupportedRules;
use patterns::Patterns;
use point::Point;
use pool::{Job, MIN_MEMORY, ThreadPool};
use selectivity::Selectivity;

const DEFAULT_MEMORY: usize = 16 << 20;
const MAX_MEMORY: usize = 1 << 30;
/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 128;

/// A search made for five in a row, in freestyle, standard, Renju and Caro, on boards with 5 to
/// 27 rows and columns.
///
/// It skips most moves, yet a [`Score`] that it reports as proven is certain. An estimate of 256
/// means odds of about e to 1. Without a limit it searches until it has a proof, which on an open
/// board is for ever.
///
/// ```
/// use reihe::ai::{Limits, Score, Search, Engine};
/// use reihe::{Game, Gomoku, Rules};
///
/// let rules = Rules::renju();
/// let mut game = Gomoku::with_rules(rules);
/// for name in ["h8", "a1", "i8", "a3", "j8", "a5"] {
///     game.play(rules.parse_cell(name)?)?;
/// }
///
/// let mut engine = Engine::new(rules, 1)?.memory(4 << 20);
/// let report = engine.search(&game, &Limits::none().nodes(10_000)).unwrap();
/// assert_eq!(report.score, Score::Win { plies: 3 });
/// game.play(report.best)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Given a game under other rules than its own, the engine forgets what it has learnt and adopts
/// them. If it cannot play them it finds no move, and [`Engine::new`] gives the reason.
#[derive(Clone)]
pub struct Engine {
    rules: Rules,
    bytes: usize,
    uses_network: bool,
    selectivity: &'static Selectivity,
    patterns: Arc<Patterns>,
    pool: ThreadPool,
}

impl Engine {
    /// An engine for `rules`. The `seed` decides among moves that seem equally good.
    ///
    /// # Errors
    ///
    /// Unless two players take turns to put one stone anywhere, five in a row win, and the board
    /// has 5 to 27 rows and columns.
    pub fn new(rules: Rules, seed: u64) -> Result<Self, UnsupportedRules> {
        error::check_rules(rules)?;
        Ok(Self {
            rules,
            bytes: DEFAULT_MEMORY,
            uses_network: cfg!(feature = "network"),
            selectivity: selectivity::for_network(cfg!(feature = "network")),
            patterns: Arc::new(Patterns::new(rules.variant())),
            pool: ThreadPool::new(Rng::new(seed), 1),
        })
    }

    /// Keeps the engine within so many bytes, in place of 16 MiB, and empties its table.
    ///
    /// It needs 2 MiB however little it is given, and has no use for more than 1 GiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.bytes = bytes.clamp(MIN_MEMORY, MAX_MEMORY);
        self.pool.forget();
        self
    }

    /// Turns the neural network off or on again, and empties the table (feature `network`).
    ///
    /// The network plays far better than the classical evaluation.
    #[cfg(feature = "network")]
    #[must_use]
    pub fn network(mut self, use_network: bool) -> Self {
        (self.uses_network, self.selectivity) =
            (use_network, selectivity::for_network(use_network));
        self.pool.forget();
        self
    }

    /// Searches with other settings, so that they can be tuned.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    #[must_use]
    pub fn selectivity(self, selectivity: &'static Selectivity) -> Self {
        Self {
            selectivity,
            ..self
        }
    }

    /// Searches on so many threads, the caller's included, and empties the table; 0 counts as 1
    /// (feature `std`).
    ///
    /// They share the table, the [memory](Self::memory) and a limit on nodes. Each needs 2 MiB, and
    /// no more are started than the memory holds. Only a search on one thread is repeatable.
    /// On `wasm32-unknown-unknown` there is always one.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.pool.threads = if crate::threads::IS_BARE_WASM {
            1
        } else {
            threads
        };
        self.pool.forget();
        self
    }

    /// Gets ready for a game, unless it is over or the engine cannot play its rules.
    fn prepare<'a>(
        &'a mut self,
        game: &'a Gomoku,
        limits: &'a Limits,
    ) -> Option<(&'a mut ThreadPool, Job<'a>)> {
        let (budget, rules) = (Budget::start(limits, POLL_INTERVAL), game.rules());
        if game.outcome().is_some() || error::check_rules(rules).is_err() {
            return None;
        }
        if rules != self.rules {
            self.pool.forget();
            (self.rules, self.patterns) = (rules, Arc::new(Patterns::new(rules.variant())));
        }
        let job = Job {
            game,
            limits,
            budget,
            bytes: self.bytes.min(limits.memory).max(MIN_MEMORY),
            patterns: &self.patterns,
            uses_network: self.uses_network,
            selectivity: self.selectivity,
        };
        Some((&mut self.pool, job))
    }
}

impl Search<Gomoku> for Engine {
    fn search(&mut self, game: &Gomoku, limits: &Limits) -> Option<Report<Cell>> {
        let (pool, job) = self.prepare(game, limits)?;
        let (report, nodes) = pool.run(job, |roots, deepening| roots.report(deepening));
        Some(Report { nodes, ..report? }.translate(Point::cell))
    }

    fn score_moves(&mut self, game: &Gomoku, limits: &Limits) -> Vec<(Cell, Score)> {
        let Some((pool, job)) = self.prepare(game, limits) else {
            return Vec::new();
        };
        let (scores, _) = pool.run(job, |roots, deepening| roots.score_moves(deepening));
        let scores = scores.into_iter();
        scores.map(|(point, score)| (point.cell(), score)).collect()
    }

    fn analyse(&mut self, game: &Gomoku, query: &Query<Cell>, limits: &Limits) -> Analysis<Cell> {
        let Some((pool, job)) = self.prepare(game, limits) else {
            return Analysis::empty();
        };
        let query = query.translate(|cell| game.rules().contains(cell).then(|| Point::of(cell)));
        let (analysis, nodes) = pool.run(job, |roots, it| roots.analyse(it, &query, 2));
        Analysis { nodes, ..analysis }.translate(Point::cell)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut engine = f.debug_struct("Engine");
        engine
            .field("rules", &self.rules)
            .field("memory", &self.bytes);
        engine.finish_non_exhaustive()
    }
}
