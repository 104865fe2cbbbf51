//! Finding the k-th set bit without `popcnt` and `pdep`, which the default x86-64 target lacks.

/// The number of set bits of every byte.
pub(super) const POPCOUNTS: &[u8; 256] = &{
    let mut table = [0; 256];
    let mut byte = 0_usize;
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// The position of the set bit that has `rank` set bits below it.
#[inline(always)]
pub(super) fn select_in_byte(byte: u8, rank: usize) -> usize {
    const POSITIONS: &[[u8; 8]; 256] = &{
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
    POSITIONS[usize::from(byte)][rank % 8].into()
}

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// 64 bits with their counts.
#[derive(Clone, Copy)]
pub(super) struct Word {
    bits: u64,
    /// Each byte is the number of bits set in that byte of `bits` and all lower ones.
    running_counts: u64,
}

impl Word {
    pub(super) const FULL: Self = Self::new(u64::MAX);

    /// The words with one bit set. Adding one of them to a word is a single vector instruction.
    const SINGLES: &[Self; 64] = &{
        let (mut singles, mut bit) = ([Self::FULL; 64], 0);
        while bit < 64 {
            singles[bit] = Self::new(1 << bit);
            bit += 1;
        }
        singles
    };

    #[inline]
    pub(super) const fn new(bits: u64) -> Self {
        let pairs = bits - (bits >> 1 & (0x55 * EVERY_BYTE));
        let nibbles = (pairs & (0x33 * EVERY_BYTE)) + (pairs >> 2 & (0x33 * EVERY_BYTE));
        let bytes = (nibbles + (nibbles >> 4)) & (0x0F * EVERY_BYTE);
        Self {
            bits,
            running_counts: bytes.wrapping_mul(EVERY_BYTE),
        }
    }

    #[inline]
    pub(super) fn bits(self) -> u64 {
        self.bits
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        (self.running_counts >> 56) as usize
    }

    /// Sets a bit that is clear.
    #[inline]
    pub(super) fn insert(&mut self, bit: usize) {
        self.bits += Self::SINGLES[bit].bits;
        self.running_counts += Self::SINGLES[bit].running_counts;
    }

    /// Clears a bit that is set.
    #[inline]
    pub(super) fn remove(&mut self, bit: usize) {
        self.bits -= Self::SINGLES[bit].bits;
        self.running_counts -= Self::SINGLES[bit].running_counts;
    }

    /// The position of the set bit that has `rank` set bits below it.
    #[inline]
    pub(super) fn select(self, rank: usize) -> usize {
        // A byte's top bit survives the subtraction where the running count exceeds the rank.
        let tops = EVERY_BYTE << 7;
        let beyond = ((self.running_counts | tops) - (rank as u64 + 1) * EVERY_BYTE) & tops;
        let shift = beyond.trailing_zeros() & 56;
        let below = (self.running_counts << 8 >> shift) as u8;
        shift as usize + select_in_byte((self.bits >> shift) as u8, rank - usize::from(below))
    }
}
