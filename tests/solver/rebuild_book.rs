//! Computes the opening book. `docs/solver.md` gives the command.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use reihe::ai::{Limits, Solver};
use reihe::{Game, Gomoku, Player};

use crate::support::{after, case, moves_of, value_of};

/// The book has every position that the hard level meets with up to so many stones.
pub const STONES: usize = 9;
/// It also has the first player's later positions that take more nodes than this, which leaves the
/// hard level a wide margin for proving its win.
const EASY_NODES: u64 = 2_000_000;

/// Lines go to a draft as they are found, so a run that was cut short goes on where it stopped.
#[test]
#[ignore = "searches for many minutes and rewrites the book"]
fn slow_rebuild_book() {
    let draft = Path::new(env!("CARGO_TARGET_TMPDIR")).join("book-draft.txt");
    let mut builder = Builder::resume(&draft);
    builder.visit(&after(""));
    builder.visit_replies(after(""));

    let mut lines = builder.book;
    lines.sort_by_key(|line| (line.find(' '), line.clone()));
    let book = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ai/solver/book.txt");
    fs::write(book, lines.join("\n") + "\n").unwrap();
    fs::remove_file(draft).unwrap();
}

struct Builder {
    solver: Solver,
    draft: File,
    /// The lines of earlier runs, each under the canonical key of the position before its last move.
    drafted: HashMap<u64, String>,
    visited: HashSet<u64>,
    book: Vec<String>,
}

impl Builder {
    fn resume(path: &Path) -> Self {
        let draft = File::options().create(true).append(true).open(path);
        let entry = |line: &str| {
            let (mut game, _) = case(line);
            game.undo();
            (game.canonical_key(), line.into())
        };
        let text = fs::read_to_string(path).unwrap();
        Self {
            solver: Solver::new().book(false).memory(1 << 30),
            draft: draft.unwrap(),
            drafted: text.lines().map(entry).collect(),
            visited: HashSet::new(),
            book: Vec::new(),
        }
    }

    /// Enters a position in which the hard level is to move, and all that follow from its move.
    fn visit(&mut self, game: &Gomoku) {
        let key = game.canonical_key();
        if game.outcome().is_some() || !self.visited.insert(key) {
            return;
        }
        let line = match self.drafted.remove(&key) {
            Some(line) => line,
            None if needs_line(game) => self.compute_line(game),
            None => return,
        };
        let (next, _) = case(&line);
        self.book.push(line);
        self.visit_replies(next);
    }

    fn visit_replies(&mut self, mut game: Gomoku) {
        for reply in game.legal_moves().collect::<Vec<_>>() {
            game.play(reply).unwrap();
            self.visit(&game);
            game.undo();
        }
    }

    fn compute_line(&mut self, game: &Gomoku) -> String {
        let report = self.solver.solve(game, &Limits::none()).unwrap();
        let (moves, best) = (moves_of(game), report.best.col + 1);
        let line = format!("{moves}{best} {}", -value_of(game, report.score));
        let whole = format!("{line}\n");
        self.draft.write_all(whole.as_bytes()).unwrap();
        line
    }
}

fn needs_line(game: &Gomoku) -> bool {
    let limits = match game.to_move() {
        _ if game.history().len() <= STONES => Limits::none().depth(3),
        Player::FIRST => Limits::none().nodes(EASY_NODES),
        _ => return false,
    };
    let report = Solver::new().book(false).solve(game, &limits).unwrap();
    !report.score.is_proven()
}
