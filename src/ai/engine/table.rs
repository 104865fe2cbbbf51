//! The transposition table: what earlier searches found out about a position.

use alloc::{vec, vec::Vec};

use super::point::Point;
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

    /// An estimate, corrected by what this result says of it.
    pub(super) fn refine(&self, estimate: Value) -> Value {
        match self.bound {
            Bound::Lower => estimate.max(self.value),
            Bound::Upper => estimate.min(self.value),
            Bound::Exact => self.value,
        }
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

/// Two slots, each a whole key and a packed entry. Plain zeros cost no time to allocate.
type Bucket = [[u64; 2]; 2];

#[derive(Clone)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    /// A table of at most `bytes`, or of less if the system does not have that much.
    pub(super) fn new(bytes: usize) -> Self {
        let mut len = (bytes / size_of::<Bucket>()).max(1);
        while len > 1 && Vec::<Bucket>::new().try_reserve_exact(len).is_err() {
            len /= 2;
        }
        Self {
            buckets: vec![Bucket::default(); len],
            age: 0,
        }
    }

    /// Makes what is stored so far give way more readily.
    pub(super) fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let slots = &self.buckets[self.index(key)];
        slots
            .iter()
            .find(|slot| slot[0] == key)
            .map(|slot| Entry::unpack(slot[1]))
    }

    /// Replaces the entry of the same position, or else the older or shallower of two.
    pub(super) fn put(&mut self, key: u64, entry: Entry) {
        let (index, age) = (self.index(key), self.age);
        let worth = |&[stored, bits]: &[u64; 2]| {
            let is_recent = age.wrapping_sub((bits >> 56) as u8) <= 1;
            (
                stored != key,
                stored != 0 && is_recent,
                Entry::unpack(bits).depth,
            )
        };
        let [first, second] = &mut self.buckets[index];
        let slot = if worth(first) <= worth(second) {
            first
        } else {
            second
        };
        let stored = Entry::unpack(slot[1]).value;
        // Keeping the quickest win lets the engine play it out within the moves that it announced.
        if slot[0] != key || !value::is_win(stored) || entry.value > stored {
            *slot = [key, entry.pack(age)];
        }
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}
