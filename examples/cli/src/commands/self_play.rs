//! `reihe self-play`
//!
//! Each line is one position as the player to move sees it. `docs/command.md` lists the fields.

use std::{
    io::{BufWriter, Write},
    num::NonZeroUsize,
    ops::ControlFlow,
    process::ExitCode,
};

use anyhow::{Context, Result};
use reihe::{
    Cell, Game, Gomoku, Learnable, Rules, Sample,
    ai::{Limits, Mcts, Random, Search},
};
use serde::Serialize;

use crate::{output::Progress, parallel, target::Stdout};

/// Write training samples from self-play, as JSON Lines
#[derive(clap::Args)]
pub struct Args {
    /// The rules, such as tic-tac-toe, renju or freestyle:9x9
    #[arg(long, default_value = "connect-four")]
    rules: Rules,
    /// The number of games
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The same seed gives the same output, with any number of threads [default: random]
    #[arg(long, default_value_t = reihe::random_seed(), hide_default_value = true)]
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

/// A finished game. Its samples are made as they are written, since together they are far larger.
struct Played {
    number: u64,
    game: Gomoku,
    /// For each move that was searched, the moves that have a share of the policy.
    policies: Vec<Vec<(Cell, f32)>>,
}

#[derive(Serialize)]
struct Line {
    action: usize,
    game: u64,
    mask: Vec<u8>,
    planes: Vec<u8>,
    player: u8,
    ply: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<Vec<f32>>,
    shape: [usize; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<usize>,
    value: i8,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<i8>>,
}

fn write_games(options: &Args, progress: &Progress) -> Result<()> {
    let mut out = BufWriter::new(Stdout);
    let write = |played: Result<Played>| {
        write_samples(&mut out, options, played?)?;
        progress.advance();
        Ok(ControlFlow::Continue(()))
    };
    let play = |number| play(options, number);
    parallel::in_order(0..options.games, options.threads, play, write)?;
    Ok(out.flush()?)
}

fn play(options: &Args, number: u64) -> Result<Played> {
    let seed = options.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ number;
    let (mut random, mut search) = (Random::new(seed), Mcts::new(!seed));
    let limits = Limits::none().nodes(options.simulations);

    let (mut game, mut policies) = (Gomoku::with_rules(options.rules), Vec::new());
    while let Some(mut mv) = random.choose(&game) {
        if game.history().len() >= options.opening && options.simulations > 0 {
            mv = search
                .search(&game, &limits)
                .context("the game is over")?
                .best;
            if options.policy {
                let mut shares = search.policy(&game);
                shares.retain(|&(_, share)| share > 0.0);
                shares.shrink_to_fit();
                policies.push(shares);
            }
        }
        game.play(mv)?;
    }
    Ok(Played {
        number,
        game,
        policies,
    })
}

fn write_samples(out: &mut impl Write, options: &Args, played: Played) -> Result<()> {
    let (rules, mut policies) = (options.rules, played.policies.into_iter());
    let outcome = played.game.outcome().context("the game is not over")?;
    let images = if options.symmetries { usize::MAX } else { 1 };
    let mut position = Gomoku::with_rules(rules);
    for (ply, mv) in played.game.history().enumerate() {
        if ply >= options.opening {
            let mut policy = vec![0.0; rules.action_count()];
            let share = 1.0 / position.legal_move_count() as f32;
            let uniform = || position.legal_moves().map(|mv| (mv, share)).collect();
            for (mv, share) in policies.next().unwrap_or_else(uniform) {
                policy[position.action_of(mv)] = share;
            }
            let mut sample = Sample::new(position.clone(), mv, policy, outcome);
            sample.game = played.number;
            for (index, &symmetry) in rules.symmetries().iter().take(images).enumerate() {
                let line = line(sample.image(symmetry)?, index, options)?;
                writeln!(out, "{}", serde_json::to_string(&line)?)?;
            }
        }
        position.play(mv)?;
    }
    Ok(())
}

fn line(sample: Sample, symmetry: usize, options: &Args) -> Result<Line> {
    let (position, rules) = (&sample.position, options.rules);
    let (mut planes, mut mask) = (vec![0; rules.planes_len()], vec![0; rules.action_count()]);
    position.encode(&mut planes);
    position.write_legal_mask(&mut mask)?;
    let values = Vec::from_iter(sample.values().map(|value| value as i8));
    Ok(Line {
        action: position.action_of(sample.played),
        game: sample.game,
        mask,
        planes,
        player: sample.player.number(),
        ply: sample.ply,
        policy: options.policy.then_some(sample.policy),
        shape: rules.planes_shape(),
        symmetry: options.symmetries.then_some(symmetry),
        value: values[0],
        values: options.policy.then_some(values),
    })
}
