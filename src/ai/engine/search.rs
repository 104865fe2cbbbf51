//! The main search: alpha-beta with a table, pruning, reductions and extensions.

use alloc::{vec, vec::Vec};

use super::history::History;
use super::moves::{Ranked, Stance};
use super::point::{Point, PointSet};
use super::position::Position;
use super::selectivity::{self, EXHAUSTIVE, Standing};
use super::table::{Entry, Table};
use super::value::{self, Bound, Value, WORST, Window};
use crate::ai::limits::{Budget, Stopped};

/// What one search leaves to the next.
#[derive(Clone)]
pub(super) struct Memory {
    pub(super) table: Table,
    history: History,
    /// For each ply, the node that was last interrupted there, so that it need not start again.
    bookmarks: Vec<Option<Node>>,
}

impl Memory {
    pub(super) fn new(table_bytes: usize) -> Self {
        Self {
            table: Table::new(table_bytes),
            history: History::default(),
            bookmarks: Vec::new(),
        }
    }

    /// Gets ready for another position, to be searched no further than `horizon`.
    pub(super) fn move_on(&mut self, horizon: usize) {
        self.table.grow_older();
        self.bookmarks = vec![None; horizon + 1];
    }
}

/// One running search.
pub(super) struct Searcher<'a> {
    pub(super) position: Position<'a>,
    pub(super) memory: &'a mut Memory,
    pub(super) budget: Budget<'a>,
    /// The most moves that may be played on the position.
    pub(super) horizon: usize,
    /// The move lists of all nodes on the current line, end to end.
    pub(super) lists: Vec<Ranked>,
}

/// What a search of one position is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Question {
    key: u64,
    window: Window,
    depth: i32,
}

/// A position whose moves are being tried.
#[derive(Clone)]
struct Node {
    question: Question,
    /// Where the next move stands.
    standing: Standing,
    seen: PointSet,
    value: Value,
    best: Option<Point>,
}

impl Node {
    fn is_cut_off(&self) -> bool {
        self.value >= self.question.window.beta
    }
}

impl Searcher<'_> {
    /// Runs `task` on the position after a move.
    pub(super) fn after<T>(&mut self, point: Point, task: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point);
        let result = task(self);
        self.position.undo();
        result
    }

    /// The value of a move. A later move gets the full depth and window only if it earns them.
    pub(super) fn weigh(
        &mut self,
        point: Point,
        standing: Standing,
        window: Window,
    ) -> Result<Value, Stopped> {
        let depth = standing.depth_after(self.position.threat(point, self.position.mover()));
        self.after(point, |searcher| {
            let mut ask = |window: Window, depth| {
                searcher
                    .search(window.flipped(), depth)
                    .map(value::before_move)
            };
            if standing.tried == 0 {
                return ask(window, depth);
            }
            let (narrow, reduction) = (Window::just_above(window.alpha), standing.reduction());
            let mut value = ask(narrow, depth - reduction)?;
            if value > window.alpha && reduction > 0 && depth > 0 {
                value = ask(narrow, depth)?;
            }
            if value > window.alpha && value < window.beta {
                value = ask(window, depth)?;
            }
            Ok(value)
        })
    }

    /// The value of the position. Outside the window it is only a bound, unless it is a proof.
    fn search(&mut self, window: Window, depth: i32) -> Result<Value, Stopped> {
        self.budget.spend()?;
        if let Some(value) = self
            .position
            .evident_win()
            .or_else(|| self.position.evident_draw(window))
        {
            return Ok(value);
        }
        let question = Question {
            key: self.position.key(),
            window,
            depth,
        };
        let entry = self.memory.table.get(question.key);
        if let Some(entry) = entry.filter(|entry| entry.settles(window, depth)) {
            return Ok(entry.value);
        }
        let bookmark = &mut self.memory.bookmarks[self.position.ply()];
        let node = match bookmark.take_if(|node| node.question == question) {
            Some(node) => node,
            None => match self.shortcut(question, entry)? {
                Some(value) => return Ok(value),
                None => self.open(question, entry),
            },
        };
        self.expand(node, entry.and_then(|entry| entry.best))
    }

    /// The value of a position, if it can be had without trying the moves.
    fn shortcut(
        &mut self,
        question: Question,
        entry: Option<Entry>,
    ) -> Result<Option<Value>, Stopped> {
        let (Question { window, depth, .. }, stance) = (question, self.position.stance());
        let is_at_horizon = self.position.ply() >= self.horizon;
        if !is_at_horizon && (depth == EXHAUSTIVE || stance == Stance::FacingFour) {
            return Ok(None);
        }
        let (is_leaf, may_prune) = (depth <= 0 || is_at_horizon, !window.is_wide());
        let estimate = self.position.estimate();
        let is_far_ahead = estimate - selectivity::lead_margin(depth, stance) >= window.beta;
        if (is_leaf || may_prune) && is_far_ahead {
            return Ok(Some(estimate));
        }
        // A position in the table has been searched for fours before.
        if entry.is_none()
            && let Some(win) = self.win_by_fours()?
        {
            return Ok(Some(win));
        }
        let is_far_behind = estimate + selectivity::lag_margin(depth) <= window.alpha;
        Ok((is_leaf || may_prune && is_far_behind).then_some(estimate))
    }

    fn open(&self, question: Question, entry: Option<Entry>) -> Node {
        let has_hint = entry.is_some_and(|entry| entry.best.is_some());
        let standing = Standing::first(
            question.depth,
            self.position.stance(),
            question.window,
            has_hint,
        );

        Node {
            question,
            standing,
            seen: PointSet::default(),
            value: WORST,
            best: None,
        }
    }

    /// Tries the moves and stores the result, or else a bookmark.
    fn expand(&mut self, mut node: Node, hint: Option<Point>) -> Result<Value, Stopped> {
        if let Err(stopped) = self.try_all(&mut node, hint) {
            self.memory.bookmarks[self.position.ply()] = Some(node);
            return Err(stopped);
        }
        let Question { key, window, depth } = node.question;
        let (value, bound) = (node.value, window.bound_of(node.value));
        let best = if bound == Bound::Upper && !value::is_loss(value) {
            hint
        } else {
            node.best
        };
        self.memory.table.put(
            key,
            Entry {
                value,
                bound,
                depth,
                best,
            },
        );
        Ok(value)
    }

    fn try_all(&mut self, node: &mut Node, hint: Option<Point>) -> Result<(), Stopped> {
        if let Some(hint) = hint {
            self.try_move(node, hint)?;
        }
        if !node.is_cut_off() {
            self.try_each(node, self.position.candidates())?;
        }
        if let Some(loss) = node.standing.stance.value_of_ignoring() {
            node.value = node.value.max(loss);
        } else if !node.is_cut_off()
            && (value::is_loss(node.value) || node.question.depth == EXHAUSTIVE)
        {
            // A proof has to cover the distant points too.
            self.try_each(node, *self.position.free() - node.seen)?;
        }
        Ok(())
    }

    /// Tries moves in the order of their priority, until a cut-off or until the rest are pruned.
    fn try_each(&mut self, node: &mut Node, moves: PointSet) -> Result<(), Stopped> {
        let start = self.lists.len();
        self.position
            .rank(&moves, &self.memory.history, &mut self.lists);
        let result = self.try_listed(node, start);
        self.lists.truncate(start);
        result
    }

    fn try_listed(&mut self, node: &mut Node, start: usize) -> Result<(), Stopped> {
        for next in start..self.lists.len() {
            let ranked = Ranked::select_best(&mut self.lists[next..]);
            node.standing.shortfall = self.lists[start].priority() - ranked.priority();
            // Only a move that holds gives leave to skip others, or a loss would be no proof.
            if !value::is_loss(node.value) && node.standing.is_hopeless() {
                break;
            }
            self.try_move(node, ranked.point())?;
            if node.is_cut_off() {
                let failed = self.lists[start..next].iter().map(|ranked| ranked.point());
                self.memory.history.learn(
                    self.position.mover(),
                    node.standing,
                    ranked.point(),
                    failed,
                );
                break;
            }
        }
        Ok(())
    }

    fn try_move(&mut self, node: &mut Node, point: Point) -> Result<(), Stopped> {
        if node.seen.contains(point) || !self.position.allows(point) {
            return Ok(());
        }
        let window = node.question.window.above(node.value);
        let value = self.weigh(point, node.standing, window)?;
        node.seen.insert(point);
        node.standing.tried += 1;
        if value > node.value {
            (node.value, node.best) = (value, Some(point));
        }
        Ok(())
    }
}
