//! Vector arithmetic on rows of floating-point numbers, which the compiler does not find by itself.
//!
//! All of it must be inlined up to the `dispatch!` that chooses the instructions.

use std::ops::{Add, Mul};

use fearless_simd::{f32x16, prelude::*};
use reihe::ai::internals::engine::layout::CHANNELS;

/// One side's share of something that a point has, or a part of a layer.
pub type Row = [f32; CHANNELS];

/// A [`Row`] in registers.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(f32x16<S>, f32x16<S>);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0))
    }

    #[inline(always)]
    pub fn load(simd: S, row: &Row) -> Self {
        let (halves, _) = row.as_chunks();
        Self(halves[0].simd_into(simd), halves[1].simd_into(simd))
    }

    #[inline(always)]
    pub fn store(self, row: &mut Row) {
        let (halves, _) = row.as_chunks_mut();
        (halves[0], halves[1]) = (self.0.into(), self.1.into());
    }

    #[inline(always)]
    pub fn add_to(self, row: &mut Row) {
        (self + Self::load(self.0.simd, row)).store(row);
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        (self.0 + self.1).reduce_sum()
    }

    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(self.0.floor(), self.1.floor())
    }

    /// Clamped to between 0 and `ceiling`.
    #[inline(always)]
    pub fn clip(self, ceiling: f32) -> Self {
        Self(self.0.max(0.0).min(ceiling), self.1.max(0.0).min(ceiling))
    }

    /// With 0 in the lanes in which `clipped` has reached the ceiling.
    #[inline(always)]
    pub fn unless_at(self, clipped: Self, ceiling: f32) -> Self {
        let zero = Self::zero(self.0.simd).0;
        Self(
            clipped.0.simd_lt(ceiling).select(self.0, zero),
            clipped.1.simd_lt(ceiling).select(self.1, zero),
        )
    }
}

impl<S: Simd> Add for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Mul for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1)
    }
}

impl<S: Simd> Mul<f32> for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// For slices of whole rows.
#[inline(always)]
pub fn add_scaled<S: Simd>(simd: S, sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.as_chunks_mut().0.iter_mut().zip(terms.as_chunks().0) {
        (Lanes::load(simd, term) * factor).add_to(sum);
    }
}

/// For slices of whole rows.
#[inline(always)]
pub fn dot<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let mut sum = Lanes::zero(simd);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sum = sum + Lanes::load(simd, a) * Lanes::load(simd, b);
    }
    sum.sum()
}
