//! Tunes the weights by self-play. `docs/engine.md` gives the command.
//!
//! One round plays games with the present weights, adds them to those of earlier rounds, fits the
//! weights to all of them and rewrites the files in `weights/`.

mod fit;
mod games;
mod lessons;

use std::io::Write;
use std::{env, format, fs, path::Path, println, string::String, vec::Vec};

use super::point::Side;
use super::weights::{self, SECTIONS, View, Weights};
use crate::Rules;
use games::Turn;

#[test]
#[ignore = "plays for minutes and rewrites the weights"]
fn slow_tune_freestyle() {
    tune(
        Rules::freestyle(),
        "freestyle",
        &[("freestyle", &Side::BOTH)],
    );
}

#[test]
#[ignore = "plays for minutes and rewrites the weights"]
fn slow_tune_renju() {
    let files = [
        ("renju_black", &[Side::Black][..]),
        ("renju_white", &[Side::White]),
    ];
    tune(Rules::renju(), "renju", &files);
}

/// One round. Each of the `files` holds the weights for the given sides to move.
fn tune(rules: Rules, name: &str, files: &[(&str, &[Side])]) {
    let rules = rules.with_size(15, 15).unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let games = play_more(rules, &root.join(format!("target/{name}-self-play.txt")));
    for &(file, movers) in files {
        let (values, priorities) = lessons::draw(rules, &games, movers);
        let mut weights = *weights::for_mover(rules.variant(), movers[0]);
        for (subject, lessons) in [("values", values), ("priorities", priorities)] {
            let (before, after) = fit::fit(&mut weights, &lessons);
            println!(
                "{file}: {} {subject}, held-out loss {before:.4} -> {after:.4}",
                lessons.len()
            );
        }
        let path = root.join(format!("src/ai/engine/weights/{file}.in"));
        fs::write(path, source(&weights)).unwrap();
    }
}

/// Appends new games to the `archive`, and returns all that it then holds.
fn play_more(rules: Rules, archive: &Path) -> Vec<Vec<Turn>> {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let (count, nodes) = (
        setting("REIHE_GAMES", 4_000),
        setting("REIHE_NODES", 10_000),
    );
    let mut file = fs::File::options()
        .create(true)
        .append(true)
        .open(archive)
        .unwrap();
    let earlier = fs::read_to_string(archive).unwrap().lines().count() as u64;
    for seed in earlier..earlier + count {
        writeln!(file, "{}", games::write(&games::play(rules, seed, nodes))).unwrap();
    }
    fs::read_to_string(archive)
        .unwrap()
        .lines()
        .map(games::read)
        .collect()
}

/// The weights as a Rust array, with a heading over each block.
fn source(weights: &Weights) -> String {
    let mut text =
        String::from("// Written by the tuner in ../tuning; ../weights.rs gives the layout.\n[\n");
    let mut rest = &weights[..];
    for (title, len) in SECTIONS {
        for view in View::all() {
            let side = if view.own { "mover" } else { "opponent" };
            let pressed = if view.pressed {
                ", with the mover pressed"
            } else {
                ""
            };
            text += &format!("    // {title}: the {side}'s{pressed}\n");
            for row in rest.split_off(..len).unwrap().chunks(15) {
                let row: String = row.iter().map(|weight| format!("{weight:5},")).collect();
                text += &format!("    {row}\n");
            }
        }
    }
    text + "]\n"
}
