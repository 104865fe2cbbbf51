//! An exact solver for Connect Four, on boards of many sizes.
//!
//! `docs/solver.md` describes how it works.

mod analyst;
mod board;
mod book;
mod error;
mod guess;
mod hard;
mod order;
mod position;
mod prover;
mod root;
mod slot;
mod table;
mod value;
mod workshop;

use alloc::{boxed::Box, vec::Vec};
use core::{cmp::Reverse, fmt};

use self::{
    analyst::{Analyst, Finding, analyst_for},
    workshop::Allowance,
};
use super::{Limits, Report, Score};
use crate::{Cell, Game, Gomoku, Rules, rng::Rng};

pub use error::SolveError;
pub(crate) use hard::HardSolver;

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
/// assert!(scores[1].1.is_proven() && scores.iter().any(|(_, score)| !score.is_proven()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    memory: usize,
    #[cfg(feature = "std")]
    threads: usize,
    use_book: bool,
    seed: Option<u64>,
    /// For the rules that were last asked about.
    analyst: Option<(Rules, Box<dyn Analyst>)>,
}

impl Solver {
    /// A solver with the opening book, one thread and up to 64 MiB. It allocates nothing yet.
    pub const fn new() -> Self {
        Self {
            memory: DEFAULT_MEMORY,
            #[cfg(feature = "std")]
            threads: 1,
            use_book: true,
            seed: None,
            analyst: None,
        }
    }

    /// Lets the table of proven positions grow to at most so many bytes, and empties it.
    ///
    /// It starts at a few KiB and doubles as it fills. A small table costs time, never correctness.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self.analyst = None;
        self
    }

    /// Searches on so many threads, the caller's included; 0 counts as 1 (feature `std`).
    ///
    /// Exact scores stay the same, but the choice among equally good moves may differ between runs.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Turns the opening book of the 6×7 board on or off, and empties the table.
    #[must_use]
    pub fn book(mut self, use_book: bool) -> Self {
        self.use_book = use_book;
        self.analyst = None;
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
        let (mut allowance, rng) = (self.allowance(limits), self.rng(game));
        let (analyst, _) = self.turn_to(game)?;
        // A stop shows in the score.
        let _ = analyst.solve(&mut allowance);
        Ok(report(analyst, rng, &mut allowance, Finding::exact_score))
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
        let mut allowance = self.allowance(limits);
        let (analyst, _) = self.turn_to(game)?;
        let _ = analyst.solve_each(&mut allowance);
        Ok(ranking(analyst, Finding::exact_score))
    }

    /// Forgets what earlier calls found, but keeps the memory for the next ones.
    pub fn clear(&mut self) {
        if let Some((_, analyst)) = &mut self.analyst {
            analyst.clear();
        }
    }

    /// The analyst, turned to this game, and whether the position is new to it.
    fn turn_to(
        &mut self,
        game: &Gomoku,
    ) -> Result<(&mut (dyn Analyst + 'static), bool), SolveError> {
        let rules = game.rules();
        error::check_rules(rules)?;
        if game.outcome().is_some() {
            return Err(SolveError::GameOver);
        }
        self.analyst.take_if(|(known, _)| *known != rules);
        let is_first = self.analyst.is_none();
        let (_, analyst) = self
            .analyst
            .get_or_insert_with(|| (rules, analyst_for(game, self.memory, self.use_book)));
        let is_new = is_first || analyst.turn_to(game);
        Ok((analyst.as_mut(), is_new))
    }

    fn allowance<'a>(&self, limits: &'a Limits) -> Allowance<'a> {
        Allowance {
            #[cfg(feature = "std")]
            threads: self.threads,
            ..Allowance::start(limits)
        }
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
        solver.field("memory", &self.memory);
        #[cfg(feature = "std")]
        solver.field("threads", &self.threads);
        solver.field("book", &self.use_book);
        solver.field("seed", &self.seed);
        solver.finish_non_exhaustive()
    }
}

/// Whether the solver takes games with these rules.
pub(crate) fn supports(rules: Rules) -> bool {
    error::check_rules(rules).is_ok()
}

fn report(
    analyst: &mut dyn Analyst,
    rng: Option<Rng>,
    allowance: &mut Allowance,
    score: fn(&Finding) -> Score,
) -> Report<Cell> {
    if let Some(rng) = rng {
        // If this is stopped, a move that is already proven stays the best.
        let _ = analyst.vary(rng, allowance);
    }
    let best = analyst.best();
    Report {
        nodes: allowance.nodes,
        ..Report::new(best.cell, score(&best))
    }
}

fn ranking(analyst: &dyn Analyst, score: fn(&Finding) -> Score) -> Vec<(Cell, Score)> {
    let mut findings = analyst.findings();
    findings.sort_by_key(|finding| (Reverse(finding.rank()), finding.cell.col));
    let scored = |finding: &Finding| (finding.cell, score(finding));
    findings.iter().map(scored).collect()
}
