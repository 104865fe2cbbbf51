//! Multinomial logistic regression, by gradient descent with the Adam rule.

use std::{boxed::Box, vec, vec::Vec};

use crate::ai::engine::weights::{COUNT, LOGIT, Weights};
use crate::rng::Rng;

const EPOCHS: usize = 8;
const BATCH: usize = 128;
const RATE: f32 = 0.003;
/// One lesson in so many is held out, in runs that keep most games whole.
const HELD_OUT: usize = 16;

/// Choices of which one comes true: winning or not, or each move being the best.
pub(super) type Lesson = Vec<Choice>;

pub(super) struct Choice {
    /// The places of the weights that count for this choice, and how often each does.
    terms: Box<[(u16, u16)]>,
    chance: f32,
}

impl Choice {
    pub(super) fn new(mut places: Vec<usize>, chance: f32) -> Self {
        places.sort_unstable();
        let runs = places.chunk_by(|a, b| a == b);
        let terms = runs.map(|run| (run[0] as u16, run.len() as u16)).collect();
        Self { terms, chance }
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f32)> {
        self.terms
            .iter()
            .map(|&(place, count)| (place.into(), count.into()))
    }
}

/// Improves `weights`, and returns the loss on the held-out lessons before and after.
pub(super) fn fit(weights: &mut Weights, lessons: &[Lesson]) -> (f32, f32) {
    let (mut taught, mut held_out) = (Vec::new(), Vec::new());
    for (index, run) in lessons.chunks(200).enumerate() {
        if index % HELD_OUT == 0 {
            &mut held_out
        } else {
            &mut taught
        }
        .extend(run);
    }
    let mut logits = weights.map(|weight| f32::from(weight) / LOGIT as f32);
    let before = loss(&logits, &held_out);
    let (mut rng, mut moments) = (Rng::new(0), vec![(0.0, 1.0); COUNT]);
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut taught);
        let rate = RATE * libm::powf(0.6, epoch as f32);
        for batch in taught.chunks(BATCH) {
            let slopes = slopes(&logits, batch);
            for ((logit, (mean, square)), slope) in logits.iter_mut().zip(&mut moments).zip(slopes)
            {
                // The small terms keep the moments of unused weights from becoming subnormal.
                *mean += 0.1 * (slope + 1e-12 - *mean);
                *square += 0.005 * (slope * slope + 1e-4 - *square);
                *logit -= rate * *mean / libm::sqrtf(*square);
            }
        }
    }
    *weights = logits.map(|logit| libm::roundf(logit * LOGIT as f32) as i16);
    (before, loss(&logits, &held_out))
}

/// The chance that the weights give to each choice.
fn predict(logits: &[f32], lesson: &Lesson) -> Vec<f32> {
    let sum = |choice: &Choice| {
        choice
            .terms()
            .map(|(place, count)| logits[place] * count)
            .sum::<f32>()
    };
    let mut odds: Vec<_> = lesson
        .iter()
        .map(|choice| libm::expf(sum(choice).clamp(-40.0, 40.0)))
        .collect();
    let total: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|odds| *odds /= total);
    odds
}

fn slopes(logits: &[f32], batch: &[&Lesson]) -> [f32; COUNT] {
    let mut slopes = [0.0; COUNT];
    for lesson in batch {
        for (choice, predicted) in lesson.iter().zip(predict(logits, lesson)) {
            for (place, count) in choice.terms() {
                slopes[place] += (predicted - choice.chance) * count;
            }
        }
    }
    slopes
}

/// The mean cross-entropy.
fn loss(logits: &[f32], lessons: &[&Lesson]) -> f32 {
    let choices = lessons
        .iter()
        .flat_map(|lesson| lesson.iter().zip(predict(logits, lesson)));
    let total: f32 = choices
        .map(|(choice, predicted)| -choice.chance * libm::logf(predicted))
        .sum();
    total / lessons.len() as f32
}

#[test]
fn fitting_finds_the_odds_that_the_lessons_show() {
    let lesson = || vec![Choice::new(vec![7; 16], 0.8), Choice::new(Vec::new(), 0.2)];
    let lessons: Vec<_> = core::iter::repeat_with(lesson).take(4_000).collect();
    let mut weights = [0; COUNT];
    fit(&mut weights, &lessons);
    // 1,024 × ln(0.8 / 0.2) / 16 is 88.7.
    assert!((87..=91).contains(&weights[7]), "{}", weights[7]);
    assert_eq!(weights.iter().filter(|&&weight| weight != 0).count(), 1);
}
