//! The moves of the position itself, under iterative deepening.
//!
//! A root serves one query, for some number of lines. In each iteration so many moves get exact
//! values, and the others are challengers: they are only shown to be no better than the last line,
//! or take its place. One line is the ordinary search, and all lines score every move.

use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, mem};

use super::{
    analysis::Query,
    budget::Stopped,
    control::Control,
    score::Score,
    value::{self, UNPROVEN, Value},
};
use crate::sort;

/// Whether a list of [candidate moves](crate::ai::Playable::candidate_moves) can support a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// No move that was left out is better than the best in the list.
    Complete,
    /// Moves were left out on a guess.
    Partial,
}

#[derive(Clone, Debug)]
pub(crate) struct RootMove<M> {
    pub(crate) mv: M,
    /// A challenger's may be a bound, or out of date.
    pub(crate) value: Value,
    /// Whether a deeper search would find the same.
    pub(crate) is_final: bool,
    /// Of two moves with one value, the lower goes first.
    pub(crate) tie_break: i32,
    /// The principal variation after the move, for a search that collects it.
    pub(crate) sequel: Vec<M>,
    /// The value at the end of the last iteration, if the move had a line then.
    previous: Option<Value>,
}

impl<M> RootMove<M> {
    pub(crate) fn new(mv: M, value: Value, tie_break: i32) -> Self {
        Self {
            mv,
            value,
            is_final: false,
            tie_break,
            sequel: Vec::new(),
            previous: None,
        }
    }

    /// Whether a search deeper than `depth` could change nothing, not even the mate distance.
    pub(crate) fn is_settled(&self, depth: u32) -> bool {
        self.is_final || self.is_mate_within(depth)
    }

    fn is_mate_within(&self, depth: u32) -> bool {
        value::mate_distance(self.value).is_some_and(|plies| plies <= depth)
    }

    fn score(&self) -> Score {
        value::score(self.value, self.is_final)
    }

    fn rank(&self) -> impl Ord + use<M> {
        (Reverse(self.value), self.tie_break)
    }
}

/// A search that a [`Root`] can drive.
pub(crate) trait IterativeDeepening<'a> {
    type Move: Copy + Eq;
    type Frame;

    fn control(&mut self) -> &mut Control<'a, Self::Frame>;

    /// The moves among which the query's lines are to be found, the most promising first.
    fn root_moves(&mut self, query: &Query<Self::Move>) -> (Vec<RootMove<Self::Move>>, Coverage);

    /// The depth of the next iteration, or `None` if none could change anything.
    fn next_depth(&self, root: &Root<Self::Move, Self::Frame>) -> Option<u32>;

    /// Searches the move `root.next` to `root.depth`, and enters the result.
    fn search_next(&mut self, root: &mut Root<Self::Move, Self::Frame>) -> Result<(), Stopped>;

    /// The play that is expected, from this move on.
    fn principal_variation(&mut self, first: &RootMove<Self::Move>) -> Vec<Self::Move>;
}

/// All progress on one query, so that a search that was stopped can go on where it was.
#[derive(Clone)]
pub(crate) struct Root<M, F> {
    pub(super) query: Query<M>,
    /// Those with a line come first. There is at least one.
    pub(crate) moves: Vec<RootMove<M>>,
    coverage: Coverage,
    /// The depth of the latest iteration in plies, and 0 before the first.
    pub(crate) depth: u32,
    /// How many moves that iteration has searched.
    pub(crate) next: usize,
    /// Where that move's search was stopped, the outermost last.
    pub(super) frames: Vec<F>,
    pub(super) nodes: u64,
    pub(super) is_finished: bool,
}

impl<M: Copy + Eq, F> Root<M, F> {
    /// `None` if the query allows no legal move.
    pub(super) fn new<'a>(
        query: &Query<M>,
        searcher: &mut impl IterativeDeepening<'a, Move = M, Frame = F>,
    ) -> Option<Self> {
        let (mut moves, coverage) = searcher.root_moves(query);
        moves.retain(|it| query.allows(it.mv));
        let mut root = Self {
            query: query.clone(),
            next: moves.len(),
            moves,
            coverage,
            depth: 0,
            frames: Vec::new(),
            nodes: 0,
            is_finished: false,
        };
        root.end_iteration();
        (!root.moves.is_empty()).then_some(root)
    }

    /// The moves that have a line.
    pub(crate) fn lines(&self) -> &[RootMove<M>] {
        &self.moves[..self.query.count.min(self.moves.len())]
    }

    /// If the next move is a challenger: the place of the line that it has to beat.
    pub(crate) fn line_to_beat(&self) -> Option<usize> {
        (self.next >= self.query.count).then(|| self.query.count - 1)
    }

    /// Gives the challenger that has just been searched its place among the lines.
    pub(crate) fn promote(&mut self) {
        let rank = self.moves[self.next].rank();
        let better = &self.moves[..self.query.count - 1];
        let place = better.partition_point(|it| it.rank() <= rank);
        self.moves[place..=self.next].rotate_right(1);
    }

    /// Whether a deeper iteration could change none of the lines.
    pub(crate) fn is_settled(&self) -> bool {
        let (lines, challengers) = self.moves.split_at(self.lines().len());
        lines.iter().all(|it| it.is_settled(self.depth))
            && (lines[lines.len() - 1].is_mate_within(self.depth)
                || challengers.iter().all(|it| it.is_final))
    }

    /// The depth of the last iteration that is complete.
    pub(super) fn completed_depth(&self) -> u32 {
        self.depth - u32::from(self.next < self.moves.len())
    }

    /// The moves with a line and their scores, the best first.
    ///
    /// Estimates of different depths do not compare, so among several lines the running iteration
    /// adds only proofs.
    pub(super) fn scored_lines(&self) -> Vec<(&RootMove<M>, Score)> {
        if self.query.count == 1 {
            return vec![(&self.moves[0], self.moves[0].score())];
        }
        let scored = self.moves.iter().enumerate().filter_map(|(place, it)| {
            let is_exact = place < self.query.count || it.previous.is_some();
            match it.score() {
                proof if is_exact && proof.is_proven() => Some((it, proof)),
                _ => Some((it, value::score(it.previous?, false))),
            }
        });
        let mut scored = Vec::from_iter(scored);
        sort::by_key(&mut scored, |&(_, score)| Reverse(score));
        scored.truncate(self.query.count);
        scored
    }

    /// The score of the position, for a root of one line that may choose any move.
    pub(super) fn score(&self) -> Score {
        let (best, moves) = (self.moves[0].value, || self.moves.iter());
        // One move proves a win, but it takes all of them to prove anything less.
        if self.coverage == Coverage::Complete {
            if moves().all(|it| value::is_loss(it.value)) {
                return value::score(moves().map(|it| it.value).fold(best, Value::max), false);
            }
            if self.is_finished && moves().all(|it| it.is_final || value::is_loss(it.value)) {
                return value::score(best, true);
            }
        }
        value::score(best.max(-UNPROVEN), false)
    }

    /// Completes an iteration from where it was stopped. False if it is stopped again, or if none
    /// is left to do.
    pub(super) fn iterate<'a>(
        &mut self,
        searcher: &mut impl IterativeDeepening<'a, Move = M, Frame = F>,
    ) -> bool {
        if self.next == self.moves.len() {
            let Some(depth) = searcher.next_depth(self) else {
                self.is_finished = true;
                return false;
            };
            (self.depth, self.next) = (depth, 0);
        }
        let start = searcher.control().budget.nodes();
        searcher.control().frames = mem::take(&mut self.frames);
        let result = self.search_moves(searcher);
        self.frames = mem::take(&mut searcher.control().frames);
        self.nodes += searcher.control().budget.nodes() - start;
        result.is_ok()
    }

    fn search_moves<'a>(
        &mut self,
        searcher: &mut impl IterativeDeepening<'a, Move = M, Frame = F>,
    ) -> Result<(), Stopped> {
        while self.next < self.moves.len() {
            searcher.search_next(self)?;
            self.next += 1;
            if self.next == self.lines().len() {
                sort::by_key(&mut self.moves[..self.next], RootMove::rank);
            }
        }
        self.end_iteration();
        Ok(())
    }

    fn end_iteration(&mut self) {
        for (place, it) in self.moves.iter_mut().enumerate() {
            it.previous = (place < self.query.count).then_some(it.value);
        }
    }
}
