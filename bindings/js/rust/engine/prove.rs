//! Forced wins and puzzles.

use reihe::ai::analysis::{ForcedWin, ProofReport, Prover, ProverError, Puzzle, WinKind};
use reihe::{AnyGame, Gomoku, Notation, record::Tree, study::PuzzleRun};
use reihe_js::{Failure, Fields, Result, to_json};
use serde::Serialize;

use super::{Work, game, review::study, slices::Slices};

/// Each slice begins again at the root, with the table of the earlier ones. So they are long.
const SLICE: u64 = 50_000;

pub struct Proving {
    game: Gomoku,
    prover: Prover,
    kind: WinKind,
    wants_shortest: bool,
    wants_tree: bool,
    slices: Slices,
    report: Option<ProofReport>,
}

pub fn prove(order: &Fields) -> Result<Proving> {
    let game = board(order)?;
    Ok(Proving {
        prover: Prover::new(game.rules()).map_err(|error| refusal(&game, error))?,
        game,
        kind: order.named("kind")?.unwrap_or_default(),
        wants_shortest: order.flag("shortest") == Some(true),
        wants_tree: order.flag("wantsTree") == Some(true),
        slices: Slices::start(order),
        report: None,
    })
}

impl Work for Proving {
    fn step(&mut self) -> Result<bool> {
        let limits = self.slices.rest().nodes(SLICE);
        let report = match self.wants_shortest {
            true => self.prover.prove_shortest(&self.game, self.kind, &limits),
            false => self.prover.prove(&self.game, self.kind, &limits),
        };
        let report = report.map_err(|error| refusal(&self.game, error))?;
        let is_settled = match report.win {
            ForcedWin::Proven(_) => report.is_shortest || !self.wants_shortest,
            ForcedWin::None => true,
            ForcedWin::Unknown => false,
        };
        let is_spent = self.slices.spend(report.nodes);
        // A slice that is cut short may not come as far as an earlier one.
        let plies = |it: &ProofReport| it.proof().map_or(u32::MAX, |proof| proof.plies());
        let earlier = self.report.take().filter(|it| plies(it) < plies(&report));
        self.report.insert(earlier.unwrap_or(report)).nodes = self.slices.spent;
        Ok(is_spent || is_settled)
    }

    fn result(&self) -> Result<String> {
        #[derive(Serialize)]
        struct View<'a> {
            #[serde(flatten)]
            report: Option<&'a ProofReport>,
            #[serde(skip_serializing_if = "Option::is_none")]
            tree: Option<String>,
        }
        let report = self.report.as_ref();
        let proof = report
            .and_then(ProofReport::proof)
            .filter(|_| self.wants_tree);
        let tree = proof.map(|proof| Tree::from(proof).to_sgf()).transpose();
        let tree = tree.map_err(Failure::with("unwritable"))?;
        Ok(to_json(&View { report, tree }))
    }
}

/// The puzzles of one game.
pub fn puzzles(order: &Fields) -> Result<String> {
    #[derive(Serialize)]
    struct View<'a> {
        #[serde(flatten)]
        puzzle: &'a Puzzle,
        after: usize,
        task: String,
        judged_by: String,
    }
    let found = Puzzle::of_game(study(order)?.cursor().tree());
    let views = found.iter().map(|(after, puzzle)| View {
        puzzle,
        after: *after,
        task: puzzle.task(),
        judged_by: puzzle.kind().to_string(),
    });
    Ok(to_json(&Vec::from_iter(views)))
}

/// Judges the order's move in a puzzle, or without one gives a hint.
pub fn solve(order: &Fields) -> Result<String> {
    #[derive(Serialize)]
    struct View {
        result: &'static str,
        reply: Option<String>,
        description: String,
    }
    let game = board(order)?;
    let run = PuzzleRun::new(game.clone(), order.named("kind")?.unwrap_or_default());
    let mut run = run.map_err(|error| refusal(&game, error))?;
    let Some(input) = order.object("move") else {
        return Ok(to_json(&run.hint().map(|cell| game.move_name(cell))));
    };
    let any = AnyGame::from(game.clone());
    let cell = input.move_in(&any)?.try_into();
    let cell = cell.map_err(|error| Failure::of_move(&any, error))?;
    let attempt = run.play(cell).map_err(|error| refusal(&game, error))?;
    Ok(to_json(&View {
        result: attempt.name(),
        reply: attempt.reply().map(|cell| game.move_name(cell)),
        description: run.describe(attempt),
    }))
}

fn board(order: &Fields) -> Result<Gomoku> {
    let board = game(order)?.board().cloned();
    board.ok_or_else(|| Failure::new("unsupported_rules", "the prover does not take chess"))
}

fn refusal(game: &Gomoku, error: ProverError) -> Failure {
    match error {
        ProverError::Move(error) => Failure::of_move(&game.clone().into(), error),
        _ => Failure::new("unsupported_rules", error),
    }
}
