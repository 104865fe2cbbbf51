//! Multinomial logistic regression, by gradient descent with the Adam rule.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::SliceRandom};

use super::adam::Moments;

const EPOCHS: usize = 8;
const BATCH: usize = 128;
const RATE: f32 = 0.003;
/// One sample in so many is held out, in runs that keep most games whole.
const HELD_OUT: usize = 16;

/// Choices of which one comes true: winning or not, or each move being the best.
pub type Sample = Vec<Choice>;

pub struct Choice {
    /// The places of the weights that count for this choice, and how often each does.
    terms: Box<[(u16, f32)]>,
    probability: f32,
}

impl Choice {
    pub fn new(mut places: Vec<usize>, probability: f32) -> Self {
        places.sort_unstable();
        let runs = places.chunk_by(|a, b| a == b);
        let terms = runs.map(|run| (run[0] as u16, run.len() as f32));
        Self::weighted(terms, probability)
    }

    pub fn weighted(terms: impl IntoIterator<Item = (u16, f32)>, probability: f32) -> Self {
        let terms = terms.into_iter().collect();
        Self { terms, probability }
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f32)> {
        self.terms
            .iter()
            .map(|&(place, count)| (place.into(), count))
    }
}

/// A file of weights after a round of fitting.
#[derive(Debug)]
pub struct FittedWeights {
    /// Its name.
    pub file_name: &'static str,
    /// What it is to hold.
    pub bytes: Vec<u8>,
    /// What was fitted, with its held-out loss before and after.
    pub losses: Vec<(&'static str, (f32, f32))>,
}

impl FittedWeights {
    pub fn new(
        file_name: &'static str,
        weights: &[i16],
        losses: Vec<(&'static str, (f32, f32))>,
    ) -> Self {
        Self {
            file_name,
            bytes: weights.iter().flat_map(|it| it.to_le_bytes()).collect(),
            losses,
        }
    }
}

/// The weights in one of the crate's files.
pub fn decode(bytes: &[u8]) -> Vec<i16> {
    let (pairs, _) = bytes.as_chunks();
    pairs.iter().copied().map(i16::from_le_bytes).collect()
}

/// Improves `weights`, of which `unit` means odds of e to 1, and returns the loss on the held-out
/// samples before and after.
pub fn fit(weights: &mut [i16], unit: f32, samples: &[Sample]) -> (f32, f32) {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (index, run) in samples.chunks(200).enumerate() {
        if index % HELD_OUT == 0 {
            &mut held_out
        } else {
            &mut training
        }
        .extend(run);
    }
    let mut logits = Vec::from_iter(weights.iter().map(|&weight| f32::from(weight) / unit));
    let before = loss(&logits, &held_out);
    let (mut rng, mut moments) = (Rng::seed_from_u64(0), vec![Moments::NEW; weights.len()]);
    for epoch in 0..EPOCHS {
        training.shuffle(&mut rng);
        let rate = RATE * libm::powf(0.6, epoch as f32);
        for batch in training.chunks(BATCH) {
            let gradient = gradient(&logits, batch);
            for ((logit, moments), derivative) in logits.iter_mut().zip(&mut moments).zip(gradient)
            {
                *logit += rate * moments.step(derivative, Moments::FORGET, 1e-4);
            }
        }
    }
    for (weight, logit) in weights.iter_mut().zip(&logits) {
        *weight = libm::roundf(logit * unit) as i16;
    }
    (before, loss(&logits, &held_out))
}

/// The probability that the weights give to each choice.
fn predict(logits: &[f32], sample: &Sample) -> Vec<f32> {
    let sum = |choice: &Choice| {
        choice
            .terms()
            .map(|(place, count)| logits[place] * count)
            .sum::<f32>()
    };
    let mut odds: Vec<_> = sample
        .iter()
        .map(|choice| libm::expf(sum(choice).clamp(-40.0, 40.0)))
        .collect();
    let total: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|odds| *odds /= total);
    odds
}

fn gradient(logits: &[f32], batch: &[&Sample]) -> Vec<f32> {
    let mut gradient = vec![0.0; logits.len()];
    for sample in batch {
        for (choice, predicted) in sample.iter().zip(predict(logits, sample)) {
            for (place, count) in choice.terms() {
                gradient[place] += (predicted - choice.probability) * count;
            }
        }
    }
    gradient
}

/// The mean cross-entropy.
fn loss(logits: &[f32], samples: &[&Sample]) -> f32 {
    let choices = samples
        .iter()
        .flat_map(|sample| sample.iter().zip(predict(logits, sample)));
    let total: f32 = choices
        .map(|(choice, predicted)| -choice.probability * libm::logf(predicted))
        .sum();
    total / samples.len() as f32
}

#[test]
fn fitting_finds_the_odds_that_the_samples_show() {
    let sample = || vec![Choice::new(vec![7; 16], 0.8), Choice::new(Vec::new(), 0.2)];
    let samples: Vec<_> = std::iter::repeat_with(sample).take(4_000).collect();
    let mut weights = [0; 20];
    fit(&mut weights, 1024.0, &samples);
    // 1,024 × ln(0.8 / 0.2) / 16 is 88.7.
    assert!((87..=91).contains(&weights[7]), "{}", weights[7]);
    assert_eq!(weights.iter().filter(|&&weight| weight != 0).count(), 1);
}
