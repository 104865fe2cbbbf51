//! The classical weights of five in a row: one logistic model for who wins, and one for which move
//! the search chooses.

use reihe::ai::internals::engine::{Encoder, LOGIT, Quiet};
use reihe::{Cell, Rules, Variant};

use super::regression::{self, Choice, FittedWeights, Sample};
use super::self_play::SelfPlayGame;

/// A file's name and its present bytes.
macro_rules! weights {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("../../../src/ai/engine/weights/", $name)),
        )
    };
}

/// Fits the weights for these rules to games under them, starting from the present ones.
pub fn fit(rules: Rules, games: &[SelfPlayGame]) -> Vec<FittedWeights> {
    // In Renju each colour has its own file.
    let files: &[(_, &[u8])] = match rules.variant() {
        Variant::Renju => &[weights!("renju_black.bin"), weights!("renju_white.bin")],
        _ => &[weights!("freestyle.bin")],
    };
    let encoder = Encoder::new(rules, false);
    let fit_file = |(colour, &(name, bytes))| {
        let (mut values, mut priorities) = (Vec::new(), Vec::new());
        for game in games {
            game.for_each_label(&encoder, |position, label| {
                if label.variation.mover() % files.len() == colour {
                    values.push(value_sample(&position, label.probability));
                    let best = label.policy.first();
                    priorities.extend(best.and_then(|it| priority_sample(&position, it.0)));
                }
            });
        }
        let mut weights = regression::decode(bytes);
        let losses = [("evaluation", values), ("move order", priorities)]
            .map(|(what, samples)| (what, regression::fit(&mut weights, LOGIT as f32, &samples)));
        FittedWeights::new(name, &weights, losses.into())
    };
    files.iter().enumerate().map(fit_file).collect()
}

fn value_sample(position: &Quiet, probability: f32) -> Sample {
    vec![
        Choice::new(position.value_terms(), probability),
        Choice::new(Vec::new(), 1.0 - probability),
    ]
}

fn priority_sample(position: &Quiet, best: Cell) -> Option<Sample> {
    let choice = |&cell: &Cell| Choice::new(position.priority_terms(cell), f32::from(cell == best));
    let candidates = position.candidates();
    (candidates.contains(&best)).then(|| candidates.iter().map(choice).collect())
}
