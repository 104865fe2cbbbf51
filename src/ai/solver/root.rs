//! A position with what is known so far about each of its moves.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{
    board::{Bits, Board},
    estimate::evaluate,
    order::priority,
    position::Position,
    result::MoveResult,
    scheduler::Scheduler,
    slot::Slot,
    value::{Bounds, win_on},
};
use crate::{
    ai::search::{Budget, Stopped},
    sort,
};

/// How far each target lies from the bound that the last one left.
const STRIDE: i32 = 3;

/// A legal move. Its bounds and estimate are for the player who makes it.
pub(super) struct RootMove<W> {
    pub(super) cell: W,
    pub(super) next: Position<W>,
    pub(super) wins_at_once: bool,
    pub(super) bounds: Bounds,
    pub(super) estimate: i32,
}

impl<W: Bits> RootMove<W> {
    fn new(board: &impl Board<Bits = W>, position: &Position<W>, cell: W) -> Self {
        let next = position.after(board, cell);
        let wins_at_once = (cell & position.mover.threats).any();
        let bounds = if wins_at_once {
            Bounds::exactly(win_on(1, position.free))
        } else {
            next.static_bounds(board).flipped()
        };
        let estimate = -evaluate(board, &next);
        Self {
            cell,
            next,
            wins_at_once,
            bounds,
            estimate,
        }
    }

    pub(super) fn result(&self, board: &impl Board<Bits = W>) -> MoveResult {
        MoveResult {
            cell: board.cell_of(self.cell),
            bounds: self.bounds,
            estimate: self.estimate,
            free: self.next.free + 1,
        }
    }

    /// Finds out whether the move's value reaches `target`.
    pub(super) fn reaches<B: Board<Bits = W>, S: Slot>(
        &mut self,
        target: i32,
        scheduler: &mut Scheduler<B, S>,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        if self.bounds.decide(target).is_none() {
            let value = -scheduler.test(&self.next, 1 - target, budget)?;
            self.bounds = self.bounds.and(Bounds::from_test(value, target));
        }
        Ok(self.bounds.low >= target)
    }
}

pub(super) struct Root<W> {
    pub(super) position: Position<W>,
    /// Never empty. The most promising come first.
    pub(super) moves: Vec<RootMove<W>>,
    /// The moves that may be chosen as the best: all, unless the book names some.
    pub(super) eligible: W,
}

impl<W: Bits> Root<W> {
    /// The position must have a free cell.
    pub(super) fn new(board: &impl Board<Bits = W>, position: Position<W>) -> Self {
        let cells = board.playable(position.taken()).each();
        let mut moves: Vec<_> = cells
            .map(|cell| RootMove::new(board, &position, cell))
            .collect();
        // A block comes first even when a second threat makes it futile.
        sort::by_key(&mut moves, |mv| {
            let blocks = (mv.cell & position.opponent.threats).any();
            Reverse((blocks, priority(board, &position, &mv.next)))
        });
        Self {
            position,
            moves,
            eligible: board.cells(),
        }
    }

    /// Takes it as proven that the position has this `value`, and that the moves on `cells` keep it.
    pub(super) fn accept(&mut self, cells: W, value: i32) {
        self.eligible = cells;
        for mv in &mut self.moves {
            mv.bounds.high = mv.bounds.high.min(value);
            if (mv.cell & cells).any() {
                mv.bounds.low = value;
            }
        }
    }

    /// The bounds of the position.
    pub(super) fn bounds(&self) -> Bounds {
        let all = self.moves.iter().map(|mv| mv.bounds);
        all.fold(Bounds::exactly(Bounds::UNKNOWN.low), |best, bounds| {
            Bounds {
                low: best.low.max(bounds.low),
                high: best.high.max(bounds.high),
            }
        })
    }

    /// A best move, given the position's `value`.
    pub(super) fn move_that_keeps<B: Board<Bits = W>, S: Slot>(
        &mut self,
        value: i32,
        scheduler: &mut Scheduler<B, S>,
        budget: &mut Budget,
    ) -> Result<&RootMove<W>, Stopped> {
        sort::by_key(&mut self.moves, |mv| mv.bounds.low < value);
        let mut at = 0;
        // If no other move keeps the value, the last one must.
        while at + 1 < self.moves.len() && !self.moves[at].reaches(value, scheduler, budget)? {
            at += 1;
        }
        self.moves[at].bounds = Bounds::exactly(value);
        Ok(&self.moves[at])
    }
}

/// The next value to test for, unless the bounds have met or only tests beyond `depth` are left.
///
/// A test for an early win or loss is a shallow search and costs next to nothing beside one for a
/// draw, so the targets close in from both ends.
pub(super) fn next_target(Bounds { low, high }: Bounds, free: i32, depth: u32) -> Option<i32> {
    let plies = depth.min(free.unsigned_abs()) as i32;
    // The least values of a win and of a loss within the depth.
    let (win, loss) = if plies < free {
        (win_on((plies - 1) | 1, free), win_on(plies & !1, free))
    } else {
        (1, 1)
    };
    let middle = low + (high - low) / 2 + 1;
    let for_win = (high + 1 - STRIDE).max(middle).max(win);
    let for_loss = (low + STRIDE).min(middle).min(1 - loss);
    let targets = if high >= -low {
        [for_win, for_loss]
    } else {
        [for_loss, for_win]
    };
    targets
        .into_iter()
        .find(|&target| low < target && target <= high)
}
