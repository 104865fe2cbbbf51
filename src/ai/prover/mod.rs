//! Proving forced wins in five in a row.
//!
//! The search (`search`, `node`) is a depth-first proof-number search on the engine's board. `moves`
//! says what shapes settle. After a move that shapes do not explain, it lets the defender pass to
//! learn the threat: a threat by fours leaves only the defences in its `zone`, and any other is tried
//! against each defence by `imitation`. `priors` guess the proof numbers, and decide only the speed.
//! `writer` turns a win in the table into a `proof`, which `check` verifies by the rules alone.

mod check;
mod history;
mod imitation;
mod kind;
mod moves;
mod node;
mod priors;
mod proof;
mod questions;
mod report;
mod search;
mod searcher;
mod status;
mod variations;
pub mod weights;
mod writer;
mod zone;

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use super::engine::{
    error::check_rules,
    patterns::Patterns,
    point::{Point, PointSet, Side},
    position::Position,
};
use super::search::{Budget, Limits, Table};
use crate::game::Game;
use crate::gomoku::{Cell, Gomoku, MoveError, Rules};
pub use check::ProofError;
use history::History;
pub(super) use kind::Attacks;
pub use kind::{ParseWinKindError, WinKind};
pub use proof::{Attack, Proof};
pub use report::{Attempt, Defences, ForcedWin, ProofReport, ProverError};
use searcher::Searcher;
use status::Goal;
use weights::Weights;

const DEFAULT_MEMORY: usize = 64 << 20;
const MIN_MEMORY: usize = 2 << 20;
const MAX_MEMORY: usize = 1 << 30;
/// What the prover needs beside its table and a proof, at most.
const OVERHEAD: usize = 1 << 20;
const BUCKETS_PER_STORE: usize = 1;
/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 128;

/// Finds forced wins in five in a row, and proves them or that there are none.
///
/// It takes the same rules as the [`Engine`](crate::ai::Engine). Without a limit it searches until
/// it knows, which for [`WinKind::Any`] on an open board is for ever. A depth limit asks for a win
/// within so many plies. What one call has learnt helps the next.
///
/// ```
/// use reihe::ai::{Limits, analysis::{ForcedWin, Prover, WinKind}};
/// use reihe::{Game, Gomoku, Rules};
///
/// let rules = Rules::freestyle();
/// let mut game = Gomoku::with_rules(rules);
/// for name in ["h8", "a1", "i8", "o1", "j9", "a15", "j10", "o15"] {
///     game.play(rules.parse_cell(name)?)?;
/// }
///
/// let (mut prover, limits) = (Prover::new(rules)?, Limits::none().nodes(100_000));
/// assert_eq!(prover.prove(&game, WinKind::Fours, &limits)?.win, ForcedWin::None);
///
/// let report = prover.prove_shortest(&game, WinKind::Any, &limits)?;
/// let proof = report.proof().unwrap();
/// assert_eq!((proof.plies(), proof.kind()), (5, WinKind::Threats));
/// proof.check()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Prover {
    rules: Rules,
    bytes: usize,
    patterns: Box<Patterns>,
    weights: [Weights; 3],
    table: Table,
}

impl Prover {
    /// A prover for `rules`. Given a game under others, it forgets what it knows and adopts them.
    ///
    /// # Errors
    ///
    /// Unless two players take turns to put one stone anywhere, five in a row win, and the board
    /// has 5 to 27 rows and columns.
    pub fn new(rules: Rules) -> Result<Self, ProverError> {
        check_rules(rules).map_err(ProverError::Rules)?;
        Ok(Self {
            rules,
            bytes: DEFAULT_MEMORY,
            patterns: Box::new(Patterns::new(rules.variant())),
            weights: WinKind::ALL.map(|kind| Weights::new(weights::included(kind))),
            table: Table::new(BUCKETS_PER_STORE),
        })
    }

    /// For the tool that fits them.
    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn set_weights(&mut self, kind: WinKind, weights: weights::Hundredths) {
        self.weights[kind as usize] = Weights::new(weights);
    }

    /// Keeps the prover within so many bytes, in place of 64 MiB, and empties its table.
    ///
    /// It needs 2 MiB however little it is given, and has no use for more than 1 GiB. A win whose
    /// proof does not fit in a quarter of the memory stays unknown.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.bytes = bytes.clamp(MIN_MEMORY, MAX_MEMORY);
        self.clear();
        self
    }

    /// Forgets what earlier calls have found, so that the next is as a new prover's.
    pub fn clear(&mut self) {
        self.table = Table::new(BUCKETS_PER_STORE);
    }

    /// Looks for a win of the player to move, and stops at the first.
    ///
    /// # Errors
    ///
    /// If the game is over, or as [`new`](Self::new).
    pub fn prove(
        &mut self,
        game: &Gomoku,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<ProofReport, ProverError> {
        self.prove_among(game, None, kind, limits)
    }

    /// Looks for the shortest win. If the limits stop it, it gives the shortest found so far.
    ///
    /// # Errors
    ///
    /// As [`prove`](Self::prove).
    pub fn prove_shortest(
        &mut self,
        game: &Gomoku,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<ProofReport, ProverError> {
        self.prove_shortest_by(game, kind.into(), limits)
    }

    pub(super) fn prove_shortest_by(
        &mut self,
        game: &Gomoku,
        attacks: Attacks,
        limits: &Limits,
    ) -> Result<ProofReport, ProverError> {
        let mut searcher = self.searcher(game, attacks.kind(), limits)?;
        let (win, is_shortest) =
            searcher.prove_shortest(game, None, Goal::new(attacks, limits.depth));
        Ok(ProofReport {
            win,
            is_shortest,
            nodes: searcher.budget.nodes(),
        })
    }

    /// Looks for a win that begins with the move `first`.
    ///
    /// # Errors
    ///
    /// If the move is not legal, or as [`prove`](Self::prove).
    pub fn prove_move(
        &mut self,
        game: &Gomoku,
        first: Cell,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<ProofReport, ProverError> {
        self.prove_among(game, Some(legal_singleton(game, first)?), kind, limits)
    }

    /// Says whether a move wins, and gives the opponent's best reply.
    ///
    /// # Errors
    ///
    /// As [`prove_move`](Self::prove_move).
    pub fn attempt(
        &mut self,
        game: &Gomoku,
        cell: Cell,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<Attempt, ProverError> {
        let (first, goal) = (legal_singleton(game, cell)?, Goal::new(kind, limits.depth));
        let mut searcher = self.searcher(game, kind, limits)?;
        let (win, _) = searcher.prove_shortest(game, Some(first), goal);
        let refutation = |goal| searcher.refutation(Point::of(cell), goal);
        Ok(match win {
            ForcedWin::Proven(proof) => match (proof.plies(), proof.line().get(1)) {
                (plies, Some(_)) if passes_over(game, cell) => Attempt::WinsUnanswered { plies },
                (plies, Some(&longest)) => {
                    let reply = refutation(Goal::new(kind, plies - 2)).unwrap_or(longest);
                    Attempt::Wins { reply, plies }
                }
                (_, None) => Attempt::Five,
            },
            ForcedWin::None => Attempt::Fails {
                reply: refutation(goal),
            },
            ForcedWin::Unknown => Attempt::Unknown,
        })
    }

    /// Finds what the opponent of the player to move threatens, and which moves defend.
    ///
    /// A depth limit counts from the opponent's move.
    ///
    /// # Errors
    ///
    /// As [`prove`](Self::prove).
    pub fn defences(
        &mut self,
        game: &Gomoku,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<Defences, ProverError> {
        let mut searcher = self.searcher(game, kind, limits)?;
        searcher.attacker = !searcher.attacker;
        let passed = Gomoku::from_puzzle(game.rules(), game.cells(), game.to_move().next(2));
        let passed = passed
            .ok()
            .filter(|passed| passed.outcome().is_none() && passed.passed_over().is_none());
        Ok(searcher.defences(passed.as_ref(), Goal::new(kind, limits.depth)))
    }

    /// Looks for a win that begins with one of the legal moves `first`, if those are given.
    pub(super) fn prove_among(
        &mut self,
        game: &Gomoku,
        first: Option<PointSet>,
        attacks: impl Into<Attacks>,
        limits: &Limits,
    ) -> Result<ProofReport, ProverError> {
        let attacks = attacks.into();
        let mut searcher = self.searcher(game, attacks.kind(), limits)?;
        Ok(ProofReport {
            win: searcher.prove(game, first, Goal::new(attacks, limits.depth)),
            is_shortest: false,
            nodes: searcher.budget.nodes(),
        })
    }

    /// A search in which the player to move attacks.
    fn searcher<'a>(
        &'a mut self,
        game: &Gomoku,
        kind: WinKind,
        limits: &'a Limits,
    ) -> Result<Searcher<'a>, ProverError> {
        let budget = Budget::start(limits, POLL_INTERVAL);
        check_rules(game.rules()).map_err(ProverError::Rules)?;
        if game.outcome().is_some() {
            return Err(MoveError::GameOver.into());
        }
        if game.rules() != self.rules {
            self.rules = game.rules();
            *self.patterns = Patterns::new(self.rules.variant());
            self.clear();
        }
        let bytes = self.bytes.min(limits.memory).max(MIN_MEMORY);
        let proof_bytes = bytes / 4;
        self.table.new_search(bytes - proof_bytes - OVERHEAD);
        Ok(Searcher {
            position: Position::new(&self.patterns, game),
            history: History::default(),
            kind,
            attacker: Side::of(game.to_move()),
            fitted: &self.weights,
            weights: self.weights[kind as usize].clone(),
            restarts: 0,
            table: &mut self.table,
            budget,
            children: Vec::new(),
            scratch: Vec::new(),
            proof_bytes,
        })
    }
}

/// The set of one move, if that is legal.
fn legal_singleton(game: &Gomoku, cell: Cell) -> Result<PointSet, MoveError> {
    game.clone().play(cell)?;
    Ok(PointSet::from_iter([Point::of(cell)]))
}

/// Whether the move leaves the opponent only fouls.
fn passes_over(game: &Gomoku, cell: Cell) -> bool {
    let mut game = game.clone();
    game.play(cell).is_ok() && game.passed_over().is_some()
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover")
            .field("rules", &self.rules)
            .field("memory", &self.bytes)
            .finish_non_exhaustive()
    }
}
