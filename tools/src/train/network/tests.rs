//! The model that is trained against the integers that play, and against its own slopes.

use reihe::ai::internals::engine::layout::{MAX_SPREAD, MIN_SPREAD};
use reihe::ai::internals::engine::{LOGIT, Quiet};

use super::*;
use crate::train::self_play::Settings;

/// Calls `check` with the included weights on the positions of a game under each of the rules.
fn on_samples(mut check: impl FnMut(&[f32], &Sample, &Inputs, Quiet)) {
    let (weights, mut all) = (included(), rules());
    all.dedup();
    for rules in all {
        let settings = Settings {
            rules,
            nodes: 300,
            uses_network: false,
        };
        let (game, encoder) = (settings.play(1), Encoder::new(rules, true));
        let (mut inputs, mut count) = (Inputs::default(), 0);
        game.for_each_label(&encoder, |position, label| {
            let sample = Sample::new(&game, &encoder, &position, label);
            sample.encode(&mut inputs);
            check(&weights, &sample, &inputs, position);
            count += 1;
        });
        assert!(count >= 5);
    }
}

#[test]
fn the_integers_follow_the_model() {
    let mut pass = Pass::default();
    on_samples(|weights, sample, inputs, position| {
        pass.run(weights, sample, inputs, None);
        let (evaluation, priority) = position.network_outputs();
        let [value, spread] =
            [evaluation.value, evaluation.spread.into()].map(|it| it as f32 / 256.0);
        // Rounding errors grow with the activations.
        let margin = 0.05 + 0.01 * value.abs();
        assert!(
            (value - pass.value).abs() < margin,
            "{value} {}",
            pass.value
        );
        let [min, max] = [MIN_SPREAD, MAX_SPREAD].map(|it| it as f32 / 256.0);
        let expected = pass.spread.clamp(min, max);
        assert!((spread - expected).abs() < 0.05, "{spread} {expected}");
        for (point, logit) in inputs.points.iter().zip(&pass.logits) {
            let error = priority(point.cell) as f32 / LOGIT as f32 - logit;
            assert!(error.abs() < 0.1, "{:?} {error}", point.cell);
        }
    });
}

#[test]
fn a_small_step_against_the_gradient_lowers_the_loss_as_it_predicts() {
    let (mut pass, mut predicted, mut seen) = (Pass::default(), 0.0, 0.0);
    on_samples(|weights, sample, inputs, _| {
        let mut gradient = vec![0.0; WEIGHTS];
        pass.run(weights, sample, inputs, Some(&mut gradient));
        let slope = gradient.iter().map(|it| it * it).sum::<f32>().sqrt();
        let [above, below] = [0.01, -0.01].map(|step| {
            let moved = weights
                .iter()
                .zip(&gradient)
                .map(|(it, d)| it + step * d / slope);
            let [value, policy, spread] = pass.run(&Vec::from_iter(moved), sample, inputs, None);
            value + model::POLICY_SHARE * policy + model::SPREAD_SHARE * spread
        });
        (predicted, seen) = (predicted + 0.02 * slope, seen + above - below);
    });
    assert!((seen / predicted - 1.0).abs() < 0.1, "{seen} {predicted}");
}
