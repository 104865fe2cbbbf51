//! The set of places that can still take a stone, with quick access to the k-th of them.

use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;

/// The free cells by their index in the grid, or under gravity the columns that are not full.
#[derive(Debug)]
pub(super) struct OpenSet {
    words: Vec<Word>,
    len: usize,
    /// The last word when the set is full.
    fresh_last: Word,
}

/// Counts are kept, as the default x86-64 target has no instruction to count bits.
#[derive(Clone, Copy, Debug)]
struct Word {
    bits: u64,
    /// Each byte is the number of bits set in that byte of `bits` and all lower ones.
    running_counts: u64,
}

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// The words with one bit set. Adding one of them to a word is a single vector instruction.
const SINGLES: &[Word; 64] = &{
    let mut singles = [Word::EMPTY; 64];
    let mut bit = 0;
    while bit < 64 {
        singles[bit].bits = 1 << bit;
        singles[bit].running_counts = EVERY_BYTE << (bit & 56);
        bit += 1;
    }
    singles
};

/// The positions of the set bits of every byte, the lowest first.
const SET_BITS: &[[u8; 8]; 256] = &{
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut rank) = (byte, 0);
        while rest != 0 {
            table[byte][rank] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};

impl Word {
    const EMPTY: Self = Self {
        bits: 0,
        running_counts: 0,
    };

    /// A word with its lowest `len` bits set, for 1 to 64.
    #[inline]
    fn filled(len: usize) -> Self {
        let counts = [8, 16, 24, 32, 40, 48, 56, 64].map(|bits| (len as u8).min(bits));
        Self {
            bits: u64::MAX >> (64 - len),
            running_counts: u64::from_le_bytes(counts),
        }
    }

    #[inline]
    fn len(self) -> usize {
        (self.running_counts >> 56) as usize
    }

    /// The position of the set bit that has `rank` set bits below it.
    #[inline]
    fn select(self, rank: usize) -> usize {
        // A byte's top bit survives the subtraction where the running count exceeds the rank.
        let tops = EVERY_BYTE << 7;
        let beyond = ((self.running_counts | tops) - (rank as u64 + 1) * EVERY_BYTE) & tops;
        let shift = beyond.trailing_zeros() & 56;
        let below = (self.running_counts << 8 >> shift) as u8;
        let byte = (self.bits >> shift) as u8;
        shift as usize + usize::from(SET_BITS[usize::from(byte)][(rank - usize::from(below)) & 7])
    }
}

impl OpenSet {
    /// The set of all numbers below `capacity`, which is not 0.
    pub(super) fn full(capacity: usize) -> Self {
        let mut set = Self {
            words: vec![Word::EMPTY; capacity.div_ceil(64)],
            len: 0,
            fresh_last: Word::filled((capacity - 1) % 64 + 1),
        };
        set.refill();
        set
    }

    /// Makes the set full again.
    #[inline]
    pub(super) fn refill(&mut self) {
        if let [whole @ .., last] = &mut self.words[..] {
            whole.fill(Word::filled(64));
            *last = self.fresh_last;
            self.len = 64 * whole.len() + last.len();
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Adds a number that is not in the set.
    #[inline]
    pub(super) fn insert(&mut self, number: usize) {
        let word = &mut self.words[number / 64];
        let single = &SINGLES[number % 64];
        word.bits += single.bits;
        word.running_counts += single.running_counts;
        self.len += 1;
    }

    /// Removes a number that is in the set.
    #[inline]
    pub(super) fn remove(&mut self, number: usize) {
        let word = &mut self.words[number / 64];
        let single = &SINGLES[number % 64];
        word.bits -= single.bits;
        word.running_counts -= single.running_counts;
        self.len -= 1;
    }

    /// The number that has `rank` smaller ones in the set, for a rank below the set's length.
    #[inline(always)]
    pub(super) fn select(&self, rank: usize) -> usize {
        if self.fresh_last.bits < 256 && self.words.len() == 1 {
            // Connect Four's columns fit one byte.
            return SET_BITS[self.words[0].bits as usize % 256][rank % 8].into();
        }
        // No early exit: for a random rank it would be mispredicted.
        let (mut at, mut before, mut total) = (0, 0, 0);
        for word in &self.words[..self.words.len() - 1] {
            total += word.len();
            at += usize::from(total <= rank);
            before = select_unpredictable(total <= rank, total, before);
        }
        64 * at + self.words[at].select(rank - before)
    }

    /// The numbers in rising order.
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(at, word)| {
            let mut rest = word.bits;
            core::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some(64 * at + bit as usize)
            })
        })
    }
}

impl Clone for OpenSet {
    fn clone(&self) -> Self {
        Self {
            words: self.words.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.len = source.len;
        self.fresh_last = source.fresh_last;
    }
}
