//! Iterative deepening for the engine: which root moves there are, and how each is searched.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{
    evaluator::Evaluator,
    point::{Point, PointMap, PointSet},
    position::Position,
    searcher::{Frame, Searcher, table_move},
    selectivity::MoveContext,
    threat::{Facing, Threat},
    weights::LOGIT,
};
use crate::{
    ai::search::{
        self, Bound, Control, Coverage, EXHAUSTIVE, IterativeDeepening, PLY, Query, Stopped, Value,
        Window, value,
    },
    rng::Rng,
    sort,
};

/// Half the width of the first aspiration window, in value.
const ASPIRATION_MARGIN: Value = 40;
/// Root moves are pruned only as they would be with so much more depth left.
const ROOT_PRUNING_DEPTH: i32 = 2 * PLY;

type Root = search::Root<Point, Frame>;
/// Its tie-break is how far its priority is below the highest. A challenger's value is kept up to
/// date only with proofs.
type RootMove = search::RootMove<Point>;

pub(super) struct Deepening<'a> {
    pub(super) searcher: Searcher<'a>,
    /// Orders moves of equal priority.
    pub(super) rng: &'a mut Rng,
}

impl<'a> IterativeDeepening<'a> for Deepening<'a> {
    type Move = Point;
    type Frame = Frame;

    fn control(&mut self) -> &mut Control<'a, Frame> {
        &mut self.searcher.control
    }

    fn root_moves(&mut self, _: &Query<Point>) -> (Vec<RootMove>, Coverage) {
        let position = &self.searcher.position;
        let legal = position.free().iter().filter(|&it| position.allows(it));
        let mut points: Vec<_> = legal.collect();
        self.rng.shuffle(&mut points);
        let mut moves = static_root_moves(position, &mut self.searcher.evaluator, &points);
        let entry = self.searcher.probe();
        if let Some(known) = moves.iter_mut().find(|it| Some(it.mv) == table_move(entry)) {
            known.tie_break = -1;
            let win = entry.map(|it| it.value).filter(|&it| value::is_win(it));
            known.value = known.value.max(win.unwrap_or(-value::WIN));
        }
        sort::by_key(&mut moves, |it| {
            (Reverse(value::proof_or_zero(it.value)), it.tie_break)
        });
        (moves, Coverage::Complete)
    }

    fn next_depth(&self, root: &Root) -> Option<u32> {
        let is_proven = root.lines().iter().all(|it| value::is_proof(it.value));
        let last = (self.searcher.position.free_count()).min(self.searcher.max_ply);
        // The first iteration may find a quicker win than the table's.
        let is_finished = root.depth as usize >= last || is_proven && root.depth > 0;
        (!is_finished).then_some(root.depth + 1)
    }

    fn search_next(&mut self, root: &mut Root) -> Result<(), Stopped> {
        let depth = match root.depth as usize >= self.searcher.position.free_count() {
            true => EXHAUSTIVE,
            false => root.depth as i32 * PLY,
        };
        match root.line_to_beat() {
            Some(rival) => self.search_challenger(root, rival, depth),
            None => self.search_line(root, depth),
        }
    }

    fn principal_variation(&mut self, first: &RootMove) -> Vec<Point> {
        (self.searcher).principal_variation(first.mv, value::is_proof(first.value))
    }
}

impl Deepening<'_> {
    /// Gives the next move an exact value. If it loses, the next one that may hold takes its place.
    fn search_line(&mut self, root: &mut Root, depth: i32) -> Result<(), Stopped> {
        let moves = &mut root.moves[root.next..];
        while !value::is_proof(moves[0].value) {
            self.aspirate(&mut moves[0], depth)?;
            if !value::is_loss(moves[0].value) {
                break;
            }
            sort::by_key(moves, |it| Reverse(value::proof_or_zero(it.value)));
        }
        Ok(())
    }

    /// Gives the next move a line if it is better than the one in the place `rival`.
    fn search_challenger(
        &mut self,
        root: &mut Root,
        rival: usize,
        depth: i32,
    ) -> Result<(), Stopped> {
        let (best, tried) = (root.moves[rival].value, root.next - rival);
        let challenger = &mut root.moves[root.next];
        let context = self.context(depth, tried, challenger.tie_break);
        let lenient = MoveContext {
            depth: depth + ROOT_PRUNING_DEPTH,
            ..context
        };
        let is_pruned = lenient.is_pruned() && tried >= context.settings.always_tried;
        // Estimates of first stones differ by noise, which must not draw the stone off the centre.
        let is_off_centre = is_empty(&self.searcher.position) && challenger.tie_break > 0;
        let is_skipped = depth != EXHAUSTIVE && (is_pruned || is_off_centre);
        if is_skipped || value::is_proof(challenger.value) {
            return Ok(());
        }
        let window = Window::ESTIMATES.above(best);
        let value = self.searcher.search_move(challenger.mv, context, window)?;
        challenger.is_final = depth == EXHAUSTIVE;
        if value > best || value::is_proof(value) {
            (challenger.value, challenger.tie_break) = (value, 0);
        }
        if value > best {
            root.moves[rival].tie_break = 0;
            root.promote();
        }
        Ok(())
    }

    /// Searches a move in a window around its last value, and widens that until the value fits.
    fn aspirate(&mut self, mv: &mut RootMove, depth: i32) -> Result<(), Stopped> {
        let context = self.context(depth, 0, 0);
        let (mut guess, mut margin) = match self.searcher.control.resume() {
            Some(Frame::Aspiration { guess, margin }) => (guess, margin),
            _ => (mv.value, ASPIRATION_MARGIN),
        };
        while !value::is_proof(guess) {
            let window = Window::around(guess, margin);
            let Ok(value) = self.searcher.search_move(mv.mv, context, window) else {
                return Err((self.searcher.control).suspend(Frame::Aspiration { guess, margin }));
            };
            (guess, margin) = (value, 2 * margin);
            if window.bound_of(value) == Bound::Exact {
                break;
            }
        }
        (mv.value, mv.is_final) = (guess, depth == EXHAUSTIVE);
        Ok(())
    }

    fn context(&self, depth: i32, tried: usize, priority_gap: i32) -> MoveContext {
        MoveContext {
            settings: self.searcher.selectivity,
            depth,
            // Even a forced move uses up depth here, so that every iteration differs from the last.
            facing: self.searcher.position.facing().min(Facing::Three),
            is_pv: true,
            is_cut_node: false,
            deficit: 0,
            tried: tried as i32,
            priority_gap,
        }
    }
}

fn is_empty(position: &Position) -> bool {
    position.stones() == PointSet::default()
}

/// The moves on these points, with what can be said of each without playing it.
fn static_root_moves(
    position: &Position,
    evaluator: &mut Evaluator,
    points: &[Point],
) -> Vec<RootMove> {
    let (candidates, facing) = (position.candidates(), position.facing());
    let (estimate, win) = (evaluator.evaluate(position).value, position.static_win());
    let mut priorities = PointMap::default();
    evaluator.priorities(position, position.free(), |point, it| {
        priorities[point] = it;
    });
    let empty_corner = position.free().iter().last().filter(|_| is_empty(position));
    let priority =
        |point| empty_corner.map_or(priorities[point], |corner| centrality(point, corner));
    let top = points.iter().copied().map(priority).max().unwrap_or(0);
    let root_move = |&point: &Point| {
        let loss = (facing.value_of_ignoring()).filter(|_| !candidates.contains(point));
        let value = match position.threat(point, position.mover()) {
            Threat::Five => value::win_in(1),
            Threat::WinningFour if win == Some(value::win_in(3)) => value::win_in(3),
            Threat::DoubleThree | Threat::FourThree if win == Some(value::win_in(5)) => {
                value::win_in(5)
            }
            _ => loss.unwrap_or(estimate),
        };
        RootMove::new(point, value, top - priority(point))
    };
    points.iter().map(root_move).collect()
}

/// The priority of a move on an empty board whose last point is `corner`.
fn centrality(point: Point, corner: Point) -> i32 {
    let (cell, corner) = (point.cell(), corner.cell());
    let half_steps = (2 * cell.row).abs_diff(corner.row) + (2 * cell.col).abs_diff(corner.col);
    -2 * LOGIT * half_steps as i32
}
