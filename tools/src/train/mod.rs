//! The command `train`.

mod adam;
mod chess;
mod classical;
mod network;
mod regression;
mod self_play;

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use reihe::Rules;

use crate::journal::{Journal, check_folder, write_data};
use chess::ChessGame;
use regression::FittedWeights;
use self_play::{SelfPlayGame, Settings};

/// Each thread plays so many games between two additions to the journal.
const GAMES_PER_THREAD: usize = 16;
/// Fewer games leave nothing to fit once some are held out.
const MIN_GAMES: u64 = 50;

/// Tune an engine's weights by self-play
///
/// It plays until the journal holds so many games, fits the weights to all of them, and writes the
/// files that the crate includes. For a further round, build again and ask for more games.
#[derive(clap::Args)]
pub struct Args {
    /// Whose weights: the five-in-a-row network's, or a classical evaluation's; standard and Caro
    /// use freestyle's
    #[arg(value_parser = ["network", "freestyle", "renju", "chess"])]
    weights: String,
    /// The games to have in all, those in the journal included
    #[arg(long, value_name = "N", default_value_t = 4_000)]
    games: u64,
    /// The nodes for each move
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    nodes: u64,
    /// How often the network goes through the games [default: 4]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,
    /// Play the network's games with the classical evaluation, as a first round must
    #[arg(long)]
    classical: bool,
    /// Start the network's games from level positions with many stones
    #[arg(long)]
    late: bool,
    /// The games to play at a time; they are the same with any number [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Where the games are kept [default: target/WEIGHTS-self-play.txt]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// The folder for the weights [default: the one in src/ai from which the crate takes them]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.games >= MIN_GAMES,
            "fitting takes at least {MIN_GAMES} games"
        );
        ensure!(
            self.weights == "network" || !(self.late || self.classical || self.epochs.is_some()),
            "--epochs, --classical and --late are only for the network"
        );
        let (folder, fit): (_, fn(&Self) -> _) = match self.weights.as_str() {
            "network" => ("src/ai/engine/network", Self::network),
            "chess" => ("src/ai/chess", Self::chess),
            _ => ("src/ai/engine/weights", Self::classical),
        };
        let folder = self.out.clone().unwrap_or_else(|| folder.into());
        check_folder(&folder)?;
        for file in fit(&self)? {
            write_data(&folder.join(file.file_name), &file.bytes)?;
            for (what, (before, after)) in file.losses {
                eprintln!("{what}: held-out loss {before:.4} -> {after:.4}");
            }
        }
        Ok(())
    }

    /// The rules take turns in one journal, whose lines begin with their names.
    fn network(&self) -> Result<Vec<FittedWeights>> {
        let parse = |line: &str| {
            let (name, game) = line.split_once(' ')?;
            let rules = name.parse().ok().filter(|it| network::RULES.contains(it))?;
            SelfPlayGame::parse(rules, game)
        };
        let settings = |rules| Settings {
            rules,
            nodes: self.nodes,
            uses_network: !self.classical,
            starts_late: self.late,
        };
        let play = |seed| settings(network::RULES[seed as usize % 2]).play(seed);
        let games = self.games(parse, play, |game| format!("{} {game}", game.rules))?;
        let epochs = self.epochs.map_or(4, NonZeroUsize::get);
        let progress = ProgressBar::new(epochs as u64);
        Ok(vec![network::fit(&games, epochs, || progress.inc(1))])
    }

    fn classical(&self) -> Result<Vec<FittedWeights>> {
        let rules: Rules = self.weights.parse()?;
        let settings = Settings::classical(rules, self.nodes);
        let parse = |line: &str| SelfPlayGame::parse(rules, line);
        let games = self.games(parse, |seed| settings.play(seed), ToString::to_string)?;
        Ok(classical::fit(rules, &games))
    }

    fn chess(&self) -> Result<Vec<FittedWeights>> {
        let play = |seed| ChessGame::play(seed, self.nodes);
        let games = self.games(ChessGame::parse, play, ToString::to_string)?;
        Ok(vec![chess::fit(&games)])
    }

    /// The games of the journal, and those that it lacked.
    fn games<T: Send>(
        &self,
        parse: impl Fn(&str) -> Option<T>,
        play: impl Fn(u64) -> T + Sync,
        line: impl Fn(&T) -> String,
    ) -> Result<Vec<T>> {
        let usual = || format!("target/{}-self-play.txt", self.weights).into();
        let (mut journal, mut games) =
            Journal::open(&self.journal.clone().unwrap_or_else(usual), parse)?;
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        let seeds = Vec::from_iter(games.len() as u64..self.games);
        let progress = ProgressBar::new(seeds.len() as u64);
        for seeds in seeds.chunks(GAMES_PER_THREAD * pool.current_num_threads()) {
            let played: Vec<_> = pool.install(|| seeds.par_iter().map(|&it| play(it)).collect());
            played
                .iter()
                .try_for_each(|game| journal.append(&line(game)))?;
            progress.inc(played.len() as u64);
            games.extend(played);
        }
        Ok(games)
    }
}
