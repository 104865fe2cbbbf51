//! The shape of the network, and where each weight stands in its file.
//!
//! ```text
//! for each side, on each free point:
//!     a row of the side's table for each of 4 patterns, and for each stone on a ring around it
//!     -> sum -> clipped square = the point's features
//! for the position:
//!     all points' features summed, the mover's first -> MIX -> DEEP -> VALUE, SPREAD
//!                                                        └---> POLICY
//! for a move:
//!     POLICY · the point's features + its distances from the last two stones
//! ```

use core::ops::Range;

use super::pattern::{PATTERNS, RINGS};
use crate::{
    ai::engine::{point::Side, weights::DISTANCES},
    gomoku::Variant,
};

/// The features that one side has on a point.
pub const CHANNELS: usize = 32;
/// Those of both sides.
pub const FEATURES: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;

/// A weight of 1.0.
pub const WEIGHT_ONE: i32 = 2048;
/// The greatest weight, and the greatest for a stone on a ring.
pub const MAX_WEIGHT: i32 = 2 * WEIGHT_ONE - 1;
pub const MAX_RING_WEIGHT: i32 = WEIGHT_ONE / RINGS.len() as i32;
// A point's sum, of four patterns and eight stones on each ring, must fit 16 bits.
const _: () = assert!(4 * MAX_WEIGHT + 8 * RINGS.len() as i32 * MAX_RING_WEIGHT <= i16::MAX as i32);
/// A feature or an activation of 1.0.
pub const ONE: i32 = 256;
/// The most that a layer takes or gives, so that its sums fit 32 bits.
pub const MAX_ACTIVATION: i32 = 15 * ONE;
/// What the sums over the board are divided by.
pub const POOLING: i32 = 4;

/// The rules under which one side plays. Each role has a table of patterns, and a head for when
/// it is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Freestyle,
    Standard,
    RenjuBlack,
    RenjuWhite,
    /// In both its forms.
    Caro,
}

impl Role {
    pub const COUNT: usize = 5;

    /// Black's and White's, if the network knows the variant.
    pub fn of(variant: Variant) -> Option<[Self; 2]> {
        match variant {
            Variant::Freestyle => Some([Self::Freestyle; Side::BOTH.len()]),
            Variant::Standard => Some([Self::Standard; Side::BOTH.len()]),
            Variant::Renju => Some([Self::RenjuBlack, Self::RenjuWhite]),
            Variant::Caro | Variant::CaroOverline => Some([Self::Caro; Side::BOTH.len()]),
            _ => None,
        }
    }

    /// A row of [`CHANNELS`] for each pattern, and then the [`ring_row`]s.
    pub fn table(self) -> Range<usize> {
        self as usize * TABLE..(self as usize + 1) * TABLE
    }

    /// The layers for a mover who has to answer a three, or does not.
    pub fn head(self, is_pressed: bool) -> Range<usize> {
        let start = Self::COUNT * TABLE + (2 * self as usize + usize::from(is_pressed)) * HEAD;
        start..start + HEAD
    }
}

/// A dense layer within a head: a row of `I` weights for each of `O` outputs, and then the biases.
#[derive(Clone, Copy, Debug)]
pub struct Layer<const I: usize, const O: usize> {
    start: usize,
}

impl<const I: usize, const O: usize> Layer<I, O> {
    pub const fn rows(self) -> Range<usize> {
        self.start..self.start + I * O
    }

    pub const fn biases(self) -> Range<usize> {
        self.rows().end..self.rows().end + O
    }

    const fn next<const J: usize, const P: usize>(self) -> Layer<J, P> {
        let start = self.biases().end;
        Layer { start }
    }
}

pub const MIX: Layer<FEATURES, HIDDEN> = Layer { start: 0 };
pub const DEEP: Layer<HIDDEN, HIDDEN> = MIX.next();
pub const POLICY: Layer<HIDDEN, FEATURES> = DEEP.next();
pub const VALUE: Layer<HIDDEN, 1> = POLICY.next();
/// How far a search will find the value to be off, on average.
pub const SPREAD: Layer<HIDDEN, 1> = VALUE.next();
/// The search takes no estimate for more certain than this, or for less.
pub const MIN_SPREAD: i32 = 8;
pub const MAX_SPREAD: i32 = 500;

/// Within a head: what a class of distance from the mover's last stone, or else from the
/// opponent's, adds to a move.
pub const fn nearness(is_own: bool, class: u8) -> usize {
    SPREAD.biases().end + is_own as usize * DISTANCES + class as usize
}

/// Within a table: the row for a stone on a ring, which is the side's own or else the opponent's.
pub const fn ring_row(ring: usize, is_own: bool) -> usize {
    PATTERNS + 2 * ring + !is_own as usize
}

pub const RING_ROWS: usize = 2 * RINGS.len();
pub const ROWS: usize = PATTERNS + RING_ROWS;
const TABLE: usize = ROWS * CHANNELS;
/// Each head begins on a cache line.
const HEAD: usize = nearness(true, DISTANCES as u8).next_multiple_of(32);
pub const WEIGHTS: usize = Role::COUNT * (TABLE + 2 * HEAD);
