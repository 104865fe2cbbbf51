//! The command `book`.

mod encode;
mod full;
mod repertoire;

use std::{collections::HashMap, path::PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use reihe::ai::{Limits, Solver};
use reihe::{Game, Gomoku, Notation, Rules};

use crate::journal::{Journal, check_folder, write_data};

/// Stands for the moves of the empty board.
const NONE: &str = "-";

/// Compute an opening book of Connect Four
///
/// Each position that is solved goes to the journal, so a run that was cut short goes on where it
/// stopped. At the end it writes the file that the crate includes.
#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum)]
    book: Book,
    /// The book has the positions with up to so many stones, and some slow later ones
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = 0..=20)]
    stones: i64,
    /// Only what follows these columns, from 1 on the left
    #[arg(long, value_name = "MOVES", default_value = "-")]
    from: String,
    /// The solver's table; a larger one saves much time
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,
    /// Where solved positions are kept [default: target/BOOK-journal.txt]
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// The folder for the book
    #[arg(long, value_name = "DIR", default_value = "src/ai/solver/book")]
    out: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Book {
    /// A best move wherever the level Hard may have to find one
    Repertoire,
    /// The value of every position that a search would be slow to find
    Full,
}

impl Args {
    pub fn run(self) -> Result<()> {
        check_folder(&self.out)?;
        let (name, file, build): (_, _, Build) = match self.book {
            Book::Repertoire => ("repertoire", "repertoire.txt", repertoire::build),
            Book::Full => ("full", "full.bin", full::build),
        };
        let start = after(&self.from)?;
        let path = (self.journal).unwrap_or_else(|| format!("target/{name}-journal.txt").into());
        let (journal, solved) = Journal::open(&path, Solved::parse)?;
        let bytes = (self.memory as usize).saturating_mul(1 << 20);
        let mut builder = Builder {
            stones: self.stones as usize,
            solver: Solver::new().book(false).memory(bytes),
            journal,
            solved: solved.into_iter().collect(),
            progress: ProgressBar::no_length(),
        };
        let book = build(&mut builder, start)?;
        builder.progress.finish_and_clear();
        write_data(&self.out.join(file), &book)
    }
}

type Build = fn(&mut Builder, Gomoku) -> Result<Vec<u8>>;

struct Builder {
    stones: usize,
    solver: Solver,
    journal: Journal,
    /// By the canonical key of the position.
    solved: HashMap<u64, Solved>,
    progress: ProgressBar,
}

/// A line of the journal: `MOVES VALUE NODES BEST`.
#[derive(Clone)]
struct Solved {
    moves: String,
    value: i32,
    /// What the search cost, with all that the table held by then.
    nodes: u64,
    /// A best column after `moves`, from 1.
    best: usize,
}

impl Solved {
    fn parse(line: &str) -> Option<(u64, Self)> {
        let [moves, value, nodes, best] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let solved = Self {
            moves: moves.into(),
            value: value.parse().ok().filter(|it| (-21..=21).contains(it))?,
            nodes: nodes.parse().ok()?,
            best: best.parse().ok()?,
        };
        Some((after(moves).ok()?.canonical_key(), solved))
    }
}

impl Builder {
    /// What the journal says of a running game or its mirror image, once it has been solved.
    fn solve(&mut self, game: &Gomoku) -> Result<Solved> {
        self.progress.inc(1);
        if let Some(solved) = self.solved.get(&game.canonical_key()) {
            return Ok(solved.clone());
        }
        let report = self.solver.solve(game, &Limits::none())?;
        let mut moves: String = game.history().map(|it| (it.col + 1).to_string()).collect();
        if moves.is_empty() {
            moves = NONE.into();
        }
        let (value, nodes, best) = (
            Solver::value(game, report.score).context("the search has no proof")?,
            report.nodes,
            report.best.col + 1,
        );
        (self.journal).append(&format!("{moves} {value} {nodes} {best}"))?;
        let solved = Solved {
            moves,
            value,
            nodes,
            best,
        };
        self.solved.insert(game.canonical_key(), solved.clone());
        Ok(solved)
    }
}

fn after(moves: &str) -> Result<Gomoku> {
    let mut game = Gomoku::with_rules(Rules::connect_four());
    game.play_moves(moves.trim_start_matches(NONE))?;
    Ok(game)
}

/// The games after each move, from the middle outwards, which shares the most between searches.
fn children(game: &Gomoku) -> impl Iterator<Item = Gomoku> {
    [3, 2, 4, 1, 5, 0, 6].into_iter().filter_map(|col| {
        let mut child = game.clone();
        child.drop_in(col).is_ok().then_some(child)
    })
}

/// Whether a solver that knows nothing yet proves the position within the limits.
fn is_quick(game: &Gomoku, limits: &Limits) -> bool {
    let report = Solver::new().book(false).solve(game, limits);
    report.is_ok_and(|report| report.score.is_proven()) || game.outcome().is_some()
}
