//! `reihe self-play`
//!
//! Each line is one position as the player to move sees it. `docs/learning.md` lists the fields.

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    ops::ControlFlow,
    process::ExitCode,
};

use anyhow::{Context, Result};
use reihe::{
    Game, Gomoku, Rules, Sample,
    ai::{Limits, Mcts, Random, Search},
};
use serde_json::{Value, json};

use crate::{output::Progress, parallel};

/// Write training samples from seeded self-play, as JSON Lines
#[derive(clap::Args)]
pub struct Args {
    /// The rules, such as tic-tac-toe, renju or freestyle:9x9
    #[arg(long, default_value = "connect-four")]
    rules: Rules,
    /// The number of games
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The same seed gives the same output, with any number of threads
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Simulations of the tree search for each move; with 0 all moves are random
    #[arg(long, default_value_t = 400)]
    simulations: u64,
    /// Random moves at the start of each game, for variety; they give no samples
    #[arg(long, default_value_t = 0)]
    opening: usize,
    /// Add the policy target, and the outcome for every player
    #[arg(long)]
    policy: bool,
    /// Write each sample in all the board's symmetries
    #[arg(long)]
    symmetries: bool,
    /// The number of threads [default: one per core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let progress = Progress::unless_watched(Some(self.games), "games")?;
        write_games(&self, &progress)?;
        Ok(progress.finish())
    }
}

fn write_games(options: &Args, progress: &Progress) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let write = |lines: Result<String>| {
        out.write_all(lines?.as_bytes())?;
        progress.advance();
        Ok(ControlFlow::Continue(()))
    };
    let play = |number| play(options, number);
    parallel::in_order(0..options.games, options.threads, play, write)?;
    Ok(out.flush()?)
}

/// Plays one game, and gives its lines.
fn play(options: &Args, number: u64) -> Result<String> {
    let rules = options.rules;
    let seed = options.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ number;
    let (mut random, mut search) = (Random::new(seed), Mcts::new(!seed));
    let limits = Limits::none().nodes(options.simulations);

    let (mut game, mut choices) = (Gomoku::with_rules(rules), Vec::new());
    while let Some(mut mv) = random.choose(&game) {
        if game.history().len() >= options.opening {
            let shares = if options.simulations > 0 {
                let report = search.search(&game, &limits);
                mv = report.context("the game is over")?.best;
                search.policy(&game)
            } else {
                let share = 1.0 / game.legal_move_count() as f32;
                game.legal_moves().map(|mv| (mv, share)).collect()
            };
            let mut policy = vec![0.0; rules.action_count()];
            for (mv, share) in shares {
                policy[rules.action_of(mv).context("a move is off the board")?] = share;
            }
            choices.push((game.clone(), mv, policy));
        }
        game.play(mv)?;
    }

    let outcome = game.outcome().context("the game is not over")?;
    let images = if options.symmetries { usize::MAX } else { 1 };
    let mut lines = String::new();
    for (position, played, policy) in choices {
        let sample = Sample::new(position, played, policy, outcome);
        for (index, &symmetry) in rules.symmetries().iter().take(images).enumerate() {
            let mut line = describe(&sample.image(symmetry)?, options.policy)?;
            line["game"] = number.into();
            if options.symmetries {
                line["symmetry"] = index.into();
            }
            lines += &format!("{line}\n");
        }
    }
    Ok(lines)
}

fn describe(sample: &Sample, with_policy: bool) -> Result<Value> {
    let (position, rules) = (&sample.position, sample.position.rules());
    let mut planes = vec![0_u8; rules.planes_len()];
    let mut mask = vec![0_u8; rules.action_count()];
    position.write_planes(position.to_move(), &mut planes)?;
    position.write_legal_mask(&mut mask)?;
    let values = Vec::from_iter(sample.values().map(|value| value as i8));
    let mut line = json!({
        "ply": position.history().len(),
        "player": position.to_move().number(),
        "shape": rules.planes_shape(),
        "planes": planes,
        "mask": mask,
        "action": rules.action_of(sample.played),
        "value": values[0],
    });
    if with_policy {
        // More digits would only be those of the wider type.
        let rounded = |&share| (f64::from(share) * 1e7).round() / 1e7;
        line["policy"] = sample.policy.iter().map(rounded).collect();
        line["values"] = values.into();
    }
    Ok(line)
}
