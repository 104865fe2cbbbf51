//! The many short searches behind one decision of an opening.
//!
//! A decision that is stopped starts again from its top in the next call. It then runs the same
//! searches in the same order, and the cache has their results up to the one that was cut short.
//! So the strategy reads as plain code, and slices still add up.

use alloc::{boxed::Box, vec::Vec};

use crate::{
    ai::{
        levels::{
            computer::Computer,
            rows::{ENGINE_NODES, engine},
        },
        rows,
        search::{Limits, Score, SharedBudget, Stopped},
    },
    game::{Game, Level, Player},
    gomoku::{Cell, Gomoku},
};

/// The value of a won position. On the engine's scale 256 means odds of about e to 1.
const WON: i32 = 4000;

/// What a search found.
#[derive(Clone)]
pub(super) struct Evaluation {
    pub(super) for_black: i32,
    /// The best move first.
    pub(super) moves: Vec<Cell>,
}

pub(super) struct SearchCache {
    search: Computer<Gomoku>,
    pub(super) nodes_in_a_second: u64,
    evaluations: Vec<Evaluation>,
    /// What the search that was stopped has left of its nodes.
    nodes_left: Option<u64>,
}

/// One call's searches, which replay the cached results before they search anew.
pub(super) struct CachedSearches<'a, 'b> {
    cache: &'a mut SearchCache,
    shared: &'a mut SharedBudget<'b>,
    /// How many of the cached evaluations this call has used.
    used: usize,
}

impl SearchCache {
    pub(super) fn new(board: &Gomoku, level: Level, seed: u64) -> Self {
        let (search, nodes_in_a_second): (Computer<Gomoku>, _) =
            match engine(board.rules(), level, seed) {
                Some(engine) => (Box::new(engine), ENGINE_NODES),
                None => (
                    Box::new(rows::minimax(seed, rows::evaluate)),
                    rows::nodes_in_a_second(board),
                ),
            };
        Self {
            search,
            nodes_in_a_second,
            evaluations: Vec::new(),
            nodes_left: None,
        }
    }

    /// Lets `decide` run, and keeps the evaluations only if they are stopped.
    pub(super) fn run<T>(
        &mut self,
        shared: &mut SharedBudget,
        decide: impl FnOnce(&mut CachedSearches) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let answer = decide(&mut CachedSearches {
            cache: self,
            shared,
            used: 0,
        })?;
        self.evaluations.clear();
        Ok(answer)
    }
}

impl CachedSearches<'_, '_> {
    /// Searches the position, after one more stone if a cell is given.
    pub(super) fn evaluate(
        &mut self,
        board: &Gomoku,
        stone: Option<Cell>,
        nodes: u64,
    ) -> Result<Evaluation, Stopped> {
        self.cached_or(|cache, shared| {
            let board = after(board, stone);
            let left = cache.nodes_left.get_or_insert(nodes);
            let report = shared.search(&mut *cache.search, &board, left);
            // No game ends within its opening, so there is a report.
            let report = report.filter(|it| it.is_finished).ok_or(Stopped)?;
            cache.nodes_left = None;
            let for_mover = match report.score {
                Score::Win { .. } => WON,
                Score::Loss { .. } => -WON,
                Score::Draw => 0,
                Score::Estimate(value) => value.clamp(-WON, WON),
            };
            Ok(Evaluation {
                for_black: for_mover * sign(board.to_move()),
                moves: report.line,
            })
        })
    }

    /// Sorts cells by how promising they look without a search.
    pub(super) fn by_priority(
        &mut self,
        board: &Gomoku,
        cells: &[Cell],
    ) -> Result<Vec<Cell>, Stopped> {
        let evaluation = self.cached_or(|cache, shared| {
            let no_nodes = Limits::none().nodes(0).memory(shared.limits.memory);
            let scores = cache.search.score_moves(board, &no_nodes).into_iter();
            let moves = scores.map(|(cell, _)| cell).filter(|it| cells.contains(it));
            Ok(Evaluation {
                for_black: 0,
                moves: moves.collect(),
            })
        })?;
        Ok(evaluation.moves)
    }

    fn cached_or(
        &mut self,
        find: impl FnOnce(&mut SearchCache, &mut SharedBudget) -> Result<Evaluation, Stopped>,
    ) -> Result<Evaluation, Stopped> {
        if self.used == self.cache.evaluations.len() {
            let evaluation = find(self.cache, self.shared)?;
            self.cache.evaluations.push(evaluation);
        }
        self.used += 1;
        Ok(self.cache.evaluations[self.used - 1].clone())
    }
}

/// What turns a value for Black into one for this colour.
pub(super) fn sign(colour: Player) -> i32 {
    if colour == Player::FIRST { 1 } else { -1 }
}

/// The board with one more stone, if a free cell is given.
pub(super) fn after(board: &Gomoku, stone: Option<Cell>) -> Gomoku {
    let mut board = board.clone();
    if let Some(cell) = stone {
        // Five stones are too few for a foul.
        let _ = board.play(cell);
    }
    board
}
