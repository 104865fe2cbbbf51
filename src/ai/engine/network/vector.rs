//! Vectors of 16-bit integers, whose arithmetic wraps round.
//!
//! What takes a `Simd` is compiled once for each set of vector instructions, and must be inlined up
//! to the `dispatch!` that chooses among them.

use core::array;

use fearless_simd::{i16x32, prelude::*};

use super::layout::CHANNELS;

/// Two little-endian bytes, as they stand in the file.
pub(in crate::ai::engine) type Weight = [u8; 2];

/// One side's features of a point, or a layer's activations.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Vector(pub(super) [i16; CHANNELS]);

/// Black's and White's.
pub(super) type Features = [Vector; 2];

impl Vector {
    #[inline(always)]
    pub(super) fn of_weights(row: &[Weight; CHANNELS]) -> Self {
        let mut vector = Self::default();
        for (lane, &weight) in vector.0.iter_mut().zip(row) {
            *lane = i16::from_le_bytes(weight);
        }
        vector
    }

    pub(super) fn from_fn(lane: impl FnMut(usize) -> i16) -> Self {
        Self(array::from_fn(lane))
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(self, simd: S) -> i16x32<S> {
        self.0.simd_into(simd)
    }
}

impl<S: Simd> From<i16x32<S>> for Vector {
    #[inline(always)]
    fn from(lanes: i16x32<S>) -> Self {
        Self(lanes.into())
    }
}
