//! Seeded randomness that is the same on every platform and in every release.

use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Only the raw stream is taken from `rand`: its range sampling changes between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number in `0..bound`, with a bias below `bound / 2^64`; 0 if `bound` is 0.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
