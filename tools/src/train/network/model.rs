//! The network in floating point, and the gradient of its loss.

use reihe::ai::internals::engine::layout::{
    CHANNELS, DEEP, FEATURES, Layer, MAX_ACTIVATION, MIX, ONE, POLICY, POOLING, VALUE,
};

use super::samples::{Input, Inputs, Sample};

/// How much the policy's loss counts beside the value's.
pub const POLICY_SHARE: f32 = 0.15;
const CEILING: f32 = (MAX_ACTIVATION / ONE) as f32;

/// One side's share of something that a point has.
type Row = [f32; CHANNELS];

/// One run through the network, with all that the way back needs.
#[derive(Default)]
pub struct Pass {
    /// The clipped sums of each input's rows. The mover's come first.
    clipped: Vec<Clipped>,
    pub logits: Vec<f32>,
    pub value: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Clipped([Row; 2]);

impl Clipped {
    #[inline(always)]
    fn features(&self) -> [f32; FEATURES] {
        let mut features = [0.0; FEATURES];
        for (feature, clipped) in features.iter_mut().zip(self.0.as_flattened()) {
            // The integers round down, which adds up over a board.
            *feature = floor(clipped * clipped * ONE as f32) / ONE as f32;
        }
        features
    }
}

impl Pass {
    /// The cross-entropy of the value and of the policy. With a `gradient`, adds this sample's.
    pub fn run(
        &mut self,
        weights: &[f32],
        sample: &Sample,
        inputs: &Inputs,
        gradient: Option<&mut [f32]>,
    ) -> [f32; 2] {
        let (inputs, choices) = (&inputs.points[..], inputs.choices);
        let pooled = self.pool(weights, inputs);
        let head = &weights[sample.head()];
        let mixed = forward(MIX, head, &pooled, 0.0);
        let deep = forward(DEEP, head, &mixed, 0.0);
        [self.value] = forward(VALUE, head, &deep, -CEILING);
        let policy = forward(POLICY, head, &mixed, -CEILING);
        self.logits.clear();
        for (input, clipped) in inputs.iter().zip(&self.clipped).take(choices) {
            let [own, other] = input.nearness.map(|place| head[usize::from(place)]);
            self.logits
                .push(dot(&clipped.features(), &policy) + own + other);
        }

        let chance = 1.0 / (1.0 + libm::expf(-self.value));
        let value_loss = -sample.probability * libm::logf(chance)
            - (1.0 - sample.probability) * libm::logf(1.0 - chance);
        let best = inputs.iter().position(|it| Some(it.cell) == sample.best);
        let (policy_loss, d_logits) = policy_loss(&self.logits, best);
        let Some(gradient) = gradient else {
            return [value_loss, policy_loss];
        };

        let d_head = &mut gradient[sample.head()];
        let mut d_policy = [0.0; FEATURES];
        for ((input, clipped), &d) in inputs.iter().zip(&self.clipped).zip(&d_logits) {
            if d != 0.0 {
                add_scaled(&mut d_policy, &clipped.features(), d);
                (input.nearness.iter()).for_each(|&place| d_head[usize::from(place)] += d);
            }
        }
        let d_deep = backward(VALUE, head, d_head, &deep, &[chance - sample.probability]);
        let mut d_mixed = backward(DEEP, head, d_head, &mixed, &rectified(d_deep, &deep));
        let from_policy = backward(POLICY, head, d_head, &mixed, &d_policy);
        add_scaled(&mut d_mixed, &from_policy, 1.0);
        let d_pooled = backward(MIX, head, d_head, &pooled, &rectified(d_mixed, &mixed));
        let mut d_sums = [0.0; FEATURES];
        add_scaled(
            &mut d_sums,
            &rectified(d_pooled, &pooled),
            1.0 / POOLING as f32,
        );

        let (table, _) = gradient.as_chunks_mut::<CHANNELS>();
        for (at, (input, clipped)) in inputs.iter().zip(&self.clipped).enumerate() {
            let mut d_features = d_sums;
            add_scaled(
                &mut d_features,
                &policy,
                d_logits.get(at).map_or(0.0, |&d| d),
            );
            if let Some(rows) = &input.rows {
                let (d_features, _) = d_features.as_chunks();
                scatter(table, rows[0], &clipped.0[0], &d_features[0]);
                scatter(table, rows[1], &clipped.0[1], &d_features[1]);
            }
        }
        [value_loss, policy_loss]
    }

    /// Works out each point's features, and gives what the head gets of them.
    fn pool(&mut self, weights: &[f32], inputs: &[Input]) -> [f32; FEATURES] {
        let (table, _) = weights.as_chunks::<CHANNELS>();
        let mut sums = [0.0; FEATURES];
        self.clipped
            .resize(inputs.len(), Clipped([[0.0; CHANNELS]; 2]));
        for (input, clipped) in inputs.iter().zip(&mut self.clipped) {
            clipped.0 = match input.rows {
                Some([own, other]) => [gather(table, own), gather(table, other)],
                None => [[0.0; CHANNELS]; 2],
            };
            add_scaled(&mut sums, &clipped.features(), 1.0);
        }
        sums.map(|sum| (sum / POOLING as f32).min(CEILING))
    }
}

/// The clipped sum of four rows.
#[inline(always)]
fn gather(table: &[Row], [a, b, c, d]: [u16; 4]) -> Row {
    let row = |place| &table[usize::from(place)];
    let (a, b, c, d, mut clipped) = (row(a), row(b), row(c), row(d), [0.0; CHANNELS]);
    for at in 0..CHANNELS {
        clipped[at] = (a[at] + b[at] + (c[at] + d[at])).clamp(0.0, 1.0);
    }
    clipped
}

/// Adds to the gradient of the four rows that were gathered.
#[inline(always)]
fn scatter(table: &mut [Row], rows: [u16; 4], clipped: &Row, d_features: &Row) {
    let mut d_sum = [0.0; CHANNELS];
    for at in 0..CHANNELS {
        let slope = if clipped[at] < 1.0 { clipped[at] } else { 0.0 };
        d_sum[at] = 2.0 * slope * d_features[at];
    }
    for row in rows {
        add_scaled(&mut table[usize::from(row)], &d_sum, 1.0);
    }
}

/// The loss, and its share's derivative by each logit. Both are zero if no move is the best.
fn policy_loss(logits: &[f32], best: Option<usize>) -> (f32, Vec<f32>) {
    let Some(best) = best else {
        return (0.0, Vec::new());
    };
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
    derivatives[best] -= POLICY_SHARE;
    (libm::logf(total) + top - logits[best], derivatives)
}

fn forward<const I: usize, const O: usize>(
    layer: Layer<I, O>,
    head: &[f32],
    inputs: &[f32; I],
    floor: f32,
) -> [f32; O] {
    let (rows, biases) = (head[layer.rows()].as_chunks().0, &head[layer.biases()]);
    std::array::from_fn(|at| (dot(&rows[at], inputs) + biases[at]).clamp(floor, CEILING))
}

/// Adds to the gradient of a layer's weights, and gives that of its inputs.
fn backward<const I: usize, const O: usize>(
    layer: Layer<I, O>,
    head: &[f32],
    d_head: &mut [f32],
    inputs: &[f32; I],
    d_outputs: &[f32; O],
) -> [f32; I] {
    let mut d_inputs = [0.0; I];
    let rows = head[layer.rows()].as_chunks().0.iter();
    let d_rows = d_head[layer.rows()].as_chunks_mut().0;
    for ((row, d_row), &d) in rows.zip(d_rows).zip(d_outputs) {
        add_scaled(d_row, inputs, d);
        add_scaled(&mut d_inputs, row, d);
    }
    (d_head[layer.biases()].iter_mut().zip(d_outputs)).for_each(|(bias, d)| *bias += d);
    d_inputs
}

/// No gradient passes an activation that is cut off.
fn rectified<const N: usize>(derivatives: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    let passes = |at: usize| outputs[at] > 0.0 && outputs[at] < CEILING;
    std::array::from_fn(|at| if passes(at) { derivatives[at] } else { 0.0 })
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    // Working on copies spares the compiler a test for overlap.
    let (mut copy, terms) = (*sums, *terms);
    for at in 0..N {
        copy[at] += factor * terms[at];
    }
    *sums = copy;
}

/// The compiler keeps the order of a floating-point sum, so the lanes are spelled out.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    total(&lanes)
}

/// Inlined, this would make the compiler split the lanes up again.
#[inline(never)]
fn total(lanes: &[f32; 16]) -> f32 {
    let quarter = |at: usize| lanes[at] + lanes[at + 4] + (lanes[at + 8] + lanes[at + 12]);
    quarter(0) + quarter(2) + (quarter(1) + quarter(3))
}

/// For a small number that is not negative. Unlike a cast or a call, this is vectorised.
#[inline(always)]
fn floor(number: f32) -> f32 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    (number - 0.499 + NO_FRACTION) - NO_FRACTION
}
