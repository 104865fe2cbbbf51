//! Finding the puzzles of a game, and solving one against the computer.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

use crate::ai::Limits;
use crate::ai::analysis::{Attempt, Proof, Prover, ProverError, Puzzle, WinKind};
use crate::game::{Game, Notation};
use crate::gomoku::{Cell, Gomoku};
use crate::record::Tree;

/// The node limit for each position, which makes a game take a few seconds.
const FINDING_NODES: u64 = 30_000;
/// Enough to judge any move in a puzzle that was found with the nodes above.
const JUDGING_NODES: u64 = 400_000;
/// A win in three moves. So near its end, even a move elsewhere often keeps a win.
const SHORT_WIN_PLIES: u32 = 5;

impl Puzzle {
    /// The puzzles that a few seconds find in a game, each with the number of plies before it: wins
    /// by threats, and where several moves do that, wins by fours. There are none under rules that
    /// the prover does not take.
    pub fn of_game(game: &Tree) -> Vec<(usize, Self)> {
        let (true, Ok(mut prover)) = (game.is_row_game(), Prover::new(game.rules())) else {
            return Vec::new();
        };
        let limits = Limits::none().nodes(FINDING_NODES);
        let find = |kind| Self::find(&mut prover, game, kind, &limits).unwrap_or_default();
        let found = [WinKind::Fours, WinKind::Threats]
            .into_iter()
            .flat_map(find);
        BTreeMap::from_iter(found).into_iter().collect()
    }

    /// Such as `Black to win in 4 moves`.
    pub fn task(&self) -> String {
        let (game, moves) = (self.game(), self.solution().plies().div_ceil(2));
        let means = match self.kind() {
            WinKind::Fours => ", by fours alone",
            _ => "",
        };
        let side = game.side_name(game.to_move());
        format!("{side} to win in {moves} moves{means}")
    }
}

/// A puzzle that is being solved against the stubbornest defence (feature `ai`). Any move that
/// keeps the win is right, but a win in up to three moves must not be put off.
///
/// ```
/// use reihe::{Game, ai::analysis::Puzzle, study::{PuzzleRun, Study}};
///
/// let study = Study::read("", "f8 e8 g8 a1 h8 a3 i9 a5 i10 c1", None)?;
/// let (_, puzzle) = &Puzzle::of_game(study.cursor().tree())[0];
/// let mut run = PuzzleRun::new(puzzle.game().clone(), puzzle.kind())?;
/// while let Some(cell) = run.hint() {
///     let attempt = run.play(cell)?;
///     println!("{}", run.describe(attempt));
/// }
/// assert!(run.game().outcome().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PuzzleRun {
    game: Gomoku,
    kind: WinKind,
    prover: Prover,
    /// The plies within which the last attempt had to win, if there was a short win.
    bound: Option<u32>,
}

impl PuzzleRun {
    /// Begins, or goes on, in a position in which the player to move has a win of this kind.
    ///
    /// # Errors
    ///
    /// If the prover does not take the rules.
    pub fn new(game: Gomoku, kind: WinKind) -> Result<Self, ProverError> {
        let prover = Prover::new(game.rules())?;
        Ok(Self {
            game,
            kind,
            prover,
            bound: None,
        })
    }

    /// The position. The puzzle is solved once this game is over.
    pub fn game(&self) -> &Gomoku {
        &self.game
    }

    /// Judges a move, which may take a second. If it wins, it is played with the defence that holds
    /// out longest. Otherwise the position stays.
    ///
    /// # Errors
    ///
    /// If the move is not legal.
    pub fn play(&mut self, cell: Cell) -> Result<Attempt, ProverError> {
        let limits = Limits::none().nodes(JUDGING_NODES);
        let near = limits.clone().depth(SHORT_WIN_PLIES);
        let short = self.prover.prove_shortest(&self.game, self.kind, &near)?;
        self.bound = short.proof().map(Proof::plies);
        let limits = limits.depth(self.bound.unwrap_or(u32::MAX));
        let attempt = self.prover.attempt(&self.game, cell, self.kind, &limits)?;
        if let Attempt::Five | Attempt::Wins { .. } | Attempt::WinsUnanswered { .. } = attempt {
            self.game.play(cell)?;
        }
        if let Attempt::Wins { reply, .. } = attempt {
            self.game.play(reply)?;
        }
        Ok(attempt)
    }

    /// The first move of the shortest win that is found, or `None` once the puzzle is solved.
    pub fn hint(&mut self) -> Option<Cell> {
        let limits = Limits::none().nodes(JUDGING_NODES);
        let report = self.prover.prove_shortest(&self.game, self.kind, &limits);
        Some(report.ok()?.proof()?.first_move())
    }

    /// What to tell the solver of the last attempt.
    pub fn describe(&self, attempt: Attempt) -> String {
        let name = |cell| self.game.move_name(cell);
        match attempt {
            Attempt::Five => "Solved.".into(),
            Attempt::Wins { reply, .. } => format!("Right. The defence is {}.", name(reply)),
            Attempt::WinsUnanswered { .. } => "Right. Black has only fouls.".into(),
            Attempt::Fails { .. } if self.bound == Some(1) => "That misses a five.".into(),
            Attempt::Fails { .. } if let Some(plies) = self.bound => {
                format!("That does not win in {} moves.", plies.div_ceil(2))
            }
            Attempt::Fails { reply: Some(reply) } => format!("That fails to {}.", name(reply)),
            Attempt::Fails { reply: None } => "That threatens too little.".into(),
            Attempt::Unknown => "No win was found after that move.".into(),
        }
    }
}
