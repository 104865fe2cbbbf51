//! The network in floating point, and the gradient of its loss.

use fearless_simd::{Level, Simd, dispatch};
use reihe::ai::internals::engine::layout::{
    CHANNELS, DEEP, FEATURES, Layer, MAX_ACTIVATION, MIX, ONE, POLICY, POOLING, RING_ROWS, Role,
    SPREAD, VALUE, ring_row,
};

use super::lanes::{Lanes, Row, add_scaled, dot};
use super::samples::{Input, Inputs, Sample};

/// How much the policy's loss and the spread's count beside the value's.
pub const POLICY_SHARE: f32 = 0.15;
pub const SPREAD_SHARE: f32 = 0.05;
/// Beyond this logit one win is as sure as another, and beyond this error one is as bad as another.
const SURE: f32 = 3.5;
const MAX_ERROR: f32 = 2.5;
const CEILING: f32 = (MAX_ACTIVATION / ONE) as f32;

/// One run through the network, with all that the way back needs.
#[derive(Default)]
pub struct Pass {
    points: Vec<Activations>,
    pub logits: Vec<f32>,
    pub value: f32,
    pub spread: f32,
}

/// Those of one input. In each pair the mover comes first.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Activations {
    /// The clipped sums of its rows.
    clipped: [Row; 2],
    features: [Row; 2],
}

impl Pass {
    /// The cross-entropy of the value and of the policy, and half the spread's squared error. With a
    /// `gradient`, adds this sample's.
    pub fn run(
        &mut self,
        weights: &[f32],
        sample: &Sample,
        inputs: &Inputs,
        gradient: Option<&mut [f32]>,
    ) -> [f32; 3] {
        dispatch!(Level::new(), simd => self.run_with(simd, weights, sample, inputs, gradient))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        weights: &[f32],
        sample: &Sample,
        inputs: &Inputs,
        gradient: Option<&mut [f32]>,
    ) -> [f32; 3] {
        let (inputs, choices) = (&inputs.points[..], inputs.choices);
        let pooled = self.pool(simd, weights.as_chunks().0, sample.roles, inputs);
        let head = &weights[sample.head()];
        let mixed = forward(simd, MIX, head, &pooled, 0.0);
        let deep = forward(simd, DEEP, head, &mixed, 0.0);
        [self.value] = forward(simd, VALUE, head, &deep, -CEILING);
        [self.spread] = forward(simd, SPREAD, head, &deep, -CEILING);
        let policy = forward(simd, POLICY, head, &mixed, -CEILING);
        self.logits.clear();
        for (input, point) in inputs.iter().zip(&self.points).take(choices) {
            let [own, other] = input.nearness.map(|place| head[usize::from(place)]);
            let features = point.features.as_flattened();
            self.logits.push(dot(simd, features, &policy) + own + other);
        }

        let chance = 1.0 / (1.0 + libm::expf(-self.value));
        let value_loss = -sample.probability * libm::logf(chance)
            - (1.0 - sample.probability) * libm::logf(1.0 - chance);
        let (policy_loss, d_logits) = policy_loss(&self.logits, inputs, sample);
        let miss = self.spread - error(self.value, sample.probability);
        let losses = [value_loss, policy_loss, miss * miss / 2.0];
        let Some(gradient) = gradient else {
            return losses;
        };

        let d_head = &mut gradient[sample.head()];
        let mut d_policy = [0.0; FEATURES];
        for ((input, point), &d) in inputs.iter().zip(&self.points).zip(&d_logits) {
            if d != 0.0 {
                add_scaled(simd, &mut d_policy, point.features.as_flattened(), d);
                (input.nearness.iter()).for_each(|&place| d_head[usize::from(place)] += d);
            }
        }
        let d_value = [chance - sample.probability];
        let d_spread = [SPREAD_SHARE * miss];
        let mut d_deep = backward(simd, VALUE, head, d_head, &deep, &d_value);
        let from_spread = backward(simd, SPREAD, head, d_head, &deep, &d_spread);
        add_scaled(simd, &mut d_deep, &from_spread, 1.0);
        let d_deep = rectified(d_deep, &deep);
        let mut d_mixed = backward(simd, DEEP, head, d_head, &mixed, &d_deep);
        let from_policy = backward(simd, POLICY, head, d_head, &mixed, &d_policy);
        add_scaled(simd, &mut d_mixed, &from_policy, 1.0);
        let d_mixed = rectified(d_mixed, &mixed);
        let d_pooled = rectified(
            backward(simd, MIX, head, d_head, &pooled, &d_mixed),
            &pooled,
        );

        let (d_table, _) = gradient.as_chunks_mut();
        for side in 0..2 {
            let d_sum = Lanes::load(simd, &d_pooled.as_chunks().0[side]) * (1.0 / POOLING as f32);
            let policy = Lanes::load(simd, &policy.as_chunks().0[side]);
            let mut d_rings = [Lanes::zero(simd); RING_ROWS];
            for (at, (input, point)) in inputs.iter().zip(&self.points).enumerate() {
                let Some(rows) = &input.rows else { continue };
                let d_features = d_sum + policy * d_logits.get(at).map_or(0.0, |&d| d);
                let clipped = Lanes::load(simd, &point.clipped[side]);
                let d_row = (d_features * clipped * 2.0).unless_at(clipped, 1.0);
                for row in rows[side] {
                    d_row.add_to(&mut d_table[usize::from(row)]);
                }
                for (d_ring, &count) in d_rings.iter_mut().zip(&input.rings) {
                    *d_ring = *d_ring + d_row * count;
                }
            }
            for (place, d_ring) in ring_places(sample.roles, side).into_iter().zip(d_rings) {
                d_ring.add_to(&mut d_table[place]);
            }
        }
        losses
    }

    /// Works out each point's features, and gives what the head gets of them.
    #[inline(always)]
    fn pool<S: Simd>(
        &mut self,
        simd: S,
        table: &[Row],
        roles: [Role; 2],
        inputs: &[Input],
    ) -> [f32; FEATURES] {
        let mut pooled = [0.0; FEATURES];
        if self.points.len() < inputs.len() {
            self.points.resize(inputs.len(), Activations::default());
        }
        for side in 0..2 {
            let (rings, mut total) = (ring_places(roles, side), Lanes::zero(simd));
            for (input, point) in inputs.iter().zip(&mut self.points) {
                let mut sum = Lanes::zero(simd);
                if let Some(rows) = &input.rows {
                    for row in rows[side] {
                        sum = sum + Lanes::load(simd, &table[usize::from(row)]);
                    }
                    for (&row, &count) in rings.iter().zip(&input.rings) {
                        sum = sum + Lanes::load(simd, &table[row]) * count;
                    }
                }
                let clipped = sum.clip(1.0);
                // The integers round down, which adds up over a board.
                let features = (clipped * clipped * ONE as f32).floor() * (1.0 / ONE as f32);
                clipped.store(&mut point.clipped[side]);
                features.store(&mut point.features[side]);
                total = total + features;
            }
            let total = (total * (1.0 / POOLING as f32)).clip(CEILING);
            total.store(&mut pooled.as_chunks_mut().0[side]);
        }
        pooled
    }
}

/// The places of one side's ring rows among the rows of all tables, in the order of an input's counts.
fn ring_places(roles: [Role; 2], side: usize) -> [usize; RING_ROWS] {
    let first = roles[side].table().start / CHANNELS;
    std::array::from_fn(|at| first + ring_row(at / 2, at % 2 == side))
}

/// How far a value is from the logit of a probability.
fn error(value: f32, probability: f32) -> f32 {
    let truth = libm::logf(probability / (1.0 - probability));
    (truth.clamp(-SURE, SURE) - value.clamp(-SURE, SURE))
        .abs()
        .min(MAX_ERROR)
}

/// The loss, and its share's derivative by each logit. Both are zero if the sample has no policy.
fn policy_loss(logits: &[f32], inputs: &[Input], sample: &Sample) -> (f32, Vec<f32>) {
    if sample.policy.is_empty() {
        return (0.0, Vec::new());
    }
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    // Smaller odds would only breed subnormal numbers, which are slow.
    let odds = |&logit: &f32| {
        if logit > top - 9.0 {
            libm::expf(logit - top)
        } else {
            0.0
        }
    };
    let mut derivatives: Vec<_> = logits.iter().map(odds).collect();
    let total: f32 = derivatives.iter().sum();
    derivatives
        .iter_mut()
        .for_each(|it| *it *= POLICY_SHARE / total);
    let mut loss = libm::logf(total) + top;
    for &(cell, probability) in &sample.policy {
        let at = inputs.iter().position(|it| it.cell == cell);
        let at = at.expect("the moves of a policy are among the choices");
        derivatives[at] -= POLICY_SHARE * probability;
        loss -= probability * logits[at];
    }
    (loss, derivatives)
}

#[inline(always)]
fn forward<S: Simd, const I: usize, const O: usize>(
    simd: S,
    layer: Layer<I, O>,
    head: &[f32],
    inputs: &[f32; I],
    floor: f32,
) -> [f32; O] {
    let (rows, biases) = (head[layer.rows()].as_chunks::<I>().0, &head[layer.biases()]);
    let mut outputs = [0.0; O];
    for (output, (row, bias)) in outputs.iter_mut().zip(rows.iter().zip(biases)) {
        *output = (dot(simd, row, inputs) + bias).clamp(floor, CEILING);
    }
    outputs
}

/// Adds to the gradient of a layer's weights, and gives that of its inputs.
#[inline(always)]
fn backward<S: Simd, const I: usize, const O: usize>(
    simd: S,
    layer: Layer<I, O>,
    head: &[f32],
    d_head: &mut [f32],
    inputs: &[f32; I],
    d_outputs: &[f32; O],
) -> [f32; I] {
    let mut d_inputs = [0.0; I];
    let rows = head[layer.rows()].as_chunks::<I>().0.iter();
    let d_rows = d_head[layer.rows()].as_chunks_mut::<I>().0;
    for ((row, d_row), &d) in rows.zip(d_rows).zip(d_outputs) {
        add_scaled(simd, d_row, inputs, d);
        add_scaled(simd, &mut d_inputs, row, d);
    }
    (d_head[layer.biases()].iter_mut().zip(d_outputs)).for_each(|(bias, d)| *bias += d);
    d_inputs
}

/// No gradient passes an activation that is cut off.
fn rectified<const N: usize>(derivatives: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    let passes = |at: usize| outputs[at] > 0.0 && outputs[at] < CEILING;
    std::array::from_fn(|at| if passes(at) { derivatives[at] } else { 0.0 })
}
