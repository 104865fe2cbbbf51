//! Random openings that leave both sides their chances, and the command `openings`.

use std::collections::HashSet;
use std::io::{Write, stdout};

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use reihe::ai::{Engine, Limits, Score, Search};
use reihe::{Cell, Game, Gomoku, Rules};

/// Self-play takes an opening whose estimate is within this of level.
pub const BALANCED: i32 = 200;
/// A match takes one that is within this, by a search of so many nodes.
const MATCH_MARGIN: i32 = 80;
const MATCH_NODES: u64 = 15_000;
/// With fewer stones, self-play would have met an opening.
const MATCH_STONES: usize = 5;
/// So many nodes rule most openings out.
const GLANCE: u64 = 200;

/// Print balanced openings for `reihe arena --openings`
#[derive(clap::Args)]
pub struct Args {
    /// Such as renju or freestyle:20x20
    rules: Rules,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 300)]
    count: usize,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Self { rules, count } = self;
        let mut engine = Engine::new(rules, 0)?;
        let side = rules.rows().min(rules.cols());
        anyhow::ensure!(side >= 9, "openings need at least 9 rows and columns");
        let (mut rng, mut keys) = (Rng::seed_from_u64(u64::MAX), HashSet::new());
        while keys.len() < count {
            let game = level_opening(rules, &mut engine, MATCH_NODES / 8, &mut rng);
            if game.history().len() >= MATCH_STONES
                && is_level(&game, &mut engine, MATCH_NODES, MATCH_MARGIN)
                && keys.insert(game.key())
            {
                let offset = |at: usize, side: usize| at as isize - (side / 2) as isize;
                let pair = |Cell { row, col }| {
                    format!(
                        "{},{}",
                        offset(col, rules.cols()),
                        offset(row, rules.rows())
                    )
                };
                writeln!(
                    stdout(),
                    "{}",
                    Vec::from_iter(game.history().map(pair)).join(", ")
                )?;
            }
        }
        Ok(())
    }
}

/// A random opening that a search of so many nodes finds balanced.
pub fn level_opening(rules: Rules, engine: &mut Engine, nodes: u64, rng: &mut Rng) -> Gomoku {
    loop {
        let game = random_opening(rules, rng);
        let efforts = [nodes.min(GLANCE), nodes];
        if efforts
            .iter()
            .all(|&it| is_level(&game, engine, it, BALANCED))
        {
            return game;
        }
    }
}

/// Two to seven stones at random in a square of five by five, anywhere on the board.
fn random_opening(rules: Rules, rng: &mut Rng) -> Gomoku {
    let mut game = Gomoku::with_rules(rules);
    // The mean of two draws favours the middle, where most games are played.
    let mut margin =
        |side: usize| (rng.random_range(0..side - 4) + rng.random_range(0..side - 3)) / 2;
    let (top, left) = (margin(rules.rows()), margin(rules.cols()));
    let stones = 2 + rng.random_range(0..6);
    while game.history().len() < stones {
        // A taken point is simply drawn again.
        let _ = game.play(Cell::new(
            top + rng.random_range(0..5),
            left + rng.random_range(0..5),
        ));
    }
    game
}

/// Whether a search of so many nodes finds the game within a margin of level.
fn is_level(game: &Gomoku, engine: &mut Engine, nodes: u64, margin: i32) -> bool {
    let report = engine.search(game, &Limits::none().nodes(nodes));
    report.is_some_and(|it| matches!(it.score, Score::Estimate(value) if value.abs() < margin))
}
