//! The position that the caller asked about, and what is known so far about each of its moves.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{
    board::{Bits, Board},
    guess::{WON, glance, look_ahead},
    order::promise,
    position::Position,
    slot::Slot,
    value::{Bounds, win_on},
    workshop::{Allowance, Workshop},
};
use crate::{ai::limits::Stopped, rng::Rng};

/// How far each target lies from the bound that the last one left.
const STRIDE: i32 = 3;

/// A legal move. Its bounds and guess are for the player who makes it.
pub(super) struct Choice<W> {
    pub(super) cell: W,
    pub(super) next: Position<W>,
    pub(super) bounds: Bounds,
    pub(super) guess: i32,
}

impl<W: Bits> Choice<W> {
    fn new(board: &impl Board<Bits = W>, position: &Position<W>, cell: W) -> Self {
        let next = position.after(board, cell);
        let bounds = if (cell & position.mover.threats).any() {
            Bounds::exactly(win_on(1, position.free))
        } else {
            next.plain_bounds(board).flipped()
        };
        let guess = -glance(board, &next);
        Self {
            cell,
            next,
            bounds,
            guess,
        }
    }

    /// Finds out whether the move's value reaches `target`.
    fn reaches<B: Board<Bits = W>, S: Slot>(
        &mut self,
        target: i32,
        workshop: &mut Workshop<B, S>,
        allowance: &mut Allowance,
    ) -> Result<bool, Stopped> {
        if self.bounds.decide(target).is_none() {
            let value = -workshop.test(&self.next, 1 - target, allowance)?;
            self.bounds = self.bounds.and(Bounds::from_test(value, target));
        }
        Ok(self.bounds.low >= target)
    }
}

/// It outlasts a call, so that the next one on the same position goes on from there.
pub(super) struct Root<W> {
    pub(super) position: Position<W>,
    /// Never empty. The most promising come first.
    pub(super) choices: Vec<Choice<W>>,
    /// The moves that may be chosen as the best: all, unless the book names some.
    eligible: W,
    /// How far the guesses look ahead.
    guess_depth: u32,
}

impl<W: Bits> Root<W> {
    /// The position must have a free cell.
    pub(super) fn new(board: &impl Board<Bits = W>, position: Position<W>) -> Self {
        let cells = board.playable(position.taken()).each();
        let mut choices: Vec<_> = cells
            .map(|cell| Choice::new(board, &position, cell))
            .collect();
        // A block comes first even when a second threat makes it futile.
        choices.sort_by_cached_key(|choice| {
            let blocks = (choice.cell & position.waiter.threats).any();
            Reverse((blocks, promise(board, &position, &choice.next)))
        });
        Self {
            position,
            choices,
            eligible: board.cells(),
            guess_depth: 0,
        }
    }

    /// Takes it as proven that the position has this `value`, and that the moves on `cells` keep it.
    pub(super) fn accept(&mut self, cells: W, value: i32) {
        self.eligible = cells;
        for choice in &mut self.choices {
            choice.bounds.high = choice.bounds.high.min(value);
            if (choice.cell & cells).any() {
                choice.bounds.low = value;
            }
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        let all = self.choices.iter().map(|choice| choice.bounds);
        all.fold(Bounds::exactly(Bounds::UNKNOWN.low), |best, bounds| {
            Bounds {
                low: best.low.max(bounds.low),
                high: best.high.max(bounds.high),
            }
        })
    }

    /// The move that is sure of the most or, while all is open, of the first that is
    /// not known to lose.
    pub(super) fn best(&self) -> &Choice<W> {
        let Bounds { low, high } = self.bounds();
        let is_open = low < 0 && high >= 0;
        let is_best = |bounds: Bounds| {
            if is_open {
                bounds.high >= 0
            } else {
                bounds.low == low
            }
        };
        let mut eligible = self
            .choices
            .iter()
            .filter(|choice| (choice.cell & self.eligible).any());
        eligible
            .find(|choice| is_best(choice.bounds))
            .unwrap_or(&self.choices[0])
    }

    /// Narrows the position's bounds until they meet.
    pub(super) fn solve<B: Board<Bits = W>, S: Slot>(
        &mut self,
        workshop: &mut Workshop<B, S>,
        allowance: &mut Allowance,
    ) -> Result<(), Stopped> {
        while let Some(target) = next_target(self.bounds(), self.position.free, allowance.depth) {
            for choice in &mut self.choices {
                if choice.reaches(target, workshop, allowance)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Narrows every move's bounds, the widest first, so that a stop finds the cheap proofs done.
    pub(super) fn solve_each<B: Board<Bits = W>, S: Slot>(
        &mut self,
        workshop: &mut Workshop<B, S>,
        allowance: &mut Allowance,
    ) -> Result<(), Stopped> {
        loop {
            let questions = self.choices.iter_mut().filter_map(|choice| {
                Some((
                    next_target(choice.bounds, self.position.free, allowance.depth)?,
                    choice,
                ))
            });
            let cheapest = questions.min_by_key(|(target, _)| Reverse((2 * target - 1).abs()));
            let Some((target, choice)) = cheapest else {
                return Ok(());
            };
            choice.reaches(target, workshop, allowance)?;
        }
    }

    /// Brings a random one of the best moves to the front or, without a proof, of the best guesses.
    pub(super) fn vary<B: Board<Bits = W>, S: Slot>(
        &mut self,
        mut rng: Rng,
        workshop: &mut Workshop<B, S>,
        allowance: &mut Allowance,
    ) -> Result<(), Stopped> {
        let (bounds, free) = (self.bounds(), self.position.free);
        let mut shuffle = |choices: &mut [Choice<W>]| {
            choices.sort_by_key(|choice| choice.cell);
            rng.shuffle(choices);
        };
        if !bounds.is_exact() {
            // Only a look ahead sorts the moves by their guesses.
            if self.guess_depth > 0 {
                let ties = self.choices.chunk_by_mut(|a, b| a.guess == b.guess);
                ties.for_each(shuffle);
            }
            return Ok(());
        }
        // When every move loses at once, the block stays in front.
        if bounds.low < 0 && bounds.low == -win_on(2, free) {
            return Ok(());
        }
        shuffle(&mut self.choices);
        for choice in &mut self.choices {
            let is_eligible = (choice.cell & self.eligible).any();
            if is_eligible && choice.reaches(bounds.low, workshop, allowance)? {
                break;
            }
        }
        Ok(())
    }

    /// Looks ever further ahead, and sorts the moves by the guesses that come of it.
    pub(super) fn improve_guesses(
        &mut self,
        board: &impl Board<Bits = W>,
        allowance: &mut Allowance,
    ) -> Result<(), Stopped> {
        while self.guess_depth + 1 < allowance.depth.min(self.position.free.unsigned_abs()) {
            let guesses = self.choices.iter().map(|choice| match choice.bounds {
                Bounds { high: ..0, .. } => Ok(-2 * WON),
                bounds if bounds.is_exact() => Ok(WON * bounds.low.signum()),
                _ => {
                    let (depth, window) = (self.guess_depth + 1, (-2 * WON, 2 * WON));
                    look_ahead(board, &choice.next, depth, window, allowance).map(|guess| -guess)
                }
            });
            let guesses: Vec<_> = guesses.collect::<Result<_, _>>()?;
            for (choice, guess) in self.choices.iter_mut().zip(guesses) {
                choice.guess = guess;
            }
            self.choices.sort_by_key(|choice| Reverse(choice.guess));
            self.guess_depth += 1;
        }
        Ok(())
    }
}

/// The next value to test for, unless the bounds have met or only tests beyond `depth` are left.
///
/// A test for an early win or loss is a shallow search and costs next to nothing beside one for a
/// draw, so the targets close in from both ends.
fn next_target(Bounds { low, high }: Bounds, free: i32, depth: u32) -> Option<i32> {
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
