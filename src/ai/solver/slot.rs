//! One place in the table, which threads share without waiting for each other.
//!
//! A slot holds a position's whole key, so no position is ever taken for another.

use core::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

use super::value::Bounds;

/// What is known about a position. The key of an empty slot is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) key: u128,
    pub(super) bounds: Bounds,
    /// How costly the bounds were to find, from 0 to [`Entry::MAX_EFFORT`].
    pub(super) effort: u32,
}

impl Entry {
    pub(super) const MAX_EFFORT: u32 = 7;
    const EFFORT_BITS: u32 = 3;

    /// All but the key, with `bits` for each bound.
    #[inline(always)]
    fn pack(&self, bits: u32) -> u64 {
        let half = 1 << (bits - 1);
        let low = (self.bounds.low + half).max(0) as u64;
        let high = (half - 1 - self.bounds.high).max(0) as u64;
        (low << bits | high) << Self::EFFORT_BITS | u64::from(self.effort)
    }

    #[inline(always)]
    fn unpack(key: u128, word: u64, bits: u32) -> Self {
        let half = 1 << (bits - 1);
        let field = |shift: u32| (word >> (Self::EFFORT_BITS + shift)) as i32 & (2 * half - 1);
        Self {
            key,
            bounds: Bounds {
                low: field(bits) - half,
                high: half - 1 - field(0),
            },
            effort: word as u32 & Self::MAX_EFFORT,
        }
    }
}

pub(super) trait Slot: Default + Send + Sync + 'static {
    fn load(&self) -> Entry;
    fn store(&self, entry: Entry);
}

/// A short key and its entry in one word, which is read and written whole.
#[derive(Default)]
pub(super) struct Narrow(AtomicU64);

impl Narrow {
    pub(super) const KEY_BITS: u32 = u64::BITS - Self::KEY_SHIFT;
    const BOUND_BITS: u32 = 6;
    const KEY_SHIFT: u32 = 2 * Self::BOUND_BITS + Entry::EFFORT_BITS;
}

impl Slot for Narrow {
    #[inline(always)]
    fn load(&self) -> Entry {
        let word = self.0.load(Relaxed);
        Entry::unpack((word >> Self::KEY_SHIFT).into(), word, Self::BOUND_BITS)
    }

    #[inline(always)]
    fn store(&self, entry: Entry) {
        let word = (entry.key as u64) << Self::KEY_SHIFT | entry.pack(Self::BOUND_BITS);
        self.0.store(word, Relaxed);
    }
}

/// A key of two words under a sequence lock.
///
/// A reader that meets a writer finds the slot empty, and a second writer drops its entry.
#[derive(Default)]
pub(super) struct Wide {
    /// The packed entry, and above it a count that is odd during a write.
    state: AtomicU64,
    key: [AtomicU64; 2],
}

impl Wide {
    const BOUND_BITS: u32 = 8;
    const WRITING: u64 = 1 << (2 * Self::BOUND_BITS + Entry::EFFORT_BITS);
}

impl Slot for Wide {
    #[inline(always)]
    fn load(&self) -> Entry {
        let state = self.state.load(Acquire);
        let [low, high] = self
            .key
            .each_ref()
            .map(|word| u128::from(word.load(Relaxed)));
        fence(Acquire);
        let is_whole = state & Self::WRITING == 0 && self.state.load(Relaxed) == state;
        let key = if is_whole { high << 64 | low } else { 0 };
        Entry::unpack(key, state, Self::BOUND_BITS)
    }

    #[inline(always)]
    fn store(&self, entry: Entry) {
        let state = self.state.fetch_or(Self::WRITING, Acquire);
        if state & Self::WRITING != 0 {
            return;
        }
        fence(Release);
        self.key[0].store(entry.key as u64, Relaxed);
        self.key[1].store((entry.key >> 64) as u64, Relaxed);
        let count = (state & !(Self::WRITING - 1)).wrapping_add(2 * Self::WRITING);
        self.state
            .store(count | entry.pack(Self::BOUND_BITS), Release);
    }
}
