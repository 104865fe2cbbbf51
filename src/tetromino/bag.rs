//! The supply of pieces.

use super::Tetromino;
use crate::rng::Rng;

/// Deals one of each tetromino in a shuffled order, again and again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bag {
    rng: Rng,
    order: [Tetromino; 7],
    next: usize,
}

impl Bag {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(seed),
            order: Tetromino::ALL,
            next: 0,
        }
    }

    pub(super) fn deal(&mut self) -> Tetromino {
        if self.next == 0 {
            self.rng.shuffle(&mut self.order);
        }
        let dealt = self.order[self.next];
        self.next = (self.next + 1) % self.order.len();
        dealt
    }
}
