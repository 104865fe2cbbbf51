//! The native side of the tests and the benchmark.
//!
//! `native SAVE LEVEL SEED NODES` makes a move in a saved game, and prints the save after it with
//! the nodes and the seconds. `native SAVE` lets the computer move in a saved match, and prints the
//! save after that. `native review TEXT NODES` prints the review of a record.

use std::{env, time::Instant};

use anyhow::{Context, Result, bail};
use reihe::ai::{Limits, Playable};
use reihe::{AnyGame, Game, play::Match, study::Study};
use serde_json::json;

fn main() -> Result<()> {
    let args = Vec::from_iter(env::args().skip(1));
    println!(
        "{}",
        answer(&Vec::from_iter(args.iter().map(String::as_str)))?
    );
    Ok(())
}

fn answer(args: &[&str]) -> Result<String> {
    match *args {
        [save] => {
            let mut table = serde_json::from_str::<Match<AnyGame>>(save)?;
            table.play_computer()?;
            Ok(serde_json::to_string(&table)?)
        }
        ["review", text, nodes] => {
            let limits = Limits::none().nodes(nodes.parse()?);
            let mut reviewer = Study::read("", text, None)?.reviewer().with_limits(limits);
            while reviewer.step() {}
            Ok(serde_json::to_string(&reviewer.assessment())?)
        }
        [save, level, seed, nodes] => {
            let mut game: AnyGame = serde_json::from_str(save)?;
            let start = Instant::now();
            let mut computer = game.computer(level.parse()?, seed.parse()?);
            let report = computer.search(&game, &Limits::none().nodes(nodes.parse()?));
            let seconds = start.elapsed().as_secs_f64();
            let report = report.context("the game is over")?;
            game.play(report.best)?;
            let save = serde_json::to_string(&game)?;
            Ok(json!({ "save": save, "nodes": report.nodes, "seconds": seconds }).to_string())
        }
        _ => bail!("give a saved match, a saved game with a level, a seed and nodes, or a review"),
    }
}
