//! What minimax remembers of the positions that it has searched.

use alloc::vec::Vec;

use super::value::Value;
use crate::ai::growth;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) key: u64,
    /// With distances counted from this position.
    pub(super) points: i32,
    /// The best move's place among the candidates.
    pub(super) best: u16,
    /// [`Entry::FINAL`] if no deeper search would differ.
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

impl Entry {
    pub(super) const FINAL: u8 = u8::MAX;

    pub(super) fn value(self) -> Value {
        Value {
            points: self.points,
            is_final: self.depth == Self::FINAL,
        }
    }
}

/// A hash table with one entry a slot, the newest.
///
/// It grows by a few slots with each store (linear hashing), so a small search uses little memory
/// and a large one never stalls to rehash.
#[derive(Clone)]
pub(super) struct Table {
    slots: Vec<Option<Entry>>,
    /// A power of two, so that a full table fills its slots evenly.
    max_slots: usize,
}

const GROWTH: usize = 4;

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        let slots = (bytes / size_of::<Option<Entry>>()).max(GROWTH);
        Self {
            slots: Vec::new(),
            max_slots: 1 << slots.ilog2(),
        }
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let slot = *self.slots.get(self.slot_of(key))?;
        slot.filter(|entry| entry.key == key)
    }

    pub(super) fn store(&mut self, entry: Entry) {
        if self.slots.len() < self.max_slots {
            growth::reserve(&mut self.slots, GROWTH, self.max_slots);
            (0..GROWTH).for_each(|_| self.add_slot());
        }
        let slot = self.slot_of(entry.key);
        self.slots[slot] = Some(entry);
    }

    /// The key's low bits, less the top one of them where that slot is yet to come.
    fn slot_of(&self, key: u64) -> usize {
        let span = self.slots.len().next_power_of_two();
        let slot = key as usize & (span - 1);
        if slot < self.slots.len() {
            slot
        } else {
            slot - span / 2
        }
    }

    fn add_slot(&mut self) {
        let new = self.slots.len();
        let stand_in = new - (new + 1).next_power_of_two() / 2;
        self.slots.push(None);
        if self.slots[stand_in].is_some_and(|entry| self.slot_of(entry.key) == new) {
            self.slots.swap(stand_in, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(key: u64) -> Entry {
        Entry {
            key,
            points: 0,
            best: 0,
            depth: 1,
            bound: Bound::Exact,
        }
    }

    #[test]
    fn growing_loses_no_entry() {
        let mut table = Table::new(1 << 20);
        // The low bits keep the keys apart, and the high ones move them as the table grows.
        let keys = || (0..128).map(|low| low | (low * 37 % 32) << 7);
        keys().for_each(|key| table.store(entry(key)));
        (0..1000).for_each(|_| table.store(entry(0)));
        let lost = keys().filter(|&key| table.get(key).is_none());
        assert_eq!(lost.count(), 0);
    }

    #[test]
    fn growth_stops_at_the_cap() {
        let mut table = Table::new(5000);
        (0..10_000).for_each(|key| table.store(entry(key)));
        assert_eq!(table.slots.capacity() * size_of::<Option<Entry>>(), 4096);
    }
}
