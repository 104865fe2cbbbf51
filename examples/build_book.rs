//! Computes the solver's opening book, which takes tens of minutes.
//!
//!     cargo run --release --example build_book -- src/ai/solver/book.txt
//!
//! Lines that the file already has are trusted, so a run that was cut short goes on where it
//! stopped. Empty the file to compute it all anew.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::Write,
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use clap::Parser;
use indicatif::ProgressBar;
use reihe::ai::{Limits, Score, solver::Solver};
use reihe::{Game, Gomoku, Player, Rules};

/// The book has every position that the hard level meets with up to so many stones.
const STONES: usize = 9;
/// It also has the first player's later positions that take more nodes than this, which leaves the
/// hard level a wide margin for proving its win.
const EASY_NODES: u64 = 2_000_000;

/// Computes the opening book of the 6×7 board.
#[derive(Parser)]
struct Args {
    /// The book to complete
    file: PathBuf,
    /// The number of threads
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

struct Builder {
    solver: Solver,
    /// The lines so far, each under the canonical key of the position before its last move.
    known: HashMap<u64, String>,
    file: File,
    visited: HashSet<u64>,
    book: Vec<String>,
    progress: ProgressBar,
}

fn main() -> Result<()> {
    let Args {
        file: path,
        threads,
    } = Args::parse();
    let file = File::options().create(true).append(true).open(&path);
    let mut builder = Builder {
        file: file.with_context(|| format!("cannot write {}", path.display()))?,
        solver: Solver::new().book(false).memory(2 << 30).threads(threads),
        known: HashMap::new(),
        visited: HashSet::new(),
        book: Vec::new(),
        progress: ProgressBar::no_length(),
    };
    for line in fs::read_to_string(&path)?.lines() {
        let mut game = replay(line).with_context(|| format!("{line:?} is no line of a book"))?;
        game.undo();
        builder.known.insert(game.canonical_key(), line.into());
    }
    let start = Gomoku::with_rules(Rules::connect_four());
    builder.visit(&start)?;
    builder.visit_replies(start)?;

    builder
        .book
        .sort_by_key(|line| (line.find(' '), line.clone()));
    Ok(fs::write(path, builder.book.join("\n") + "\n")?)
}

impl Builder {
    /// Enters a position in which the hard level is to move, and all that follow from its move.
    fn visit(&mut self, game: &Gomoku) -> Result<()> {
        let key = game.canonical_key();
        if game.outcome().is_some() || !self.visited.insert(key) {
            return Ok(());
        }
        let line = match self.known.remove(&key) {
            Some(line) => line,
            None if needs_line(game)? => self.compute_line(game)?,
            None => return Ok(()),
        };
        let next = replay(&line)?;
        self.book.push(line);
        self.progress.inc(1);
        self.visit_replies(next)
    }

    fn visit_replies(&mut self, mut game: Gomoku) -> Result<()> {
        for reply in game.legal_moves().collect::<Vec<_>>() {
            game.play(reply)?;
            self.visit(&game)?;
            game.undo();
        }
        Ok(())
    }

    fn compute_line(&mut self, game: &Gomoku) -> Result<String> {
        let report = self.solver.solve(game, &Limits::none())?;
        let cells = game.history().chain([report.best]);
        let moves: String = cells.map(|cell| (cell.col + 1).to_string()).collect();
        let free = (game.cells().len() - game.history().len()) as i64;
        // The value is for the opponent, who is to move after the line.
        let value = match report.score {
            Score::Win { plies } => -(free + 2 - i64::from(plies)) / 2,
            Score::Loss { plies } => (free + 2 - i64::from(plies)) / 2,
            _ => 0,
        };
        let line = format!("{moves} {value}");
        self.file.write_all(format!("{line}\n").as_bytes())?;
        Ok(line)
    }
}

fn needs_line(game: &Gomoku) -> Result<bool> {
    let limits = match game.to_move() {
        _ if game.history().len() <= STONES => Limits::none().depth(3),
        Player::FIRST => Limits::none().nodes(EASY_NODES),
        _ => return Ok(false),
    };
    let report = Solver::new().book(false).solve(game, &limits)?;
    Ok(!report.score.is_proven())
}

fn replay(line: &str) -> Result<Gomoku> {
    let mut game = Gomoku::with_rules(Rules::connect_four());
    let (moves, _) = line.split_once(' ').context("the value is missing")?;
    for digit in moves.chars() {
        match digit.to_digit(10) {
            Some(number @ 1..) => game.drop_in(number as usize - 1)?,
            _ => bail!("{digit:?} is no column"),
        };
    }
    Ok(game)
}
