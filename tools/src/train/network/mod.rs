//! Trains the network on games of self-play.

mod factors;
mod lanes;
mod model;
mod samples;
#[cfg(test)]
mod tests;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::SliceRandom};
use reihe::Rules;
use reihe::ai::internals::engine::Encoder;
use reihe::ai::internals::engine::layout::{WEIGHT_ONE, WEIGHTS};

use super::{
    adam::Moments,
    regression::{FittedWeights, decode},
    self_play::SelfPlayGame,
};
use factors::Factors;
use model::Pass;
use samples::{Inputs, Sample};

/// The rules from whose games the network learns, each with its share of them.
const RULES: [(&str, usize); 6] = [
    ("freestyle", 4),
    ("renju", 4),
    ("standard", 1),
    ("freestyle:20x20", 1),
    ("caro", 1),
    ("caro-overline", 1),
];
/// The weights that the crate includes.
pub const INCLUDED: &[u8] = include_bytes!("../../../../src/ai/engine/network/weights.bin");

/// One game in so many is held out.
const HELD_OUT: usize = 25;
const BATCH: usize = 1024;
/// The learning rate rises to this over so many steps, and then falls evenly to nothing.
const RATE: f32 = 0.001;
/// The rate for a network that starts from nothing.
const FIRST_RATE: f32 = 0.006;
const WARM_UP: f32 = 30.0;
const WEIGHT_DECAY: f32 = 0.05;

/// The rules of the games, in the order in which they take turns.
pub fn rules() -> Vec<Rules> {
    let turns = RULES.iter().flat_map(|&(name, share)| vec![name; share]);
    turns.map(|name| name.parse().expect("a preset")).collect()
}

/// Trains the included network, or a first one from nothing, passing over the games so many times.
pub fn fit(
    games: &[SelfPlayGame],
    is_first: bool,
    epochs: usize,
    on_epoch: impl Fn(),
) -> FittedWeights {
    let mut rules = rules();
    rules.dedup();
    let encoders = Vec::from_iter(rules.into_iter().map(|it| (it, Encoder::new(it, true))));
    let [mut training, held_out] = samples(games, &encoders);
    let mut rng = Rng::seed_from_u64(0);
    let (mut pass, mut inputs) = (Pass::default(), Inputs::default());
    let (mut factors, rate) = match is_first {
        true => (Factors::random(&mut rng), FIRST_RATE),
        false => (Factors::new(included()), RATE),
    };
    let mut room = [(); 2].map(|()| vec![0.0; WEIGHTS + 16]);
    let [weights, gradient] = room.each_mut().map(|it| aligned(it));
    factors.fold(weights);

    let before = losses(weights, &held_out);
    let mut adam = Adam::new(
        factors.values.len(),
        rate,
        epochs * training.len().div_ceil(BATCH),
    );
    for _ in 0..epochs {
        training.shuffle(&mut rng);
        for batch in training.chunks(BATCH) {
            for sample in batch {
                sample.encode(&mut inputs);
                pass.run(weights, sample, &inputs, Some(gradient));
            }
            let derivatives = factors.unfold(weights, gradient);
            adam.step(&mut factors.values, &derivatives);
            factors.fold(weights);
        }
        on_epoch();
    }
    let after = losses(weights, &held_out);
    let losses = ["evaluation", "move order", "spread"]
        .into_iter()
        .zip(before.into_iter().zip(after));
    FittedWeights::new("weights.bin", &quantise(weights), losses.collect())
}

/// Those to train on, and those that are held out.
fn samples<'a>(
    games: &'a [SelfPlayGame],
    encoders: &'a [(Rules, Encoder)],
) -> [Vec<Sample<'a>>; 2] {
    let mut samples = [Vec::new(), Vec::new()];
    for (rules, encoder) in encoders {
        for (index, game) in games.iter().filter(|it| it.rules == *rules).enumerate() {
            let samples = &mut samples[usize::from(index % HELD_OUT == 0)];
            game.for_each_label(encoder, |position, label| {
                samples.push(Sample::new(game, encoder, &position, label));
            });
        }
    }
    samples
}

/// The mean losses of the value, the policy and the spread.
fn losses(weights: &[f32], samples: &[Sample]) -> [f32; 3] {
    let (mut pass, mut inputs, mut sums) = (Pass::default(), Inputs::default(), [0.0; 3]);
    for sample in samples {
        sample.encode(&mut inputs);
        let losses = pass.run(weights, sample, &inputs, None);
        sums = [0, 1, 2].map(|at| sums[at] + f64::from(losses[at]));
    }
    let with_move = samples.iter().filter(|it| !it.policy.is_empty()).count();
    let counts = [samples.len(), with_move, samples.len()];
    [0, 1, 2].map(|at| (sums[at] / counts[at] as f64) as f32)
}

fn included() -> Vec<f32> {
    let weights = decode(INCLUDED).into_iter();
    weights
        .map(|it| f32::from(it) / WEIGHT_ONE as f32)
        .collect()
}

fn quantise(weights: &[f32]) -> Vec<i16> {
    let round = |weight: &f32| libm::roundf(weight * WEIGHT_ONE as f32) as i16;
    weights.iter().map(round).collect()
}

/// Room for all weights that begins on a cache line.
fn aligned(room: &mut [f32]) -> &mut [f32] {
    let start = room.as_ptr().align_offset(64).min(room.len() - WEIGHTS);
    &mut room[start..][..WEIGHTS]
}

/// Gradient descent by the Adam rule, with decoupled weight decay.
struct Adam {
    moments: Vec<Moments>,
    rate: f32,
    step: f32,
    steps: f32,
}

impl Adam {
    fn new(len: usize, rate: f32, steps: usize) -> Self {
        Self {
            moments: vec![Moments::NEW; len],
            rate,
            step: 0.0,
            steps: steps as f32,
        }
    }

    fn step(&mut self, values: &mut [f32], derivatives: &[f32]) {
        let left = 1.0 - self.step / self.steps;
        self.step += 1.0;
        let rate = self.rate * left * (self.step / WARM_UP.min(self.steps)).min(1.0);
        let forget = self.step.recip().max(Moments::FORGET);
        for ((value, &derivative), moments) in
            values.iter_mut().zip(derivatives).zip(&mut self.moments)
        {
            *value += rate * (moments.step(derivative, forget, 1e-2) - WEIGHT_DECAY * *value);
        }
    }
}
