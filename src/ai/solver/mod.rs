//! An exact solver for Connect Four, on boards of many sizes.
//!
//! The `backend` narrows the bounds of each move of the `root` by null-window `search`es, which the
//! `scheduler` runs within the caller's limits. They share a `table` of proven bounds, and threads
//! defer a move while another is in it. Without a proof there is an `estimate`.
//!
//! It narrows bounds where the other searches deepen, so it has a root of its own.

mod analysis;
mod backend;
mod board;
pub(super) mod book;
mod error;
mod estimate;
mod order;
mod position;
mod result;
mod root;
mod scheduler;
mod search;
mod slot;
mod table;
mod value;
mod variation;

use alloc::{boxed::Box, vec::Vec};
use core::{cmp::Reverse, fmt};

use super::search::{Budget, Limits, Query, Report, Score};
use crate::{
    game::Game,
    gomoku::{Cell, Gomoku, Rules},
    rng::Rng,
    sort,
};
use backend::{Backend, Options, backend_for};
use book::Book;
pub use error::SolveError;
use result::MoveResult;

/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 128;
const DEFAULT_MEMORY: usize = 64 << 20;

/// Tells who wins a position of Connect Four, how soon, and by which move.
///
/// It takes two players, gravity and four in a row, on any board whose columns × (rows + 1) is at
/// most 128. The winner is taken to hurry and the loser to delay.
///
/// A proven score is exact. A search that its [`Limits`] stop short of that reports a
/// [`Score::Estimate`] with the best move so far, and another call goes on from there. An estimate
/// beyond ±10,000 means that the winner is known, but not yet the distance.
///
/// ```
/// use reihe::ai::{Limits, Score, Solver};
/// use reihe::{Gomoku, Rules};
///
/// let mut game = Gomoku::with_rules(Rules::connect_four());
/// for col in [3, 3, 2, 2] {
///     game.drop_in(col)?;
/// }
/// let mut solver = Solver::new();
/// let report = solver.solve(&game, &Limits::none())?;
/// assert_eq!(report.score, Score::Win { plies: 3 });
/// assert!([1, 4].contains(&report.best.col));
///
/// let scores = solver.score_moves(&game, &Limits::none().nodes(10_000))?;
/// assert_eq!(scores[1].1, Score::Win { plies: 3 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    options: Options,
    seed: Option<u64>,
    /// For the rules and options of the last call.
    backend: Option<((Rules, Options), Box<dyn Backend>)>,
}

impl Solver {
    /// A solver with the opening book, one thread and up to 64 MiB. It allocates nothing yet.
    pub const fn new() -> Self {
        Self {
            options: Options {
                memory: DEFAULT_MEMORY,
                threads: 1,
                book: Book::Included,
            },
            seed: None,
            backend: None,
        }
    }

    /// Lets the table of proven positions grow to at most so many bytes, and empties it.
    ///
    /// It starts at a few KiB and doubles as it fills. A small table costs time, never correctness.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        (self.options.memory, self.backend) = (bytes, None);
        self
    }

    /// Searches on so many threads, the caller's included; 0 counts as 1 (feature `std`).
    ///
    /// Exact scores stay the same, but the choice among equally good moves may differ between runs.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Turns the opening books of the 6×7 board off or on again, and empties the table.
    ///
    /// The feature `book` serves every opening. Without it only the lines that
    /// [`Level::Hard`](crate::Level::Hard) plays are known.
    #[must_use]
    pub fn book(mut self, use_book: bool) -> Self {
        let book = if use_book { Book::Included } else { Book::None };
        (self.options.book, self.backend) = (book, None);
        self
    }

    /// Chooses at random among equally good moves, which takes some more search.
    ///
    /// Without a seed the first one found is taken. The book knows one move and its mirror image.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Finds the position's score and a best move. The move is legal however tight the limits are.
    ///
    /// # Errors
    ///
    /// If the rules are not Connect Four's, the board is too large, or the game is over.
    pub fn solve(&mut self, game: &Gomoku, limits: &Limits) -> Result<Report<Cell>, SolveError> {
        let (mut budget, rng) = (start(limits), self.rng(game));
        let backend = self.backend(game, limits)?;
        // A stop shows in the score.
        let _ = backend.solve(&Query::lines(1), limits.depth, &mut budget);
        Ok(report(backend, rng, &mut budget, MoveResult::exact_score))
    }

    /// Scores the move in every open column, the best first. A score's plies include that move.
    ///
    /// The limits hold for the whole call. If they stop it, the order follows all that is known,
    /// so an exact loss may come before an estimate that is sure to be no better.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn score_moves(
        &mut self,
        game: &Gomoku,
        limits: &Limits,
    ) -> Result<Vec<(Cell, Score)>, SolveError> {
        let (mut budget, rng) = (start(limits), self.rng(game));
        let backend = self.backend(game, limits)?;
        let _ = backend.solve(&Query::all(), limits.depth, &mut budget);
        Ok(ranking(backend, rng, &mut budget, MoveResult::exact_score))
    }

    /// An exact score as the literature counts it: 0 for a draw, and else the stones that the winner
    /// has to spare, plus 1. It is negative for a loss, and `None` for an estimate.
    pub fn value(game: &Gomoku, score: Score) -> Option<i32> {
        let free = game.cells().iter().filter(|&&value| value == 0).count() as i32;
        let spare = |plies: u32| value::win_on(plies.min(1 << 30) as i32, free);
        match score {
            Score::Win { plies } => Some(spare(plies)),
            Score::Draw => Some(0),
            Score::Loss { plies } => Some(-spare(plies)),
            Score::Estimate(_) => None,
        }
    }

    /// Forgets what earlier calls found, but keeps the memory for the next ones.
    pub fn clear(&mut self) {
        if let Some((_, backend)) = &mut self.backend {
            backend.clear();
        }
    }

    /// The backend, set to this game.
    fn backend(&mut self, game: &Gomoku, limits: &Limits) -> Result<&mut dyn Backend, SolveError> {
        error::check_rules(game.rules())?;
        if game.outcome().is_some() {
            return Err(SolveError::GameOver);
        }
        let mut options = self.options;
        options.memory = options.memory.min(limits.memory);
        let setting = (game.rules(), options);
        self.backend.take_if(|(known, _)| *known != setting);
        if let Some((_, backend)) = &mut self.backend {
            backend.set_position(game);
        }
        let new = || (setting, backend_for(game, options));
        Ok(self.backend.get_or_insert_with(new).1.as_mut())
    }

    /// It depends on the position, so that a call that goes on from another makes the same choice.
    fn rng(&self, game: &Gomoku) -> Option<Rng> {
        self.seed.map(|seed| Rng::new(seed ^ game.key()))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver.field("memory", &self.options.memory);
        #[cfg(feature = "std")]
        solver.field("threads", &self.options.threads);
        solver.field("book", &self.options.book);
        solver.field("seed", &self.seed);
        solver.finish_non_exhaustive()
    }
}

/// Whether the solver takes games with these rules.
pub(super) fn supports(rules: Rules) -> bool {
    error::check_rules(rules).is_ok()
}

/// A node costs about as much as its moves, and four times as much on a board of over 64 bits.
pub(super) fn nodes_in_a_second(rules: Rules) -> u64 {
    let is_wide = rules.cols() * (rules.rows() + 1) > u64::BITS as usize;
    42_000_000 / rules.cols().max(7) as u64 / if is_wide { 4 } else { 1 }
}

fn start(limits: &Limits) -> Budget<'_> {
    Budget::start(limits, POLL_INTERVAL)
}

fn report(
    backend: &mut dyn Backend,
    rng: Option<Rng>,
    budget: &mut Budget,
    score: fn(&MoveResult) -> Score,
) -> Report<Cell> {
    let best = backend.choose(rng, budget);
    Report {
        nodes: budget.nodes(),
        is_finished: !budget.is_stopped(),
        ..Report::new(best.cell, score(&best))
    }
}

/// The best first. Where estimates decide, that is the move which [`report`] gives.
fn ranking(
    backend: &mut dyn Backend,
    rng: Option<Rng>,
    budget: &mut Budget,
    score: fn(&MoveResult) -> Score,
) -> Vec<(Cell, Score)> {
    let (best, mut results) = (backend.choose(rng, budget).cell, backend.results());
    let chosen = results.iter().find(|it| it.cell == best);
    if let Some(Score::Estimate(ceiling)) = chosen.map(MoveResult::score) {
        for result in results.iter_mut().filter(|it| it.cell != best) {
            result.estimate = result.estimate.min(ceiling - 1);
        }
    }
    sort::by_key(&mut results, |result| {
        (Reverse(result.rank()), result.cell.col)
    });
    results.iter().map(|it| (it.cell, score(it))).collect()
}
