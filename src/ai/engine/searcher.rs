//! The state of a running search, and the frames in which it is suspended.

use alloc::{boxed::Box, vec::Vec};

use super::{
    evaluator::{Evaluation, Evaluator},
    history::History,
    moves::ScoredMove,
    point::{Point, PointSet},
    position::Position,
    selectivity::{MoveContext, Selectivity},
    threat::Threat,
};
use crate::ai::search::{Bound, Control, Entry, Pass, TableRef, Value, Window, value};

/// In place of a depth: the entry holds only the position's evaluation, with the spread for a move.
pub(super) const ESTIMATED: i32 = i16::MIN as i32;
/// The same, and the search for fours has found no win.
pub(super) const QUIET: i32 = ESTIMATED + 1;

/// One call's search.
pub(super) struct Searcher<'a> {
    pub(super) position: Position<'a>,
    pub(super) evaluator: Evaluator,
    pub(super) selectivity: &'static Selectivity,
    pub(super) table: TableRef<'a>,
    pub(super) history: &'a mut History,
    pub(super) control: Control<'a, Frame>,
    /// The most moves that may be played on the position.
    pub(super) max_ply: usize,
    /// The move lists of all nodes on the current line, end to end.
    pub(super) moves: Vec<ScoredMove>,
}

/// Where one function of a suspended search stood.
#[derive(Clone)]
pub(super) enum Frame {
    Aspiration {
        guess: Value,
        margin: Value,
    },
    Move {
        #[cfg(feature = "internals")]
        point: Point,
        pass: Pass,
    },
    Node(Box<Node>),
    List {
        moves: Vec<ScoredMove>,
        next: usize,
    },
    Attack {
        threat: Threat,
        four: Point,
    },
    Defence {
        block: Point,
        longest: Value,
    },
}

/// The stages of the move picker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    TableMove,
    Candidates,
    /// The points that are no candidates, which only a proof has to cover.
    Distant,
}

/// A position whose moves are being tried.
#[derive(Clone)]
pub(super) struct Node {
    pub(super) window: Window,
    pub(super) depth: i32,
    /// What the evaluation made of it, if it was asked.
    pub(super) estimate: Option<Value>,
    pub(super) table_move: Option<Point>,
    pub(super) stage: Stage,
    /// That of the next move.
    pub(super) context: MoveContext,
    pub(super) tried: PointSet,
    pub(super) value: Value,
    pub(super) best: Option<Point>,
}

impl Node {
    pub(super) fn is_cut_off(&self) -> bool {
        self.value >= self.window.beta
    }
}

impl Searcher<'_> {
    /// Runs `task` on the position after a move.
    pub(super) fn after<T>(&mut self, point: Point, task: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point);
        let result = task(self);
        self.position.undo();
        self.evaluator.rewind(&self.position);
        result
    }

    /// Begins a move list with these points and their priorities.
    pub(super) fn list_moves(&mut self, points: &PointSet) {
        let (us, most) = (self.position.mover(), self.selectivity.history_priority);
        (self.evaluator).priorities(&self.position, points, |point, priority| {
            let priority = priority + self.history.priority(us, point, most);
            self.moves.push(ScoredMove::new(point, priority));
        });
    }

    pub(super) fn probe(&self) -> Option<Entry> {
        self.table.get(self.position.key())
    }

    pub(super) fn store(&mut self, value: Value, bound: Bound, depth: i32, best: Option<Point>) {
        self.put(Entry {
            value,
            bound,
            depth,
            best: best.map(|point| point.index() as u16),
        });
    }

    /// Stores an evaluation as [`ESTIMATED`] or [`QUIET`], if making it again would take longer.
    pub(super) fn keep_evaluation(&mut self, evaluation: Evaluation, mark: i32) {
        if self.evaluator.is_slow() {
            self.put(Entry {
                value: evaluation.value,
                bound: Bound::Exact,
                depth: mark,
                best: Some(evaluation.spread),
            });
        }
    }

    fn put(&mut self, entry: Entry) {
        // Keeping the quickest win lets the engine play it out within the moves that it announced.
        if (self.probe()).is_none_or(|old| !value::is_win(old.value) || entry.value > old.value) {
            self.table.put(self.position.key(), entry);
        }
    }
}

pub(super) fn kept_evaluation(entry: Option<Entry>) -> Option<Evaluation> {
    let entry = entry.filter(|it| it.depth <= QUIET)?;
    Some(Evaluation {
        value: entry.value,
        spread: entry.best?,
    })
}

pub(super) fn table_move(entry: Option<Entry>) -> Option<Point> {
    Some(Point::new(
        entry.filter(|it| it.depth > QUIET)?.best?.into(),
    ))
}
