//! The bounds proven so far, by position.
//!
//! The table starts small and doubles as it fills, so an easy position stays in the processor's
//! cache and costs little memory.

use alloc::vec::Vec;

use super::{
    slot::{Entry, Slot},
    value::Bounds,
};
use crate::ai::limits::{Budget, Stopped};

const FIRST_BUCKETS: usize = 1 << 8;
/// Up to this size the table may move when it grows. Beyond, moving would overrun a time limit.
const MOVABLE_BYTES: usize = 1 << 20;
const BUCKETS_PER_POLL: usize = 1 << 10;
const NODES_PER_BUCKET: u64 = 1;

/// The costliest entry that came here, and the latest other one.
#[derive(Default)]
#[repr(align(16))]
struct Bucket<S> {
    costly: S,
    recent: S,
}

pub(super) struct Table<S> {
    /// Those beyond `mask` belong to a doubling that is under way.
    buckets: Vec<Bucket<S>>,
    mask: usize,
    max_buckets: usize,
    /// The nodes searched since the table was empty.
    nodes: u64,
}

#[inline(always)]
pub(super) fn hash(key: u128) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(ODD);
    let product = u128::from(folded) * u128::from(ODD);
    (product >> 64) as usize ^ product as usize
}

impl<S: Slot> Table<S> {
    /// A table that grows to at most so many `bytes`, but has at least one bucket.
    pub(super) fn new(bytes: usize) -> Self {
        let mut table = Self {
            buckets: Vec::new(),
            mask: 0,
            max_buckets: 1 << (bytes / size_of::<Bucket<S>>()).max(1).ilog2(),
            nodes: 0,
        };
        table.clear();
        table
    }

    pub(super) fn clear(&mut self) {
        self.buckets.clear();
        self.buckets
            .resize_with(FIRST_BUCKETS.min(self.max_buckets), Bucket::default);
        self.mask = self.buckets.len() - 1;
        self.nodes = 0;
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u128) -> Bounds {
        let bucket = &self.buckets[hash(key) & self.mask];
        let (costly, recent) = (bucket.costly.load(), bucket.recent.load());
        let entry = if costly.key == key { costly } else { recent };
        if entry.key == key {
            entry.bounds
        } else {
            Bounds::UNKNOWN
        }
    }

    /// Adds `bounds` that took so many `nodes` to find.
    #[inline(always)]
    pub(super) fn put(&self, key: u128, bounds: Bounds, nodes: u64) {
        let bucket = &self.buckets[hash(key) & self.mask];
        let (costly, recent) = (bucket.costly.load(), bucket.recent.load());
        let effort = ((nodes | 1).ilog2() / 2).min(Entry::MAX_EFFORT);
        let mut entry = Entry {
            key,
            bounds,
            effort,
        };
        let known = if costly.key == key { costly } else { recent };
        if known.key == key {
            entry.bounds = bounds.and(known.bounds);
            entry.effort = effort.max(known.effort);
        }
        if entry.effort < costly.effort {
            bucket.recent.store(entry);
        } else {
            if costly.key != key {
                bucket.recent.store(costly);
            }
            bucket.costly.store(entry);
        }
    }

    /// Counts nodes that were searched with this table.
    pub(super) fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Grows if that is due, and tells how many nodes may be searched before it is due again.
    pub(super) fn make_room(&mut self, budget: &mut Budget) -> Result<u64, Stopped> {
        while self.mask + 1 < self.max_buckets {
            let capacity = (self.mask as u64 + 1) * NODES_PER_BUCKET;
            if self.nodes < capacity {
                return Ok(capacity - self.nodes);
            }
            self.double(budget)?;
        }
        Ok(u64::MAX)
    }

    /// Splits every bucket in two, going on from where it was last stopped.
    fn double(&mut self, budget: &mut Budget) -> Result<(), Stopped> {
        let half = self.mask + 1;
        let is_small = 2 * half * size_of::<Bucket<S>>() <= MOVABLE_BYTES;
        let wanted = if is_small { 2 * half } else { self.max_buckets };
        if self
            .buckets
            .try_reserve_exact(wanted - self.buckets.len())
            .is_err()
        {
            self.max_buckets = wanted / 2;
            return Ok(());
        }
        for index in self.buckets.len() - half..half {
            if index % BUCKETS_PER_POLL == 0 {
                budget.poll()?;
            }
            let (old, new) = (&self.buckets[index], Bucket::<S>::default());
            for (from, to) in [(&old.costly, &new.costly), (&old.recent, &new.recent)] {
                let entry = from.load();
                let vacant = Entry {
                    key: 0,
                    effort: 0,
                    ..entry
                };
                let moves = hash(entry.key) & half != 0;
                from.store(if moves { vacant } else { entry });
                to.store(if moves { entry } else { vacant });
            }
            self.buckets.push(new);
        }
        self.mask = 2 * half - 1;
        Ok(())
    }
}
