//! The transposition table: what earlier searches found out about a position.

use alloc::{boxed::Box, vec, vec::Vec};

use super::point::Point;
use super::selectivity::PLY;
use super::value::{self, Bound, Value, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) value: Value,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    pub(super) best: Option<Point>,
}

impl Entry {
    pub(super) const BLANK: Self = Self {
        value: value::UNPROVEN,
        bound: Bound::Upper,
        depth: i16::MIN as i32,
        best: None,
    };

    /// Whether this result makes it needless to search again.
    pub(super) fn settles(&self, window: Window, depth: i32) -> bool {
        let is_enough = self.bound == Bound::Exact || self.bound == window.bound_of(self.value);
        value::is_proof(self.value) || self.depth >= depth && is_enough
    }

    /// Sixteen bits each for the value, the depth and the move, then eight for the bound and age.
    fn pack(self, age: u8) -> u64 {
        let best = self.best.map_or(0, |point| point.index() + 1);
        u64::from(self.value as u16)
            | u64::from(self.depth as u16) << 16
            | (best as u64) << 32
            | (self.bound as u64) << 48
            | u64::from(age) << 56
    }

    fn unpack(bits: u64) -> Self {
        Self {
            value: (bits as i16).into(),
            depth: ((bits >> 16) as i16).into(),
            best: usize::from((bits >> 32) as u16)
                .checked_sub(1)
                .map(Point::new),
            bound: match (bits >> 48) as u8 {
                0 => Bound::Lower,
                1 => Bound::Upper,
                _ => Bound::Exact,
            },
        }
    }
}

/// A whole key, so that no proof is ever taken for another position's, and a packed entry.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    bits: u64,
}

/// The slots that a key may use. They fill one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

const BUCKETS_PER_PAGE: usize = 256;
type Page = [Bucket; BUCKETS_PER_PAGE];
/// What a page costs, with its pointer and what the allocator loses in aligning it.
const PAGE_BYTES: usize = size_of::<Page>() + 128;

#[derive(Clone)]
pub(super) struct Table {
    /// Each page is allocated when it is first written: all at once would overrun a short search.
    pages: Vec<Option<Box<Page>>>,
    age: u8,
}

impl Table {
    /// A table that grows to at most `bytes`, or to one page.
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            pages: vec![None; (bytes / PAGE_BYTES).max(1)],
            age: 0,
        }
    }

    /// Makes what is stored so far give way more readily.
    pub(super) fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let (page, bucket) = self.locate(key);
        let Bucket(slots) = &self.pages[page].as_ref()?[bucket];
        let slot = slots.iter().find(|slot| slot.key == key)?;
        Some(Entry::unpack(slot.bits))
    }

    /// Replaces the entry of the same position, or else the oldest and shallowest in its bucket.
    pub(super) fn put(&mut self, key: u64, entry: Entry) {
        let ((page, bucket), age) = (self.locate(key), self.age);
        let page = self.pages[page].get_or_insert_with(|| super::boxed_array(Bucket::default()));
        let worth = |slot: &Slot| match slot.key {
            stored if stored == key => i32::MIN,
            0 => i32::MIN + 1,
            _ => {
                let searches_ago = age.wrapping_sub((slot.bits >> 56) as u8);
                Entry::unpack(slot.bits).depth - i32::from(searches_ago) * PLY
            }
        };
        let Some(slot) = page[bucket].0.iter_mut().min_by_key(|slot| worth(slot)) else {
            return;
        };
        // Keeping the quickest win lets the engine play it out within the moves that it announced.
        let stored = Entry::unpack(slot.bits).value;
        if slot.key != key || !value::is_win(stored) || entry.value > stored {
            *slot = Slot {
                key,
                bits: entry.pack(age),
            };
        }
    }

    fn locate(&self, key: u64) -> (usize, usize) {
        let page = ((key >> 32) * self.pages.len() as u64) >> 32;
        (page as usize, key as usize % BUCKETS_PER_PAGE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_to_its_size_and_to_its_deepest_entries() {
        let entry = |depth| Entry {
            value: -7,
            bound: Bound::Lower,
            depth,
            best: Some(Point::new(0)),
        };
        let key = |number: u64| number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut table = Table::new(100_000);
        table.put(key(1), entry(99));
        (2..50_000).for_each(|number| table.put(key(number), entry(-3)));

        assert_eq!(table.get(key(1)), Some(entry(99)));
        assert_eq!(table.get(key(49_999)), Some(entry(-3)));
        assert_eq!(table.get(key(50_000)), None);
        let bytes = table.pages.iter().flatten().count() * size_of::<Page>();
        assert!((90_000..100_000).contains(&bytes));
    }
}
