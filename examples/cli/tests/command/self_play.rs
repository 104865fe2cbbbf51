//! The policy targets and symmetries of `reihe self-play`.

use serde_json::{Value, json};

use crate::reihe;

fn samples(flags: &str) -> Vec<Value> {
    let arguments = format!("self-play --games 2 --seed 0 --policy {flags}");
    reihe(&Vec::from_iter(arguments.split(' ')), "").json()
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn a_policy_is_spread_over_legal_actions_and_has_the_one_played() {
    for flags in ["--simulations 50", "--simulations 0"] {
        let samples = samples(flags);
        assert!(samples.len() >= 14);
        for sample in samples {
            let (policy, mask) = (numbers(&sample["policy"]), numbers(&sample["mask"]));
            let legal: f64 = policy.iter().zip(mask).map(|(share, is)| share * is).sum();
            assert!((legal - 1.0).abs() < 1e-5, "{sample}");
            assert!(policy[sample["action"].as_u64().unwrap() as usize] > 0.0);
            let value = sample["value"].as_i64().unwrap();
            assert_eq!(sample["values"], json!([value, -value]));
        }
    }
}

#[test]
fn each_sample_is_followed_by_its_mirror_image() {
    let both = samples("--simulations 50 --symmetries");
    assert_eq!(both.len(), 2 * samples("--simulations 50").len());
    for [sample, image] in both.as_chunks().0 {
        assert!(sample["symmetry"] == 0 && image["symmetry"] == 1);
        assert_eq!(image["action"], 6 - sample["action"].as_u64().unwrap());
        for field in ["planes", "mask", "policy"] {
            let mut mirrored = numbers(&sample[field]);
            mirrored.chunks_mut(7).for_each(<[f64]>::reverse);
            assert_eq!(numbers(&image[field]), mirrored);
        }
    }
}
