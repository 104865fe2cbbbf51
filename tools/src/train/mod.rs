//! The command `train`.

mod adam;
mod chess;
mod classical;
mod detours;
mod labels;
mod network;
mod regression;
mod self_play;
mod spsa;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use reihe::Rules;

use crate::journal::{Journal, check_folder, write_data};
use chess::ChessGame;
use regression::FittedWeights;
use self_play::{SelfPlayGame, Settings};
use spsa::Tuning;

/// So many games are played side by side, and then added to the journal.
const BATCH: u64 = 64;
/// Fewer games leave nothing to fit once some are held out.
const MIN_GAMES: u64 = 50;

/// Improve an engine's weights by self-play
///
/// It plays until the journal holds so many games, fits the present weights to all of them, and
/// writes the files that the crate includes. For a further round, build again and ask for more games.
#[derive(clap::Args)]
pub struct Args {
    /// Whose weights: the five-in-a-row network's, or a classical evaluation's; standard and Caro
    /// use freestyle's. For `search` it prints better settings of the search for the network
    #[arg(value_parser = ["network", "search", "freestyle", "renju", "chess"])]
    weights: String,
    /// The games to have in all, those in the journal included
    #[arg(long, value_name = "N", default_value_t = 4_000)]
    games: u64,
    /// The nodes for each move
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    nodes: u64,
    /// How often the network goes through the games [default: 2]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,
    /// Train a first network from nothing, on games of the classical evaluation
    #[arg(long)]
    first: bool,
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
            self.weights == "network" || !(self.first || self.epochs.is_some()),
            "--epochs and --first are only for the network"
        );
        let (folder, fit): (_, fn(&Self) -> _) = match self.weights.as_str() {
            "network" => ("src/ai/engine/network", Self::network),
            "search" => return self.search(),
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
        let turns = network::rules();
        let parse = |line: &str| {
            let (name, game) = line.split_once(' ')?;
            SelfPlayGame::parse(name.parse().ok().filter(|it| turns.contains(it))?, game)
        };
        // Each round has openings of its own, even in a new journal.
        let round = BuildHasherDefault::<DefaultHasher>::default().hash_one(network::INCLUDED);
        let play = |_: &[_], number: u64| {
            let settings = Settings {
                rules: turns[number as usize % turns.len()],
                nodes: self.nodes,
                uses_network: !self.first,
            };
            settings.play(round ^ number)
        };
        let games = self.journal(self.games, parse, play, |game| {
            format!("{} {game}", game.rules)
        })?;
        let epochs = self.epochs.map_or(2, NonZeroUsize::get);
        let progress = ProgressBar::new(epochs as u64);
        let on_epoch = || progress.inc(1);
        Ok(vec![network::fit(&games, self.first, epochs, on_epoch)])
    }

    /// A line of its journal is the result of a pair of games.
    fn search(&self) -> Result<()> {
        let parse = |line: &str| line.parse().ok().filter(|it| (-2..=2).contains(it));
        let play = |earlier: &[i8], trial| Tuning::after(earlier).try_out(trial, self.nodes);
        let results = self.journal(self.games / 2, parse, play, ToString::to_string)?;
        for (name, setting) in Tuning::after(&results).settings().settings() {
            println!("{name}: {setting},");
        }
        Ok(())
    }

    fn classical(&self) -> Result<Vec<FittedWeights>> {
        let rules: Rules = self.weights.parse()?;
        let settings = Settings {
            rules,
            nodes: self.nodes,
            uses_network: false,
        };
        let parse = |line: &str| SelfPlayGame::parse(rules, line);
        let play = |_: &[_], seed| settings.play(seed);
        let games = self.journal(self.games, parse, play, ToString::to_string)?;
        Ok(classical::fit(rules, &games))
    }

    fn chess(&self) -> Result<Vec<FittedWeights>> {
        let play = |_: &[_], seed| ChessGame::play(seed, self.nodes);
        let games = self.journal(self.games, ChessGame::parse, play, ToString::to_string)?;
        Ok(vec![chess::fit(&games)])
    }

    /// The journal's entries, and those that it lacked to have so many. `play` gets the entries of
    /// the earlier batches.
    fn journal<T: Send + Sync>(
        &self,
        count: u64,
        parse: impl Fn(&str) -> Option<T>,
        play: impl Fn(&[T], u64) -> T + Sync,
        line: impl Fn(&T) -> String,
    ) -> Result<Vec<T>> {
        let usual = || format!("target/{}-self-play.txt", self.weights).into();
        let (mut journal, mut games) =
            Journal::open(&self.journal.clone().unwrap_or_else(usual), parse)?;
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        let seeds = Vec::from_iter(games.len() as u64..count);
        let progress = ProgressBar::new(seeds.len() as u64);
        for seeds in seeds.chunk_by(|a, b| a / BATCH == b / BATCH) {
            let earlier = &games[..(seeds[0] - seeds[0] % BATCH) as usize];
            let played: Vec<_> =
                pool.install(|| seeds.par_iter().map(|&it| play(earlier, it)).collect());
            played
                .iter()
                .try_for_each(|game| journal.append(&line(game)))?;
            progress.inc(played.len() as u64);
            games.extend(played);
        }
        Ok(games)
    }
}
