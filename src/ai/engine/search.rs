//! The main search: alpha-beta with a table, pruning, reductions and extensions.

use alloc::vec::Vec;

use super::moves::{Ranked, Stance};
use super::point::{Point, PointMap, PointSet};
use super::position::Position;
use super::selectivity::{self, EXHAUSTIVE, PLY, Standing};
use super::shape::Cross;
use super::table::{Bound, Entry, Table};
use super::threat::Threat;
use super::value::{self, Value, WORST};
use crate::ai::limits::{Budget, Stopped};

/// The values that matter to the caller: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) alpha: Value,
    pub(super) beta: Value,
}

impl Window {
    pub(super) const FULL: Self = Self {
        alpha: -value::UNPROVEN,
        beta: value::UNPROVEN,
    };

    /// The window that only asks whether a value exceeds `alpha`.
    pub(super) fn just_above(alpha: Value) -> Self {
        let alpha = alpha.clamp(Self::FULL.alpha, Self::FULL.beta - 1);
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn flipped(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    fn bound_of(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// How well each side's moves have done lately, added to their priorities.
pub(super) type History = [PointMap<i16>; 2];

/// One running search.
pub(super) struct Searcher<'a> {
    pub(super) position: Position<'a>,
    pub(super) table: &'a mut Table,
    pub(super) history: &'a mut History,
    pub(super) budget: Budget<'a>,
    /// The most moves that may be played on the position.
    pub(super) horizon: usize,
    /// The move lists of all nodes on the current line, end to end.
    pub(super) lists: Vec<Ranked>,
}

/// A position whose moves are being tried.
struct Node {
    window: Window,
    depth: i32,
    stance: Stance,
    estimate: Value,
    value: Value,
    best: Option<Point>,
    tried: i32,
}

impl Node {
    fn is_cut_off(&self) -> bool {
        self.value >= self.window.beta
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

    /// The value of the move just played, for the side that played it.
    pub(super) fn reply(&mut self, window: Window, depth: i32) -> Result<Value, Stopped> {
        self.search(window.flipped(), depth).map(value::before_move)
    }

    /// The value of the position. Outside the window it is only a bound, unless it is a proof.
    fn search(&mut self, window: Window, depth: i32) -> Result<Value, Stopped> {
        self.budget.spend()?;
        if let Some(win) = self.position.evident_win() {
            return Ok(win);
        }
        if self.position.free_count() == 0 || self.position.is_stuck() {
            return Ok(0);
        }
        let entry = self.table.get(self.position.key());
        if let Some(entry) = entry.filter(|entry| settles(entry, window, depth)) {
            return Ok(entry.value);
        }
        let mut node = Node {
            window,
            depth,
            stance: self.position.stance(),
            estimate: self.position.estimate(),
            value: WORST,
            best: None,
            tried: 0,
        };
        if let Some(value) = self.shortcut(&mut node, entry)? {
            return Ok(value);
        }
        let hint = entry.and_then(|entry| entry.best);
        self.try_all(&mut node, hint)?;
        let bound = window.bound_of(node.value);
        let best = if bound == Bound::Upper && !value::is_loss(node.value) {
            hint
        } else {
            node.best
        };
        self.table.put(
            self.position.key(),
            Entry {
                value: node.value,
                bound,
                depth,
                best,
            },
        );
        Ok(node.value)
    }

    /// The value of a node, if it can be had without trying the moves.
    fn shortcut(
        &mut self,
        node: &mut Node,
        entry: Option<Entry>,
    ) -> Result<Option<Value>, Stopped> {
        let Node {
            window,
            depth,
            estimate,
            ..
        } = *node;
        if depth == EXHAUSTIVE {
            return Ok(self.bound_by_dead_lines(window));
        }
        if node.stance == Stance::FacingFour && self.position.ply() < self.horizon {
            return Ok(None);
        }
        let is_leaf = depth <= 0 || self.position.ply() >= self.horizon;
        let may_prune = !window.is_wide();
        if (is_leaf || may_prune)
            && estimate - selectivity::lead_margin(depth, node.stance) >= window.beta
        {
            return Ok(Some(estimate));
        }
        // A position in the table has been searched for fours before.
        if entry.is_none()
            && let Some(win) = self.win_by_fours()?
        {
            return Ok(Some(win));
        }
        if is_leaf || may_prune && estimate + selectivity::lag_margin(depth) <= window.alpha {
            return Ok(Some(estimate));
        }
        if entry.is_none_or(|entry| entry.best.is_none()) {
            node.depth = selectivity::without_hint(depth);
        }
        Ok(None)
    }

    /// Zero, if a side has no room left for five and that decides the window.
    fn bound_by_dead_lines(&self, window: Window) -> Option<Value> {
        let position = &self.position;
        let is_dead = |side| {
            position
                .free()
                .iter()
                .all(|point| position.cross(point, side) == Cross::default())
        };
        let (cannot_win, cannot_lose) = (is_dead(position.mover()), is_dead(!position.mover()));
        let at_most = cannot_win && (cannot_lose || window.alpha >= 0);
        (at_most || cannot_lose && window.beta <= 0).then_some(0)
    }

    fn try_all(&mut self, node: &mut Node, hint: Option<Point>) -> Result<(), Stopped> {
        if let Some(hint) = hint {
            self.try_move(node, hint, 0)?;
        }
        if node.is_cut_off() {
            return Ok(());
        }
        let hint = PointSet::from_iter(hint);
        let candidates = self.position.candidates();
        self.try_each(node, candidates - hint)?;
        if let Some(loss) = node.stance.value_of_ignoring() {
            node.value = node.value.max(loss);
        } else if !node.is_cut_off() && (value::is_loss(node.value) || node.depth == EXHAUSTIVE) {
            // A proof has to cover the distant points too.
            self.try_each(node, *self.position.free() - candidates - hint)?;
        }
        Ok(())
    }

    /// Tries moves in the order of their priority, until a cut-off or until the rest are pruned.
    fn try_each(&mut self, node: &mut Node, moves: PointSet) -> Result<(), Stopped> {
        let start = self.lists.len();
        let history = &self.history[self.position.mover() as usize];
        let priority = self.position.priorities();
        let rank = |point| {
            Ranked::new(
                point,
                priority(point) + i32::from(history[point]) / HISTORY_DIVISOR,
            )
        };
        moves.iter().for_each(|point| self.lists.push(rank(point)));
        drop(priority);
        let result = self.try_listed(node, start);
        self.lists.truncate(start);
        result
    }

    fn try_listed(&mut self, node: &mut Node, start: usize) -> Result<(), Stopped> {
        let mut top = None;
        for next in start..self.lists.len() {
            let ranked = select_best(&mut self.lists[next..]);
            let shortfall = *top.get_or_insert(ranked.priority()) - ranked.priority();
            // Only a move that holds gives leave to skip others, or a loss would be no proof.
            if !value::is_loss(node.value) && node.standing(shortfall).is_hopeless() {
                break;
            }
            if self.position.allows(ranked.point()) {
                self.try_move(node, ranked.point(), shortfall)?;
            }
            if node.is_cut_off() {
                self.learn(node, start..next, ranked.point());
                break;
            }
        }
        Ok(())
    }

    fn try_move(&mut self, node: &mut Node, point: Point, shortfall: i32) -> Result<(), Stopped> {
        let threat = self.position.threat(point, self.position.mover());
        let standing = node.standing(shortfall);
        let window = Window {
            alpha: node.window.alpha.max(node.value),
            ..node.window
        };
        let value = self.weigh(point, threat, standing, window)?;
        node.tried += 1;
        if value > node.value {
            (node.value, node.best) = (value, Some(point));
        }
        Ok(())
    }

    /// The value of a move. A later move gets the full depth and window only if it earns them.
    pub(super) fn weigh(
        &mut self,
        point: Point,
        threat: Threat,
        standing: Standing,
        window: Window,
    ) -> Result<Value, Stopped> {
        let depth = standing.depth_after(threat);
        self.after(point, |searcher| {
            if standing.tried == 0 {
                return searcher.reply(window, depth);
            }
            let narrow = Window::just_above(window.alpha);
            let reduction = standing.reduction();
            let mut value = searcher.reply(narrow, depth - reduction)?;
            if value > window.alpha && reduction > 0 && depth > 0 {
                value = searcher.reply(narrow, depth)?;
            }
            if value > window.alpha && value < window.beta {
                value = searcher.reply(window, depth)?;
            }
            Ok(value)
        })
    }

    /// Favours the move that cut a node off over those listed before it.
    fn learn(&mut self, node: &Node, failed: core::ops::Range<usize>, best: Point) {
        if node.stance == Stance::FacingFour {
            return;
        }
        let history = &mut self.history[self.position.mover() as usize];
        let bonus = (node.depth * HISTORY_BONUS / PLY).clamp(0, HISTORY_LIMIT / 4);
        let mut nudge = |point, by: i32| {
            let old = i32::from(history[point]);
            history[point] = (old + by - old * bonus / HISTORY_LIMIT) as i16;
        };
        nudge(best, bonus);
        self.lists[failed]
            .iter()
            .for_each(|ranked| nudge(ranked.point(), -bonus));
    }
}

const HISTORY_LIMIT: i32 = 8192;
// Tunable
const HISTORY_BONUS: i32 = 150;
const HISTORY_DIVISOR: i32 = 8;

impl Node {
    fn standing(&self, shortfall: i32) -> Standing {
        Standing {
            depth: self.depth,
            stance: self.stance,
            is_principal: self.window.is_wide(),
            tried: self.tried,
            shortfall,
        }
    }
}

/// Whether a stored result makes it needless to search again.
fn settles(entry: &Entry, window: Window, depth: i32) -> bool {
    let is_enough = entry.bound == Bound::Exact || entry.bound == window.bound_of(entry.value);
    value::is_proof(entry.value) || entry.depth >= depth && is_enough
}

/// Swaps the best move to the front of a list that is not empty, and returns it.
fn select_best(list: &mut [Ranked]) -> Ranked {
    let best = list.iter().copied().fold(list[0], Ranked::max);
    let place = list.iter().position(|&ranked| ranked == best);
    list.swap(0, place.unwrap_or(0));
    best
}
