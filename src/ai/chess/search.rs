//! Principal variation search with a transposition table, null-move pruning, late-move reductions,
//! singular extensions and quiescence. Depths are in plies, and mate distances are counted from the
//! root.
//!
//! Moves are pruned only once one is known not to lose, so a mate that it finds is forced.

use alloc::vec::Vec;

use cozy_chess::{Board, Piece};

use super::{
    eval::EvalCache,
    history::{History, MAX_HISTORY, MAX_PLIES, Threats, target},
    moves::{MovePicker, ScoredMove, decode, encode},
};
use crate::ai::search::{Bound, Control, Entry, PLY, Pass, Stopped, Table, Value, Window, value};

/// The halfmove clock at which a draw can be claimed.
const FIFTY_MOVES: u32 = 100;
/// With at most so many plies left, an evaluation that is this far outside the window for each of
/// them ends the search (reverse futility), or that of its quiet moves (futility).
const FUTILITY_DEPTH: i32 = 6;
const FUTILITY_MARGIN: Value = 95;
/// The most that a capture is taken to gain for each pawn's worth, and beyond that.
const DELTA_MARGIN: Value = 180;
/// From this depth on, the table's move is searched a ply deeper if no other comes within so much
/// of it for each ply.
const SINGULAR_DEPTH: i32 = 6;
const SINGULAR_MARGIN: Value = 3;
/// Stands in the path for a null move.
const NULL_MOVE: u64 = 0;

/// One call's search.
pub(super) struct Searcher<'a> {
    pub(super) table: &'a mut Table,
    pub(super) history: &'a mut History,
    pub(super) cache: &'a mut EvalCache,
    pub(super) control: Control<'a, Frame>,
    /// The earlier positions, in the game and then in the search.
    pub(super) path: Vec<Step>,
    pub(super) ply: usize,
    /// Lists that deeper nodes are done with, so that a node does not allocate.
    pub(super) spare_lists: Vec<Vec<ScoredMove>>,
}

/// A position on the way to a node.
#[derive(Clone, Copy)]
pub(super) struct Step {
    key: u64,
    /// Its evaluation, unless it is in check or not part of the search.
    estimate: Option<Value>,
    /// The [`target`] of the move that was played in it.
    target: usize,
}

impl Step {
    pub(super) fn new(key: u64) -> Self {
        Self {
            key,
            estimate: None,
            target: 0,
        }
    }
}

/// Where one function of a suspended search stood.
#[derive(Clone)]
pub(super) enum Frame {
    Aspiration(Window),
    Move(Pass),
    Node(Node),
}

/// A position whose moves are being tried.
#[derive(Clone)]
pub(super) struct Node {
    window: Window,
    /// At 0 only captures are tried.
    depth: i32,
    /// `None` in check.
    estimate: Option<Value>,
    /// Whether the estimate is above that of the side's last turn.
    is_improving: bool,
    is_null_move_due: bool,
    /// The value that no move but the table's may reach for that to be singular, until it is tested.
    singular_bar: Option<Value>,
    /// The plies that the table's move gets beyond the others.
    extension: i32,
    picker: MovePicker,
    value: Value,
    best: Option<u16>,
}

impl Searcher<'_> {
    /// The value of the move from `step` to `next`, which has `depth` plies left.
    ///
    /// Unless it is the first, it has a `reduction`, and gets more only if it beats alpha.
    pub(super) fn search_move(
        &mut self,
        (step, next): (Step, &Board),
        window: Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> Result<Value, Stopped> {
        let mut pass = match self.control.resume() {
            Some(Frame::Move(pass)) => pass,
            _ => Pass::first(reduction.is_none()),
        };
        loop {
            let (asked, reduction) = pass.narrow(window, reduction.unwrap_or(0));
            let Ok(reply) = self.search_after(step, next, asked, depth - reduction) else {
                return Err(self.control.suspend(Frame::Move(pass)));
            };
            match pass.next(window, reply, reduction > 0) {
                Some(next) => pass = next,
                None => return Ok(reply),
            }
        }
    }

    /// The value of `next` for the side that moved there from `step`.
    fn search_after(
        &mut self,
        step: Step,
        next: &Board,
        window: Window,
        depth: i32,
    ) -> Result<Value, Stopped> {
        self.path.push(step);
        self.ply += 1;
        let value = self.search(next, window.flipped(), depth);
        self.ply -= 1;
        self.path.pop();
        Ok(-value?)
    }

    /// The value of the position. Outside the window it is only a bound.
    fn search(&mut self, board: &Board, window: Window, depth: i32) -> Result<Value, Stopped> {
        let mut node = match self.control.resume() {
            Some(Frame::Node(node)) => node,
            _ => {
                self.control.budget.spend()?;
                match self.open(board, window, depth) {
                    Ok(node) => node,
                    Err(value) => return Ok(value),
                }
            }
        };
        if self.try_moves(board, &mut node).is_err() {
            return Err(self.control.suspend(Frame::Node(node)));
        }
        if node.depth > 0 {
            self.store(board, &node);
            self.learn(board, &node);
        }
        self.spare_lists.push(node.picker.into_list());
        Ok(node.value)
    }

    fn store(&mut self, board: &Board, node: &Node) {
        let entry = Entry {
            value: value::delayed(node.value, -(self.ply as i32)),
            bound: node.window.bound_of(node.value),
            depth: node.depth * PLY,
            best: node.best,
        };
        // Depth-preferred replacement: a shallow entry must not displace a deep one.
        let known = self.table.get(board.hash());
        if known.is_none_or(|known| known.depth < entry.depth + 4 * PLY) {
            self.table.put(board.hash(), entry);
        }
    }

    /// Begins a node, or fails with its value if that can be had without trying a move.
    fn open(&mut self, board: &Board, window: Window, depth: i32) -> Result<Node, Value> {
        if self.is_drawn(board) {
            return Err(0);
        }
        let is_check = !board.checkers().is_empty();
        let mut depth = depth.max(0) + i32::from(is_check && depth >= 0);
        // The table is slower to read than a quiescence node is to search.
        let entry = (depth > 0).then(|| self.table.get(board.hash())).flatten();
        if let Some(value) = entry.and_then(|entry| self.cut_off(board, entry, window, depth)) {
            return Err(value);
        }
        if self.ply + 1 == MAX_PLIES {
            return Err(self.cache.evaluate(board));
        }
        let estimate =
            (!is_check).then(|| self.cache.evaluate(board) + self.history.correction(board));
        let before = self.path.iter().nth_back(1).and_then(|it| it.estimate);
        let is_improving = estimate > before;
        // The table's value is a better estimate than the static evaluation.
        let known = entry.filter(|it| !value::is_proof(it.value));
        let guess = estimate.map(|own| known.map_or(own, |it| it.bound.refine(own, it.value)));
        let may_prune = window.is_null() && !value::is_proof(window.beta);
        let margin = FUTILITY_MARGIN * (2 * depth - i32::from(is_improving)).max(0) / 2;
        if let Some(guess) = guess
            && (depth == 0 || may_prune && depth <= FUTILITY_DEPTH)
            && guess - margin >= window.beta
        {
            return Err(guess);
        }
        let best = entry.and_then(|entry| entry.best);
        // Internal iterative reduction: a node without a table move is seldom important.
        depth -= i32::from(depth > 3 && best.is_none());
        // No null move with pawns alone, where zugzwang is common.
        let pieces = board.colors(board.side_to_move()) - board.pieces(Piece::Pawn);
        let may_pass = || pieces.len() > 1 && self.previous().key != NULL_MOVE;
        let is_null_move_due = may_prune && depth > 1 && guess >= Some(window.beta) && may_pass();
        let is_trusted = |it: &Entry| it.bound != Bound::Upper && it.depth >= (depth - 3) * PLY;
        let may_extend = depth >= SINGULAR_DEPTH && best.is_some() && self.ply < MAX_PLIES / 3;
        let trusted = known.filter(|it| may_extend && is_trusted(it));
        let list = self.spare_lists.pop().unwrap_or_default();
        Ok(Node {
            window,
            depth,
            estimate,
            is_improving,
            is_null_move_due,
            singular_bar: trusted.map(|it| it.value - SINGULAR_MARGIN * depth),
            extension: 0,
            picker: MovePicker::new(list, best.map(decode), depth > 0 || is_check),
            // Without a check, a side need not capture: it may stand pat.
            value: guess.filter(|_| depth == 0).unwrap_or(-value::WIN),
            best,
        })
    }

    fn previous(&self) -> Step {
        self.path[self.path.len() - 1]
    }

    /// The targets of the last two moves, the latest first.
    fn previous_targets(&self) -> [usize; 2] {
        [0, 1].map(|back| self.path.iter().nth_back(back).map_or(0, |it| it.target))
    }

    /// A position that has stood before counts as drawn, as whoever wants to can repeat it again.
    fn is_drawn(&self, board: &Board) -> bool {
        let clock = board.halfmove_clock();
        let since = self.path.iter().rev().take(clock.into()).map(|it| it.key);
        let mut same_side = since.take_while(|&key| key != NULL_MOVE).skip(1).step_by(2);
        let is_mate = || !board.checkers().is_empty() && !board.generate_moves(|_| true);
        same_side.any(|key| key == board.hash()) || u32::from(clock) >= FIFTY_MOVES && !is_mate()
    }

    /// The entry's value, if that makes it needless to search again.
    fn cut_off(&self, board: &Board, entry: Entry, window: Window, depth: i32) -> Option<Value> {
        let value = value::delayed(entry.value, self.ply as i32);
        let plies = value::mate_distance(entry.value).unwrap_or(0);
        // The key leaves the clock out, so a mate may have been found with more time for it.
        let is_in_time = u32::from(board.halfmove_clock()) + plies <= FIFTY_MOVES;
        let decides = [Bound::Exact, window.bound_of(value)].contains(&entry.bound);
        (window.is_null() && entry.depth >= depth * PLY && decides && is_in_time).then_some(value)
    }

    fn try_moves(&mut self, board: &Board, node: &mut Node) -> Result<(), Stopped> {
        if node.is_null_move_due
            && let Some(next) = board.null_move()
        {
            let step = Step {
                estimate: node.estimate,
                ..Step::new(NULL_MOVE)
            };
            let lead = node.estimate.map_or(0, |it| it - node.window.beta);
            let depth = node.depth - 4 - node.depth / 3 - (lead / 250).clamp(0, 2);
            let value = self.search_after(step, &next, node.window, depth)?;
            if value >= node.window.beta {
                // A mate after a null move proves nothing.
                node.value = if value::is_win(value) {
                    node.window.beta
                } else {
                    value
                };
                return Ok(());
            }
            node.is_null_move_due = false;
        }
        if let Some(bar) = node.singular_bar {
            let rival = self.search_rivals(board, node, bar)?;
            node.singular_bar = None;
            if rival < bar {
                node.extension = 1 + i32::from(node.window.is_null() && rival < bar - 40);
            } else if bar >= node.window.beta {
                // Multi-cut: two moves are good enough.
                node.value = bar;
                return Ok(());
            } else if bar + SINGULAR_MARGIN * node.depth >= node.window.beta {
                node.extension = -1;
            }
        }
        let previous = self.previous_targets();
        while node.value < node.window.beta
            && let Some(mv) = (node.picker).peek(board, &self.history.order(self.ply, previous))
        {
            if !value::is_loss(node.value) && node.prune(board, mv) {
                continue;
            }
            let mut next = board.clone();
            next.play_unchecked(mv.mv);
            let step = Step {
                key: board.hash(),
                estimate: node.estimate,
                target: target(mv.piece, mv.mv.to),
            };
            let (window, reduction) = (node.window.above(node.value), node.reduction(mv, &next));
            let depth = node.depth - 1 + reduction.map_or(node.extension, |_| 0);
            let value = self.search_move((step, &next), window, depth, reduction)?;
            if value > window.alpha || value > node.value && value::is_loss(value) {
                node.best = Some(encode(mv.mv));
            }
            node.value = node.value.max(value);
            node.picker.mark_tried();
        }
        if node.value == -value::WIN {
            // It has no move.
            node.value = node.estimate.map_or(value::loss_in(self.ply as i32), |_| 0);
        }
        Ok(())
    }

    /// The value of all moves but the table's, at half the depth and in a null window at the `bar`.
    fn search_rivals(&mut self, board: &Board, node: &Node, bar: Value) -> Result<Value, Stopped> {
        let mut rivals = match self.control.resume() {
            Some(Frame::Node(rivals)) => rivals,
            _ => {
                let list = self.spare_lists.pop().unwrap_or_default();
                let mut picker = MovePicker::new(list, node.best.map(decode), true);
                picker.skip_table_move();
                Node {
                    window: Window::new(bar - 1, bar),
                    depth: (node.depth - 1) / 2,
                    singular_bar: None,
                    picker,
                    // Where the table's move is the only one, this is no mate.
                    value: -value::UNPROVEN,
                    ..*node
                }
            }
        };
        if self.try_moves(board, &mut rivals).is_err() {
            return Err(self.control.suspend(Frame::Node(rivals)));
        }
        self.spare_lists.push(rivals.picker.into_list());
        Ok(rivals.value)
    }

    /// Updates the killer, the continuation history and the correction history.
    fn learn(&mut self, board: &Board, node: &Node) {
        let (tried, bound) = (node.picker.tried(), node.window.bound_of(node.value));
        let Some(last) = tried.last() else {
            return;
        };
        if bound == Bound::Lower && last.is_quiet(board) {
            let (previous, bonus) = (
                self.previous_targets(),
                (200 * node.depth - 100).min(MAX_HISTORY / 8),
            );
            self.history.set_killer(self.ply, last.mv);
            let threats = Threats::of(board);
            for it in tried.iter().filter(|it| it.is_quiet(board)) {
                let bonus = if it.mv == last.mv { bonus } else { -bonus };
                self.history
                    .reward(previous, threats, (it.piece, it.mv), bonus);
            }
        }
        let error = node.estimate.map_or(0, |estimate| node.value - estimate);
        let is_shown = match bound {
            Bound::Upper => error < 0,
            Bound::Lower => error > 0 && last.is_quiet(board),
            Bound::Exact => false,
        };
        if is_shown && !value::is_proof(node.value) {
            self.history.correct(board, error, node.depth);
        }
    }
}

impl Node {
    /// Move pruning: skips the next move, and perhaps more, if it is unlikely to matter.
    fn prune(&mut self, board: &Board, mv: ScoredMove) -> bool {
        let (depth, alpha) = (self.depth, self.window.alpha);
        let is_futile = |gain| {
            self.estimate
                .is_some_and(|estimate| estimate + gain <= alpha)
        };
        let most = (3 + depth * depth) >> i32::from(!self.is_improving && self.window.is_null());
        let is_late = self.picker.tried().len() as i32 > most;
        let skips = match depth {
            0 => {
                mv.is_bad_capture()
                    || mv.is_quiet(board)
                    || is_futile(DELTA_MARGIN * (mv.gain(board) + 1))
            }
            ..=FUTILITY_DEPTH if mv.is_ordinary() => {
                if (is_late || is_futile(FUTILITY_MARGIN * (depth + 1))) && !mv.is_check(board) {
                    self.picker.skip_quiets(board);
                    return true;
                }
                let is_shunned = mv.priority < -MAX_HISTORY / 4 * depth && !mv.is_check(board);
                is_shunned || 2 * mv.exchange(board) < -depth
            }
            ..=FUTILITY_DEPTH => mv.is_bad_capture() && mv.exchange(board) < -depth,
            _ => false,
        };
        if skips {
            self.picker.skip();
        }
        skips
    }

    /// `None` for the first move.
    fn reduction(&self, mv: ScoredMove, next: &Board) -> Option<i32> {
        let tried = self.picker.tried().len();
        if self.depth < 3 || tried == 0 || !(mv.is_ordinary() || mv.is_bad_capture()) {
            return (tried > 0).then_some(0);
        }
        let late = late_move_reduction(self.depth, tried + 1) + i32::from(self.window.is_null());
        let history = if mv.is_ordinary() {
            mv.priority / (2 * MAX_HISTORY / 3)
        } else {
            0
        };
        let is_forcing = self.estimate.is_none() || !next.checkers().is_empty();
        Some((late - history - i32::from(is_forcing)).clamp(0, self.depth - 2))
    }
}

/// The plies by which a quiet move is reduced after so many others.
pub(super) fn late_move_reduction(depth: i32, tried: usize) -> i32 {
    // The logarithms of the squares keep half a bit each.
    let log = |number: u32| (number * number).max(1).ilog2() as i32;
    log(depth as u32) * log(tried as u32) / 18
}
