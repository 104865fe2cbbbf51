//! A small chess engine: an alpha-beta `search` with a tapered evaluation of the `terms`.
//!
//! It has no opening book and no tablebase. `tools` fits the weights to the quiet positions of its
//! own games, each round from the last. From material alone it learns next to nothing, as such
//! games drift into draws, so a new term should start from a rough guess.

mod deepening;
mod endgame;
mod eval;
mod geometry;
mod history;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod inputs;
mod material;
mod moves;
mod search;
mod terms;

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use super::search::{
    Analysis, Budget, Control, Limits, Query, Report, Roots, Score, Search, Table, Task,
};
use crate::{
    chess::{Chess, Move},
    game::{Game, Player},
    rng::Rng,
};
use deepening::Deepening;
use eval::EvalCache;
use history::History;
use search::{Frame, Searcher, Step};

/// The deepest iteration leaves room for checks and captures.
const MAX_DEPTH: u32 = 64;
const DEFAULT_MEMORY: usize = 16 << 20;
/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 128;

/// A search made for chess (feature `chess`).
///
/// A mate that it reports is forced. It takes a repetition and the fifty-move rule for draws, but
/// as they must be claimed, it reports them as an estimate of 0. An estimate of 256 means odds of
/// about e to 1.
///
/// ```
/// use reihe::ai::{ChessEngine, Limits, Score, Search};
/// use reihe::chess::Chess;
///
/// let game = Chess::from_fen("7k/8/5K2/8/8/8/8/R7 w - - 0 1")?;
/// let report = ChessEngine::new(1).search(&game, &Limits::none().nodes(10_000)).unwrap();
/// assert_eq!(report.score, Score::Win { plies: 3 });
/// # Ok::<(), reihe::chess::FenError>(())
/// ```
#[derive(Clone)]
pub struct ChessEngine {
    bytes: usize,
    rng: Rng,
    table: Table,
    history: Box<History>,
    cache: EvalCache,
    roots: Roots<Move, Frame>,
}

impl ChessEngine {
    /// An engine whose `seed` decides among moves that seem equally good.
    pub fn new(seed: u64) -> Self {
        Self {
            bytes: DEFAULT_MEMORY,
            rng: Rng::new(seed),
            table: Table::new(1),
            history: Box::default(),
            cache: EvalCache::default(),
            roots: Roots::new(),
        }
    }

    /// Caps the table, which grows as needed, at so many bytes instead of 16 MiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        (self.bytes, self.table, self.roots) = (bytes, Table::new(1), Roots::new());
        self
    }

    /// Gets ready for a game, unless it is over.
    fn prepare<'a>(
        &'a mut self,
        game: &Chess,
        limits: &'a Limits,
    ) -> Option<(&'a mut Roots<Move, Frame>, Deepening<'a>)> {
        let budget = Budget::start(limits, POLL_INTERVAL);
        if game.outcome().is_some() {
            return None;
        }
        if self.roots.set_task(Task::new(game, limits)) {
            // A mate in the table might lead through a fifth repetition.
            if game.history_horizon() == Some(0) {
                self.table = Table::new(1);
            }
            self.table.new_search(self.bytes.min(limits.memory));
        }
        let mut path: Vec<_> = game
            .positions()
            .map(|it| Step::new(it.board().hash()))
            .collect();
        path.pop();
        let deepening = Deepening {
            searcher: Searcher {
                table: &mut self.table,
                history: &mut self.history,
                cache: &mut self.cache,
                control: Control::new(budget),
                path,
                ply: 0,
                spare_lists: Vec::new(),
            },
            game: game.clone(),
            rng: &mut self.rng,
            max_depth: limits.depth.min(MAX_DEPTH),
        };
        Some((&mut self.roots, deepening))
    }
}

impl Search<Chess> for ChessEngine {
    fn search(&mut self, game: &Chess, limits: &Limits) -> Option<Report<Move>> {
        let (roots, mut deepening) = self.prepare(game, limits)?;
        roots.report(&mut deepening)
    }

    fn score_moves(&mut self, game: &Chess, limits: &Limits) -> Vec<(Move, Score)> {
        let prepared = self.prepare(game, limits);
        prepared.map_or_else(Vec::new, |(roots, mut it)| roots.score_moves(&mut it))
    }

    fn analyse(&mut self, game: &Chess, query: &Query<Move>, limits: &Limits) -> Analysis<Move> {
        let prepared = self.prepare(game, limits);
        prepared.map_or_else(Analysis::empty, |(roots, mut it)| {
            roots.analyse(&mut it, query, 2)
        })
    }
}

/// What the engine makes of a position for `player`, without a search.
pub(super) fn evaluate(game: &Chess, player: Player) -> i32 {
    let value = eval::evaluate(game.position().board());
    if player == game.to_move() {
        value
    } else {
        -value
    }
}

impl fmt::Debug for ChessEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut engine = f.debug_struct("ChessEngine");
        engine.field("memory", &self.bytes).finish_non_exhaustive()
    }
}
