//! The dense layers, which turn the features of the whole board into a value and a policy.

use core::array;

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::{
    accumulator::{Both, Sums},
    layout::{self, CHANNELS, DEEP, FEATURES, HIDDEN, Layer, MIX, POLICY, SPREAD, VALUE},
    layout::{MAX_ACTIVATION, MAX_SPREAD, MIN_SPREAD, ONE, POOLING, WEIGHT_ONE},
    vector::{Features, Vector, Weight},
};
use crate::ai::engine::{evaluator::Evaluation, point::Side, weights::LOGIT};

/// The 32-bit sums that a vector holds.
const HALF: usize = CHANNELS / 2;

/// The part of a layer that gives one vector of outputs from so many pairs of inputs.
///
/// The weights stand by input, with those of a pair side by side. So a pair is multiplied into all
/// sums at once, and no sum has to be gathered from the lanes of a vector.
struct Dense<const PAIRS: usize> {
    columns: [[Vector; 2]; PAIRS],
    /// With what rounds the result.
    biases: [[i32; HALF]; 2],
}

impl<const PAIRS: usize> Dense<PAIRS> {
    /// For the outputs from `first` on.
    fn new<const I: usize, const O: usize>(
        layer: Layer<I, O>,
        head: &[Weight],
        first: usize,
    ) -> Self {
        let (rows, biases) = (
            &head[layer.rows()][first * I..],
            &head[layer.biases()][first..],
        );
        let column = |pair: usize, half: usize| {
            Vector::from_fn(|lane| {
                i16::from_le_bytes(rows[(half * HALF + lane / 2) * I + 2 * pair + lane % 2])
            })
        };
        let bias =
            |output: usize| i32::from(i16::from_le_bytes(biases[output])) * ONE + WEIGHT_ONE / 2;
        Self {
            columns: array::from_fn(|pair| [column(pair, 0), column(pair, 1)]),
            biases: [0, HALF].map(|first| array::from_fn(|at| bias(first + at))),
        }
    }

    /// With a `floor` of 0 the outputs are rectified.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, inputs: &[Vector], floor: i32) -> Vector {
        let mut low = i32x16::simd_from(simd, self.biases[0]);
        let mut high = i32x16::simd_from(simd, self.biases[1]);
        for (inputs, columns) in inputs.iter().zip(self.columns.as_chunks::<HALF>().0) {
            let pairs: [i32; HALF] = inputs.load(simd).bitcast::<i32x16<S>>().into();
            for (&pair, column) in pairs.iter().zip(columns) {
                let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
                low += pair.pairwise_dot_product(column[0].load(simd));
                high += pair.pairwise_dot_product(column[1].load(simd));
            }
        }
        activations(low >> WEIGHT_ONE.ilog2(), high >> WEIGHT_ONE.ilog2(), floor)
    }
}

#[inline(always)]
fn activations<S: Simd>(low: i32x16<S>, high: i32x16<S>, floor: i32) -> Vector {
    let narrowed = low.saturating_narrow(high);
    narrowed.max(floor as i16).min(MAX_ACTIVATION as i16).into()
}

/// The layers for one mover.
pub(super) struct Head<'a> {
    weights: &'a [Weight],
    mover: Side,
    mix: Dense<{ FEATURES / 2 }>,
    deep: Dense<{ HIDDEN / 2 }>,
    /// For Black's features and for White's.
    policy: [Dense<{ HIDDEN / 2 }>; 2],
    value: Vector,
    spread: Vector,
}

impl<'a> Head<'a> {
    pub(super) fn new(weights: &'a [Weight], mover: Side) -> Self {
        let row = |layer: Layer<HIDDEN, 1>| {
            Vector::from_fn(|lane| i16::from_le_bytes(weights[layer.rows()][lane]))
        };
        Self {
            weights,
            mover,
            mix: Dense::new(MIX, weights, 0),
            deep: Dense::new(DEEP, weights, 0),
            policy: Side::BOTH
                .map(|side| Dense::new(POLICY, weights, CHANNELS * usize::from(side != mover))),
            value: row(VALUE),
            spread: row(SPREAD),
        }
    }

    /// What the first layer makes of a position.
    #[inline(always)]
    pub(super) fn mix<S: Simd>(&self, simd: S, sums: &Sums) -> Vector {
        let mut pooled = Features::default();
        for (pooled, side) in pooled.iter_mut().zip([self.mover, !self.mover]) {
            let [low, high] = sums[side as usize];
            let (low, high) = (i32x16::simd_from(simd, low), i32x16::simd_from(simd, high));
            *pooled = activations(low >> POOLING.ilog2(), high >> POOLING.ilog2(), 0);
        }
        self.mix.apply(simd, &pooled, 0)
    }

    #[inline(always)]
    pub(super) fn evaluate<S: Simd>(&self, simd: S, mixed: Vector) -> Evaluation {
        let deep = self.deep.apply(simd, &[mixed], 0).load(simd);
        let value = deep.pairwise_dot_product(self.value.load(simd));
        let spread = deep.pairwise_dot_product(self.spread.load(simd));
        let output = |layer: Layer<HIDDEN, 1>, sum: i32| {
            (sum + self.weight(layer.biases().start) * ONE) / WEIGHT_ONE
        };
        Evaluation {
            value: output(VALUE, value.reduce_sum()),
            spread: output(SPREAD, spread.reduce_sum()).clamp(MIN_SPREAD, MAX_SPREAD) as u16,
        }
    }

    /// What [`priority`] weighs the features of a point with.
    #[inline(always)]
    pub(super) fn policy<S: Simd>(&self, simd: S, mixed: Vector) -> Features {
        let [black, white] = &self.policy;
        [
            black.apply(simd, &[mixed], -MAX_ACTIVATION),
            white.apply(simd, &[mixed], -MAX_ACTIVATION),
        ]
    }

    /// What a class of distance from the last stone of `side` adds to a priority.
    #[inline(always)]
    pub(super) fn nearness(&self, side: Side, class: u8) -> i32 {
        self.weight(layout::nearness(side == self.mover, class)) >> (WEIGHT_ONE / LOGIT).ilog2()
    }

    #[inline(always)]
    fn weight(&self, place: usize) -> i32 {
        i16::from_le_bytes(self.weights[place]).into()
    }
}

/// The priority of a move on a point with such features.
#[inline(always)]
pub(super) fn priority<S: Simd>(simd: S, policy: &Features, features: Both<S>) -> i32 {
    let black = features[0].pairwise_dot_product(policy[0].load(simd));
    let white = features[1].pairwise_dot_product(policy[1].load(simd));
    (black + white).reduce_sum() >> (ONE * ONE / LOGIT).ilog2()
}
