//! Studying stored games: stepping, editing, saving, analysing and reviewing.

#[cfg(feature = "ai")]
mod annotation;
mod board;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "ai")]
mod custom;
mod editing;
#[cfg(feature = "files")]
mod files;
#[cfg(all(feature = "ai", feature = "serde"))]
mod json;
#[cfg(feature = "ai")]
mod review;

use reihe::Notation;
use reihe::study::Study;

fn study(text: &str) -> Study {
    Study::read("", text, None).unwrap()
}

fn play(study: &mut Study, names: &str) {
    for name in names.split(' ') {
        study.play(study.game().parse_move(name).unwrap()).unwrap();
    }
}

/// The whole study in its best format, which must hold all of it.
fn written<G: Notation>(study: &Study<G>) -> String {
    let export = study.write(study.best_format()).unwrap();
    assert!(export.omissions.is_empty(), "{:?}", export.omissions);
    String::from_utf8(export.bytes).unwrap()
}

/// Reviews the present game with so many nodes a move, and keeps the result.
#[cfg(feature = "ai")]
fn review_with(study: &mut Study, nodes: u64) -> reihe::ai::analysis::Assessment {
    let mut reviewer = study
        .reviewer()
        .with_limits(reihe::ai::Limits::none().nodes(nodes));
    while reviewer.step() {}
    assert!(study.keep_assessment(study.place().game, reviewer.assessment()));
    reviewer.assessment()
}
