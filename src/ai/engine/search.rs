//! Principal variation search, with a transposition table, pruning, reductions and extensions.
//!
//! Mate distances are counted from the node, and windows stay within [`Window::ESTIMATES`], so a
//! value that looks like a proof is one, and never a mere bound.

use alloc::boxed::Box;
use core::ops::ControlFlow::{self, Break, Continue};

use super::{
    moves::ScoredMove,
    point::{Point, PointSet},
    searcher::{ESTIMATED, Frame, Node, QUIET, Searcher, Stage, kept_evaluation, table_move},
    selectivity::MoveContext,
    threat::Facing,
};
use crate::ai::search::{Bound, EXHAUSTIVE, Entry, Pass, Stopped, Value, Window, value};

/// What is thought of a position before its moves are tried.
#[derive(Clone, Copy)]
struct Estimate {
    /// The evaluation, with its correction.
    corrected: Value,
    /// The same, or a bound from the table that is known to be nearer the truth.
    refined: Value,
}

impl Searcher<'_> {
    /// The value of a move. A later move gets the full depth and window only if it beats alpha.
    pub(super) fn search_move(
        &mut self,
        point: Point,
        context: MoveContext,
        window: Window,
    ) -> Result<Value, Stopped> {
        let depth = context.depth_after(self.position.threat(point, self.position.mover()));
        let mut pass = match self.control.resume() {
            Some(Frame::Move { pass, .. }) => pass,
            _ => Pass::first(context.tried == 0),
        };
        self.after(point, |searcher| {
            loop {
                let (asked, reduction) = pass.narrow(window, context.late_move_reduction());
                let is_cut_node = asked.is_null() && !context.is_cut_node;
                let Ok(reply) = searcher.search(asked.flipped(), depth - reduction, is_cut_node)
                else {
                    return Err(searcher.control.suspend(Frame::Move {
                        #[cfg(feature = "internals")]
                        point,
                        pass,
                    }));
                };
                let value = value::before_move(reply);
                match pass.next(window, value, reduction > 0 && depth > 0) {
                    Some(next) => pass = next,
                    None => return Ok(value),
                }
            }
        })
    }

    /// The value of the position. Outside the window it is only a bound, unless it is a proof.
    fn search(&mut self, window: Window, depth: i32, is_cut_node: bool) -> Result<Value, Stopped> {
        if self.position.is_stuck() {
            self.position.pass_turn();
            let value = self.search(window.flipped(), depth, false);
            self.position.pass_turn();
            return Ok(-value?);
        }
        let mut entry = None;
        if !self.control.is_resuming() {
            self.control.budget.spend()?;
            let position = &self.position;
            if let Some(value) = (position.static_win()).or_else(|| position.static_draw(window)) {
                return Ok(value);
            }
            entry = self.probe();
            let is_lenient = window.is_null() && depth != EXHAUSTIVE;
            let needed = depth - i32::from(is_lenient) * self.selectivity.table_slack;
            if let Some(entry) = entry.filter(|entry| cuts_off(entry, window, needed)) {
                return Ok(entry.value);
            }
        } else if let Some(Frame::Node(node)) =
            (self.control.frames).pop_if(|frame| matches!(frame, Frame::Node(_)))
        {
            return self.search_node(*node);
        }
        let estimate = match self.prune_or_quiesce(window, depth, entry)? {
            Break(value) => return Ok(value),
            Continue(estimate) => estimate,
        };
        let (table_move, facing) = (table_move(entry), self.position.facing());
        let first = MoveContext::first(
            self.selectivity,
            depth,
            facing,
            window,
            table_move.is_some(),
        );
        self.search_node(Node {
            window,
            depth,
            estimate: estimate.map(|it| it.corrected),
            table_move,
            stage: Stage::TableMove,
            context: MoveContext {
                is_cut_node,
                deficit: estimate.map_or(0, |it| window.alpha - it.refined),
                ..first
            },
            tried: PointSet::default(),
            value: -value::WIN,
            best: None,
        })
    }

    /// The value of a position, if it can be had without trying the moves, and else any estimate.
    /// The search for a win by fours is the quiescence search.
    fn prune_or_quiesce(
        &mut self,
        window: Window,
        depth: i32,
        entry: Option<Entry>,
    ) -> Result<ControlFlow<Value, Option<Estimate>>, Stopped> {
        let (facing, is_at_max_ply) = (self.position.facing(), self.position.ply() >= self.max_ply);
        if !is_at_max_ply && (depth == EXHAUSTIVE || facing == Facing::Four) {
            return Ok(Continue(None));
        }
        let raw = kept_evaluation(entry).unwrap_or_else(|| self.evaluator.evaluate(&self.position));
        let (settings, adjusted) = (self.selectivity, self.adjust(raw.value, entry));
        let (estimate, depth) = (adjusted.refined, settings.depth_in_doubt(depth, raw));
        let (is_leaf, may_prune) = (depth <= 0 || is_at_max_ply, window.is_null());
        let is_far_ahead =
            estimate - settings.reverse_futility_margin(depth, facing, raw) >= window.beta;
        if (is_leaf || may_prune) && is_far_ahead {
            if entry.is_none() {
                self.keep_evaluation(raw, ESTIMATED);
            }
            return Ok(Break(match settings.adjusts_estimates && !is_leaf {
                true => estimate.midpoint(window.beta),
                false => estimate,
            }));
        }
        // Any other position in the table has been searched for fours before.
        if !is_at_max_ply && entry.is_none_or(|entry| entry.depth == ESTIMATED) {
            if let Some(win) = self.vcf()? {
                return Ok(Break(win));
            }
            self.keep_evaluation(raw, QUIET);
        }
        let is_far_behind = estimate + settings.razoring_margin(depth) <= window.alpha;
        Ok(match is_leaf || may_prune && is_far_behind {
            true => Break(estimate),
            false => Continue(Some(adjusted)),
        })
    }

    fn adjust(&self, raw: Value, entry: Option<Entry>) -> Estimate {
        if !self.selectivity.adjusts_estimates {
            return Estimate {
                corrected: raw,
                refined: raw,
            };
        }
        let corrected = raw + self.history.correction(&self.position);
        let searched = entry.filter(|it| it.depth > QUIET);
        let refined = searched.map_or(corrected, |it| it.bound.refine(corrected, it.value));
        Estimate { corrected, refined }
    }

    /// Tries the moves and stores the result.
    fn search_node(&mut self, mut node: Node) -> Result<Value, Stopped> {
        if self.try_stages(&mut node).is_err() {
            return Err(self.control.suspend(Frame::Node(Box::new(node))));
        }
        let bound = node.window.bound_of(node.value);
        if let Some(estimate) = node.estimate
            && self.selectivity.adjusts_estimates
            && !value::is_proof(node.value)
        {
            let error = bound.refine(estimate, node.value) - estimate;
            self.history.note_error(&self.position, node.depth, error);
        }
        // Where all moves fail low, none of them is known to be the best.
        let fails_low = bound == Bound::Upper && !value::is_loss(node.value);
        let best = if fails_low {
            node.table_move
        } else {
            node.best
        };
        self.store(node.value, bound, node.depth, best);
        Ok(node.value)
    }

    fn try_stages(&mut self, node: &mut Node) -> Result<(), Stopped> {
        if node.stage == Stage::TableMove {
            if let Some(point) = node.table_move {
                self.try_move(node, point)?;
            }
            node.stage = Stage::Candidates;
        }
        if node.stage == Stage::Candidates {
            if !node.is_cut_off() {
                self.try_each(node, self.position.candidates())?;
            }
            if let Some(loss) = node.context.facing.value_of_ignoring() {
                node.value = node.value.max(loss);
                return Ok(());
            }
            if node.is_cut_off() || !(value::is_loss(node.value) || node.depth == EXHAUSTIVE) {
                return Ok(());
            }
            node.stage = Stage::Distant;
        }
        self.try_each(node, *self.position.free() - node.tried)
    }

    /// Tries moves in the order of their priority, until a cut-off or until the rest are pruned.
    fn try_each(&mut self, node: &mut Node, points: PointSet) -> Result<(), Stopped> {
        let (start, mut first) = (self.moves.len(), 0);
        match self.control.resume() {
            Some(Frame::List { moves, next }) => {
                self.moves.extend(moves);
                first = next;
            }
            _ => self.list_moves(&points),
        }
        for next in first..self.moves.len() - start {
            let picked = ScoredMove::pick_best(&mut self.moves[start + next..]);
            node.context.priority_gap = self.moves[start].priority() - picked.priority();
            // Moves are pruned only once one is known not to lose, or a loss would be no proof.
            if !value::is_loss(node.value) && node.context.is_pruned() {
                break;
            }
            if self.try_move(node, picked.point()).is_err() {
                let moves = self.moves.split_off(start);
                return Err(self.control.suspend(Frame::List { moves, next }));
            }
            if node.is_cut_off() {
                if node.context.facing != Facing::Four {
                    let failed = self.moves[start..][..next].iter().map(|it| it.point());
                    let (mover, bonus) = (self.position.mover(), node.context.history_bonus());
                    self.history
                        .note_cut_off(mover, bonus, picked.point(), failed);
                }
                break;
            }
        }
        self.moves.truncate(start);
        Ok(())
    }

    fn try_move(&mut self, node: &mut Node, point: Point) -> Result<(), Stopped> {
        if node.tried.contains(point) || !self.position.allows(point) {
            return Ok(());
        }
        let value = self.search_move(point, node.context, node.window.above(node.value))?;
        node.tried.insert(point);
        node.context.tried += 1;
        if value > node.value {
            (node.value, node.best) = (value, Some(point));
            if value > node.window.alpha {
                node.context.note_new_best();
            }
        }
        Ok(())
    }
}

/// Whether an entry makes it needless to search again.
fn cuts_off(entry: &Entry, window: Window, depth: i32) -> bool {
    let is_enough = entry.bound == Bound::Exact || entry.bound == window.bound_of(entry.value);
    value::is_proof(entry.value) || entry.depth >= depth && is_enough
}
