//! Forced wins and puzzles, in five in a row.

use pyo3::prelude::*;
use reihe::{
    Cell,
    ai::analysis::{ProofReport, Prover, Puzzle},
    study,
};

use crate::{
    errors::{Error, MoveError, RulesError, parse, raise},
    game::{move_of, wrap},
    gomoku::Board,
    limits::{ANALYSIS_NODES, Keywords, Limits, Resumable},
    numbers::{Pair, pair, pairs},
    records::tree_of,
    results::{self, Cells, Object},
};

pub fn find_win(
    py: Python,
    game: &reihe::Gomoku,
    kind: &str,
    (progress, cells): (Option<Object>, Cells),
    limits: Option<&Keywords>,
) -> PyResult<ProofReport> {
    let (kind, limits) = (
        parse::<Error, _>(kind)?,
        Limits::new(limits, ANALYSIS_NODES)?,
    );
    let mut prover = Prover::new(game.rules()).map_err(raise::<RulesError>)?;
    limits.follow(py, progress, cells, |limits| {
        (prover.prove_shortest(game, kind, limits)).map_err(raise::<MoveError>)
    })
}

/// Looks for the shortest forced win of the player to move. The kind is "vcf", "vct" or "any".
///
/// It takes the limits of a `Search`, and without nodes or seconds visits a million nodes.
#[pyfunction]
#[pyo3(signature = (game, kind = "any", *, progress = None, **limits))]
pub fn prove<'py>(
    py: Python<'py>,
    game: Board,
    kind: &str,
    progress: Option<Object>,
    limits: Option<&Keywords>,
) -> PyResult<Object<'py>> {
    let cells = Some(game.0.rules());
    find_win(py, &game.0, kind, (progress, cells), limits)?.to_python(py, cells)
}

/// The positions of a game or a record that have a forced win to find. It takes a few seconds.
#[pyfunction]
pub fn puzzles<'py>(game: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    let (py, tree) = (game.py(), tree_of(game)?);
    let convert = |(ply, it): (usize, Puzzle)| {
        let (game, moves) = (wrap(py, it.game().clone())?, pairs(it.solution().line()));
        results::make(
            py,
            "Puzzle",
            (
                game,
                ply,
                moves,
                it.kind().to_string(),
                it.rating(),
                it.task(),
            ),
        )
    };
    py.detach(|| Puzzle::of_game(&tree))
        .into_iter()
        .map(convert)
        .collect()
}

/// A puzzle that is being solved against the stubbornest defence. Any move that keeps the win is right,
/// but a win in up to three moves must not be put off.
#[pyclass(module = "reihe")]
pub struct PuzzleRun(study::PuzzleRun);

#[pymethods]
impl PuzzleRun {
    #[new]
    fn new(puzzle: Object) -> PyResult<Self> {
        let Board(game) = puzzle.getattr("game")?.extract()?;
        let kind = parse::<Error, _>(puzzle.getattr("kind")?.extract()?)?;
        (study::PuzzleRun::new(game, kind).map(Self)).map_err(raise::<RulesError>)
    }

    /// A copy of the position. The puzzle is solved once that game is over.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        wrap(py, self.0.game().clone())
    }

    /// Judges a move. If it wins, it is played with the defence, and otherwise the position stays.
    fn play<'py>(&mut self, r#move: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, mv) = (r#move.py(), move_of(&self.0.game().clone().into(), r#move)?);
        let cell = Cell::try_from(mv).map_err(raise::<MoveError>)?;
        let attempt = py
            .detach(|| self.0.play(cell))
            .map_err(raise::<MoveError>)?;
        let (result, reply) = (attempt.name(), attempt.reply().map(pair));
        results::make(py, "Attempt", (result, reply, self.0.describe(attempt)))
    }

    /// The first move of the shortest win, or None once the puzzle is solved.
    fn hint(&mut self, py: Python) -> Option<Pair> {
        py.detach(|| self.0.hint()).map(pair)
    }
}
