//! Two clocks that run on time that the caller passes.

use alloc::{vec, vec::Vec};
use core::time::Duration;

use crate::Player;

type Times = [Duration; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Clocks {
    base: Duration,
    increment: Duration,
    left: Times,
    /// The times after no move, after one, and so on through those that can be redone.
    log: Vec<Times>,
}

impl Clocks {
    /// Clocks for a game that has a record of so many moves, which have cost no time.
    pub(super) fn new(base: Duration, increment: Duration, moves: usize) -> Self {
        Self {
            base,
            increment,
            left: [base; 2],
            log: vec![[base; 2]; moves + 1],
        }
    }

    pub(super) fn left(&self) -> Times {
        self.left
    }

    pub(super) fn has_run_out(&self, player: Player) -> bool {
        self.left[player.index()].is_zero()
    }

    pub(super) fn charge(&mut self, player: Player, elapsed: Duration) {
        let left = &mut self.left[player.index()];
        *left = left.saturating_sub(elapsed);
    }

    /// Notes the move that follows so many `earlier` ones. A turn earns one increment.
    pub(super) fn log_move(&mut self, earlier: usize, mover: Player, ends_turn: bool) {
        if ends_turn {
            let left = &mut self.left[mover.index()];
            *left = left.saturating_add(self.increment);
        }
        self.log.truncate(earlier + 1);
        self.log.push(self.left);
    }

    /// What the clocks showed just after so many moves.
    pub(super) fn after(&self, moves: usize) -> Times {
        self.log[moves]
    }

    pub(super) fn set_to(&mut self, moves: usize) {
        self.left = self.after(moves);
    }

    pub(super) fn restart(&mut self) {
        *self = Self::new(self.base, self.increment, 0);
    }

    /// Whether play could have led to these times, given who made each logged move, how many of
    /// those stand, and who is to move.
    #[cfg(feature = "serde")]
    pub(super) fn are_possible(&self, movers: &[Player], played: usize, to_move: Player) -> bool {
        let follows = |before: Times, after: Times, mover: Player, gain: Duration| {
            let (own, other) = (mover.index(), mover.next(2).index());
            after[own] <= before[own].saturating_add(gain) && after[other] == before[other]
        };
        self.log.len() == movers.len() + 1
            && self.log[0] == [self.base; 2]
            && !self.log.as_flattened().contains(&Duration::ZERO)
            && (self.log.windows(2).zip(movers))
                .all(|(pair, &mover)| follows(pair[0], pair[1], mover, self.increment))
            && follows(self.log[played], self.left, to_move, Duration::ZERO)
    }
}
