//! The transposition table: what earlier searches found out about a position.
//!
//! It grows by a few buckets with each store (linear hashing), so a small search uses little
//! memory and a large one never stalls to rehash. Threads share it without a lock, and it grows
//! only while they rest.

use alloc::vec::Vec;
use core::ops::Deref;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{growth, value::Value, window::Bound};

/// The depth that an ordinary move uses up. Forcing moves may use a fraction of it.
pub(crate) const PLY: i32 = 16;
/// The depth at which nothing is pruned and every line is followed to the end of the game.
pub(crate) const EXHAUSTIVE: i32 = i16::MAX as i32;

/// Ages are told apart for so many searches.
const AGES: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// With a mate distance that is counted from this position.
    pub(crate) value: Value,
    pub(crate) bound: Bound,
    /// In units of which [`PLY`] make a move.
    pub(crate) depth: i32,
    /// The best move, as the search numbers it, below `u16::MAX`.
    pub(crate) best: Option<u16>,
}

/// A whole key, so that no proof is taken for another position's, and a packed entry.
///
/// ```text
/// bits   0..16    16..32       32..34    34..40    40..64
///        depth    move + 1     bound     age       value
/// ```
#[derive(Clone, Copy, Default)]
struct Slot {
    /// 0 in an empty slot.
    key: u64,
    bits: u64,
}

impl Slot {
    fn new(key: u64, entry: Entry, age: u8) -> Self {
        let best = entry.best.map_or(0, |best| best.wrapping_add(1));
        let bits = u64::from(entry.depth as u16)
            | u64::from(best) << 16
            | (entry.bound as u64) << 32
            | u64::from(age) << 34
            | (entry.value as u64) << 40;
        Self { key, bits }
    }

    fn entry(self) -> Entry {
        Entry {
            depth: (self.bits as i16).into(),
            best: ((self.bits >> 16) as u16).checked_sub(1),
            bound: match self.bits >> 32 & 3 {
                0 => Bound::Lower,
                1 => Bound::Upper,
                _ => Bound::Exact,
            },
            value: (self.bits as i64 >> 40) as Value,
        }
    }

    fn age(self) -> u8 {
        (self.bits >> 34) as u8 % AGES
    }

    /// A new entry for `key` takes the slot of its bucket that is worth least.
    fn worth(self, key: u64, age: u8) -> i32 {
        // However shallow, a fresh entry outweighs one that is some searches old.
        let depth = self.entry().depth.max(-4 * PLY);
        match self.key {
            stored if stored == key => i32::MIN,
            0 => i32::MIN + 1,
            _ => depth - i32::from(age.wrapping_sub(self.age()) % AGES) * PLY,
        }
    }
}

/// A [`Slot`] with its key and its bits mixed in the first word (lockless hashing). If a read gets
/// half of each of two writes, it finds no position's key.
#[derive(Default)]
struct AtomicSlot([AtomicU64; 2]);

impl AtomicSlot {
    #[inline]
    fn load(&self) -> Slot {
        let (mixed, bits) = (self.0[0].load(Relaxed), self.0[1].load(Relaxed));
        let key = mixed ^ bits;
        Slot { key, bits }
    }

    #[inline]
    fn store(&self, Slot { key, bits }: Slot) {
        self.0[0].store(key ^ bits, Relaxed);
        self.0[1].store(bits, Relaxed);
    }
}

impl Clone for AtomicSlot {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|word| word.load(Relaxed).into()))
    }
}

/// The slots that a key may use. They fill one cache line.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Bucket([AtomicSlot; 4]);

/// Its keys must be well mixed.
#[derive(Clone)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    max_buckets: usize,
    buckets_per_store: usize,
    age: u8,
}

impl Table {
    /// An empty table. With more `buckets_per_store` it loses fewer entries, and fills its cap
    /// sooner.
    pub(crate) const fn new(buckets_per_store: usize) -> Self {
        Self {
            buckets: Vec::new(),
            max_buckets: 1,
            buckets_per_store,
            age: 0,
        }
    }

    /// Gets ready for another position: what is stored gives way more readily from now on.
    /// The table may grow to so many `bytes`, and is emptied if that is a change.
    pub(crate) fn new_search(&mut self, bytes: usize) {
        let max_buckets = (bytes / size_of::<Bucket>()).max(1);
        if max_buckets != self.max_buckets {
            (self.buckets, self.max_buckets) = (Vec::new(), max_buckets);
        }
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<Entry> {
        let Bucket(slots) = self.buckets.get(self.index_of(key))?;
        let mut slots = slots.iter().map(AtomicSlot::load);
        Some(slots.find(|slot| slot.key == key && key != 0)?.entry())
    }

    /// Grows a little, and stores the entry.
    pub(crate) fn put(&mut self, key: u64, entry: Entry) {
        if !self.is_full_size() {
            self.grow(self.buckets_per_store);
        }
        self.store(key, entry);
    }

    /// Replaces the entry of the same position, or else the oldest and shallowest in its bucket.
    #[inline]
    fn store(&self, key: u64, entry: Entry) {
        if let Some(Bucket(slots)) = self.buckets.get(self.index_of(key))
            && let Some(slot) = slots.iter().min_by_key(|it| it.load().worth(key, self.age))
        {
            slot.store(Slot::new(key, entry, self.age));
        }
    }

    pub(crate) fn is_full_size(&self) -> bool {
        self.buckets.len() == self.max_buckets
    }

    /// The key's low bits, less the top one of them where that bucket is yet to come.
    #[inline]
    fn index_of(&self, key: u64) -> usize {
        let span = self.buckets.len().next_power_of_two();
        let index = key as usize & (span - 1);
        core::hint::select_unpredictable(index < self.buckets.len(), index, index & !(span / 2))
    }

    /// Adds so many buckets, within the cap. Each takes its entries over from the one that has
    /// stood in for it.
    pub(crate) fn grow(&mut self, buckets: usize) {
        let len = self.buckets.len();
        let more = buckets.min(self.max_buckets - len);
        growth::reserve(&mut self.buckets, more, self.max_buckets);
        for index in len..len + more {
            let top_bit = (index + 1).next_power_of_two() / 2;
            let mut bucket = Bucket::default();
            if let Some(Bucket(stand_in)) = self.buckets.get_mut(index - top_bit) {
                for (old, new) in stand_in.iter_mut().zip(&mut bucket.0) {
                    if old.load().key as usize & top_bit != 0 {
                        *new = core::mem::take(old);
                    }
                }
            }
            self.buckets.push(bucket);
        }
    }
}

/// A thread's access to the table, which grows only under exclusive access.
pub(crate) enum TableRef<'a> {
    Exclusive(&'a mut Table),
    Shared(&'a Table),
}

impl TableRef<'_> {
    #[inline]
    pub(crate) fn put(&mut self, key: u64, entry: Entry) {
        match self {
            Self::Exclusive(table) => table.put(key, entry),
            Self::Shared(table) => table.store(key, entry),
        }
    }
}

impl Deref for TableRef<'_> {
    type Target = Table;

    #[inline]
    fn deref(&self) -> &Table {
        match self {
            Self::Exclusive(table) => table,
            Self::Shared(table) => table,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ai::search::value::loss_in, hash::mix};

    fn entry(depth: i32) -> Entry {
        Entry {
            value: loss_in(7),
            bound: Bound::Upper,
            depth,
            best: Some(0),
        }
    }

    #[test]
    fn growing_loses_no_entry() {
        let mut table = Table::new(1);
        table.new_search(1 << 20);
        // The low bits keep the keys apart, and the high ones move them as the table grows.
        let keys = || (1..128).map(|low| low | (low * 37 % 32) << 7);
        keys().for_each(|key| table.put(key, entry(1)));
        (0..5000).for_each(|_| table.put(1, entry(1)));
        assert!(keys().all(|key| table.get(key) == Some(entry(1))));
    }

    #[test]
    fn a_full_table_keeps_to_its_size_and_to_its_deepest_entries() {
        let mut table = Table::new(8);
        table.new_search(100_000);
        table.put(mix(1), entry(99));
        (2..50_000).for_each(|number| table.put(mix(number), entry(-3)));

        assert_eq!(table.get(mix(1)), Some(entry(99)));
        assert_eq!(table.get(mix(49_999)), Some(entry(-3)));
        assert_eq!(table.get(mix(50_000)), None);
        assert_eq!(table.buckets.capacity(), 100_000 / size_of::<Bucket>());
    }

    #[test]
    fn threads_that_write_one_bucket_never_read_a_mixed_entry() {
        let entry = |key: u64| Entry {
            value: (key >> 16) as i32,
            best: Some((key >> 16) as u16),
            ..entry(1)
        };
        let mut table = Table::new(1);
        table.grow(1);
        crate::threads::for_each(0..2_u32, |thread| {
            let keys = (1..=8).map(|number| u64::from(number + 8 * thread) << 16);
            for key in keys.cycle().take(200_000) {
                table.store(key, entry(key));
                let other = key ^ 8 << 16;
                assert!(table.get(other).is_none_or(|it| it == entry(other)));
            }
        });
        assert_eq!((1..=16).filter_map(|it| table.get(it << 16)).count(), 4);
    }
}
