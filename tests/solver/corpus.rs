//! Pascal Pons's test sets, from the folder that `REIHE_CORPUS` names.

use std::{env, fs, path::Path};

use reihe::ai::Solver;

use crate::support::{case, solve, value_of};

fn check(mut solver: Solver, sets: &[(&str, usize)]) {
    let folder = Path::new(&env::var_os("REIHE_CORPUS").unwrap()).join("connect-four");
    for &(name, count) in sets {
        let text = fs::read_to_string(folder.join(format!("Test_{name}"))).unwrap();
        assert!(text.lines().count() >= count, "{name} is short");
        for line in text.lines().take(count) {
            let (game, value) = case(line);
            let found = value_of(&game, solve(&mut solver, &game));
            assert_eq!(found, value, "{name}: {line}");
        }
    }
}

#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_scores_are_right() {
    let whole = ["L3_R1", "L2_R1", "L2_R2", "L1_R1"].map(|name| (name, 1000));
    check(Solver::new(), &whole);
    check(Solver::new().book(false), &[("L1_R2", 100), ("L1_R3", 3)]);
}

#[cfg(feature = "std")]
#[test]
#[ignore = "needs REIHE_CORPUS"]
fn corpus_scores_are_right_on_two_threads() {
    check(Solver::new().threads(2), &[("L2_R2", 300), ("L1_R2", 50)]);
}

#[test]
#[ignore = "needs REIHE_CORPUS, and searches for minutes"]
fn slow_all_scores_are_right() {
    let sets = ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"];
    check(Solver::new().book(false), &sets.map(|name| (name, 1000)));
}
