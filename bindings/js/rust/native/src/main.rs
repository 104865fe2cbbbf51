//! The native side of the tests and the benchmark.
//!
//! `native GAME SAVE LEVEL SEED NODES` makes a move in a saved game, and prints the save
//! after it with the nodes and the seconds. `native GAME SAVE` lets the computer move in a saved
//! match, and prints the save after that.

use std::{env, time::Instant};

use anyhow::{Context, Result, bail};
use reihe::ai::{Limits, Playable};
use reihe::{Gomoku, chess::Chess, play::Match, tournament::Contest};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

fn main() -> Result<()> {
    let args = Vec::from_iter(env::args().skip(1));
    let args = Vec::from_iter(args.iter().map(String::as_str));
    let answer = match args[..] {
        ["gomoku", ..] => answer::<Gomoku>(&args[1..]),
        ["contest", ..] => answer::<Contest>(&args[1..]),
        ["chess", ..] => answer::<Chess>(&args[1..]),
        _ => bail!("the first argument is gomoku, contest or chess"),
    };
    println!("{}", answer?);
    Ok(())
}

fn answer<G>(args: &[&str]) -> Result<String>
where
    G: Playable<Move: Serialize + DeserializeOwned, Error: Send + Sync>,
    G: Serialize + DeserializeOwned,
{
    match *args {
        [save] => {
            let mut table = serde_json::from_str::<Match<G>>(save)?;
            table.play_computer()?;
            Ok(serde_json::to_string(&table)?)
        }
        [save, level, seed, nodes] => {
            let mut game: G = serde_json::from_str(save)?;
            let start = Instant::now();
            let mut computer = game.computer(level.parse()?, seed.parse()?);
            let report = computer.search(&game, &Limits::none().nodes(nodes.parse()?));
            let seconds = start.elapsed().as_secs_f64();
            let report = report.context("the game is over")?;
            game.play(report.best)?;
            let save = serde_json::to_string(&game)?;
            Ok(json!({ "save": save, "nodes": report.nodes, "seconds": seconds }).to_string())
        }
        _ => bail!("give a saved match, or a saved game with a level, a seed and nodes"),
    }
}
