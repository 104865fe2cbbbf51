//! A strong player of five in a row: freestyle, standard, Renju and Caro.
//!
//! `docs/engine.md` describes how it works and how it is tuned.

mod eval;
mod forecast;
mod fours;
mod history;
mod lines;
mod moves;
mod patterns;
mod point;
mod position;
mod root;
mod search;
mod selectivity;
mod shape;
mod table;
mod threat;
#[cfg(test)]
mod tuning;
mod value;
mod weights;

use alloc::{boxed::Box, vec, vec::Vec};
use core::{cmp::Reverse, fmt};

use super::{Limits, Report, Score, Search, limits::Budget};
use crate::{Cell, Game, Gomoku, Rules, rng::Rng};
use patterns::Patterns;
use point::{MAX_SIDE, Point};
use position::Position;
use root::{Goal, Root};
use search::{Memory, Searcher};

/// The nodes that the engine visits in about a second.
pub(crate) const HARD_NODES: u64 = 1_000_000;

const MIN_SIDE: usize = 5;
/// The longest line of play that is ever followed. It bounds the stack and the move lists.
const MAX_PLIES: usize = 96;
const DEFAULT_MEMORY: usize = 16 << 20;
const MIN_MEMORY: usize = 2 << 20;
const MAX_MEMORY: usize = 1 << 30;
/// What the engine needs beside its table, at most.
const OVERHEAD: usize = 3 << 19;
/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 128;

/// Whether the engine plays these rules.
pub(crate) fn supports(rules: Rules) -> bool {
    obstacle(rules).is_none()
}

fn obstacle(rules: Rules) -> Option<Obstacle> {
    let fits = |side| (MIN_SIDE..=MAX_SIDE).contains(&side);
    let obstacles = [
        (rules.row_length() != 5, Obstacle::RowLength),
        (rules.players() != 2, Obstacle::Players),
        (rules.has_gravity(), Obstacle::Gravity),
        (rules.is_misere(), Obstacle::Misere),
        (rules.stones_per_turn() != (1, 1), Obstacle::Stones),
        (!fits(rules.rows()) || !fits(rules.cols()), Obstacle::Size),
    ];
    obstacles
        .into_iter()
        .find_map(|(applies, obstacle)| applies.then_some(obstacle))
}

/// Rules that the [`Engine`] does not play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine cannot play {rules}: {obstacle}")]
pub struct UnsupportedRules {
    rules: Rules,
    obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Obstacle {
    #[error("it plays only five in a row")]
    RowLength,
    #[error("it plays only games of two players")]
    Players,
    #[error("it does not play with gravity")]
    Gravity,
    #[error("it does not play misère")]
    Misere,
    #[error("it plays only one stone a turn")]
    Stones,
    #[error("it needs from {MIN_SIDE} to {MAX_SIDE} rows and columns")]
    Size,
}

/// A search made for five in a row, under every [`Variant`](crate::Variant), on boards with 5 to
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
/// them. If it cannot play them, it picks a legal move at random.
#[derive(Clone)]
pub struct Engine {
    rules: Rules,
    bytes: usize,
    rng: Rng,
    patterns: Box<Patterns>,
    memory: Box<Memory>,
    root: Option<Root>,
}

impl Engine {
    /// An engine for `rules`. The `seed` decides among moves that seem equally good.
    ///
    /// # Errors
    ///
    /// Unless two players take turns to put one stone anywhere, five in a row win, and the board
    /// has 5 to 27 rows and columns.
    pub fn new(rules: Rules, seed: u64) -> Result<Self, UnsupportedRules> {
        if let Some(obstacle) = obstacle(rules) {
            return Err(UnsupportedRules { rules, obstacle });
        }
        Ok(Self {
            rules,
            bytes: DEFAULT_MEMORY,
            rng: Rng::new(seed),
            patterns: Box::new(Patterns::new(rules.variant())),

            memory: Box::new(Memory::new(DEFAULT_MEMORY - OVERHEAD)),
            root: None,
        })
    }

    /// Keeps the engine within so many bytes, in place of 16 MiB, and empties its table.
    ///
    /// It needs 2 MiB however little it is given, and has no use for more than 1 GiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.bytes = bytes.clamp(MIN_MEMORY, MAX_MEMORY);
        self.forget();
        self
    }

    fn forget(&mut self) {
        *self.memory = Memory::new(self.bytes - OVERHEAD);
        self.root = None;
    }

    /// Gets ready for `rules`, and says whether it can play them.
    fn adopt(&mut self, rules: Rules) -> bool {
        if rules != self.rules && supports(rules) {
            self.rules = rules;
            self.forget();
            *self.patterns = Patterns::new(rules.variant());
        }
        rules == self.rules
    }

    /// Searches a running game under the engine's rules as far as the limits allow.
    fn think<'a>(
        &'a mut self,
        game: &Gomoku,
        limits: &'a Limits,
        budget: Budget<'a>,
        goal: Goal,
    ) -> (&'a Root, Searcher<'a>) {
        let mut searcher = Searcher {
            position: Position::new(&self.patterns, game),
            memory: &mut self.memory,

            budget,
            horizon: limits.depth.min(MAX_PLIES as u32) as usize,
            lists: Vec::new(),
        };
        self.root.take_if(|root| !root.is_for(&searcher, goal));
        let root = self.root.get_or_insert_with(|| {
            searcher.memory.move_on(searcher.horizon);
            Root::new(&mut searcher, goal, &mut self.rng)
        });
        // Being stopped is the usual end, and the root holds the result either way.
        let _ = root.deepen(&mut searcher);
        (root, searcher)
    }
}

impl Search<Gomoku> for Engine {
    fn search(&mut self, game: &Gomoku, limits: &Limits) -> Option<Report<Cell>> {
        let budget = Budget::start(limits, POLL_INTERVAL);
        if game.outcome().is_some() || !self.adopt(game.rules()) {
            let any = game.nth_legal_move(self.rng.below(game.legal_move_count()))?;
            return Some(Report::new(any, Score::Estimate(0)));
        }
        let (root, mut searcher) = self.think(game, limits, budget, Goal::BestMove);
        let best = root.moves.first()?;
        Some(Report {
            best: best.point.cell(),
            score: root.score(best),
            line: searcher
                .expected_line(best.point)
                .into_iter()
                .map(Point::cell)
                .collect(),
            nodes: searcher.budget.nodes(),
        })
    }

    fn score_moves(&mut self, game: &Gomoku, limits: &Limits) -> Vec<(Cell, Score)> {
        let budget = Budget::start(limits, POLL_INTERVAL);
        if game.outcome().is_some() || !self.adopt(game.rules()) {
            return game
                .legal_moves()
                .map(|cell| (cell, Score::Estimate(0)))
                .collect();
        }
        let (root, _) = self.think(game, limits, budget, Goal::AllScores);
        let mut scores: Vec<_> = root
            .moves
            .iter()
            .map(|it| (it.point.cell(), it.score()))
            .collect();
        scores.sort_by_key(|&(_, score)| Reverse(score));
        scores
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

/// An array that is made on the heap, where `Box::new` would pass it over the stack.
fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    let array = vec![value; N].try_into();
    array.unwrap_or_else(|_| unreachable!("the vector has the array's length"))
}
