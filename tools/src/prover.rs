//! The command `prover`.

use std::{fs::File, path::PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use reihe::ai::analysis::{ForcedWin, Prover, WinKind};
use reihe::ai::{Limits, internals::prover};
use reihe::{Game, Gomoku, files, record::Record};

use crate::journal::{check_folder, write_data};

/// One position in so many is held out.
const HELD_OUT: usize = 5;
/// The positions on which each step compares its two sets of weights.
const BATCH: usize = 8;
/// How far a step tries each weight in both ways, and how far the first follows the result, in
/// hundredths. The rate falls to 0.
const PERTURBATION: f64 = 30.0;
const LEARNING_RATE: f64 = 25.0;
/// Added to the nodes of each search, so that the quick ones weigh little.
const FEW_NODES: f64 = 500.0;

/// Fit the prover's weights for one kind of win to positions that have one
///
/// It lowers the mean logarithm of the nodes that a proof takes, by simultaneous perturbation from
/// the included weights. They are written only if they do no worse on the positions held out.
#[derive(clap::Args)]
pub struct Args {
    /// vcf, vct or any
    kind: WinKind,
    /// Files of games of five in a row, each of which ends in a position that the mover can win
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The steps to take
    #[arg(long, value_name = "N", default_value_t = 4_000)]
    steps: u64,
    /// The most nodes for one search
    #[arg(long, value_name = "N", default_value_t = 30_000)]
    nodes: u64,
    /// The folder for the weights
    #[arg(long, value_name = "DIR", default_value = "src/ai/prover/weights")]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        check_folder(&self.out)?;
        let mut games = self.games()?;
        ensure!(
            games.len() >= HELD_OUT,
            "fitting takes at least {HELD_OUT} positions"
        );
        let held_out = games.split_off(games.len() - games.len() / HELD_OUT);
        let mut prover = Prover::new(games[0].rules())?;
        let fitted = self.fit(&mut prover, &games)?;
        let before = self.loss(&mut prover, prover::included(self.kind), &held_out)?;
        let after = self.loss(&mut prover, fitted, &held_out)?;
        eprintln!("held-out loss {before:.4} -> {after:.4}");
        ensure!(
            after <= before,
            "the weights got worse, and were not written"
        );
        let bytes = fitted.as_flattened().iter().flat_map(|it| it.to_le_bytes());
        write_data(
            &self.out.join(format!("{}.bin", self.kind)),
            &Vec::from_iter(bytes),
        )
    }

    /// In the order of their keys, which is as good as a random one.
    fn games(&self) -> Result<Vec<Gomoku>> {
        let mut games = Vec::new();
        for path in &self.files {
            let name = path.display().to_string();
            let mut read = || {
                for tree in files::open(&name, File::open(path)?)? {
                    games.push(Record::from(&tree?).replay().game().clone());
                }
                anyhow::Ok(())
            };
            read().with_context(|| name.clone())?;
        }
        games.sort_by_key(Game::key);
        Ok(games)
    }

    fn fit(&self, prover: &mut Prover, games: &[Gomoku]) -> Result<prover::Hundredths> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut weights = prover::included(self.kind).map(|pair| pair.map(f64::from));
        for step in ProgressBar::new(self.steps).wrap_iter(0..self.steps) {
            let signs = weights.map(|pair| pair.map(|_| if random.random() { 1.0 } else { -1.0 }));
            let moved = |by: f64| {
                let mut moved = weights;
                for (weight, sign) in moved
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(signs.as_flattened())
                {
                    *weight += by * sign;
                }
                moved
            };
            let batch = [(); BATCH].map(|()| games[random.random_range(..games.len())].clone());
            let mut loss = |by| self.loss(prover, rounded(moved(by)), &batch);
            let rate = LEARNING_RATE * (1.0 - step as f64 / self.steps as f64);
            weights = moved(rate * (loss(-PERTURBATION)? - loss(PERTURBATION)?));
        }
        Ok(rounded(weights))
    }

    /// The mean binary logarithm of the nodes. A win that is not found counts as twice the limit.
    fn loss(
        &self,
        prover: &mut Prover,
        weights: prover::Hundredths,
        games: &[Gomoku],
    ) -> Result<f64> {
        prover.set_weights(self.kind, weights);
        let mut sum = 0.0;
        for game in games {
            prover.clear();
            let report = prover.prove(game, self.kind, &Limits::none().nodes(self.nodes))?;
            sum += (report.nodes as f64 + FEW_NODES).log2()
                + f64::from(report.win == ForcedWin::Unknown);
        }
        Ok(sum / games.len() as f64)
    }
}

fn rounded<const N: usize>(weights: [[f64; 2]; N]) -> [[i16; 2]; N] {
    weights.map(|pair| pair.map(|it| it.round() as i16))
}
