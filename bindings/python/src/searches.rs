//! Levels, plain MCTS, the solver, analysis and forced wins.

use pyo3::prelude::*;
use reihe::{
    Level,
    ai::{
        self, Playable,
        analysis::{Prover, Query, Review},
    },
};

use crate::{
    errors::{Error, MoveError, RulesError, raise},
    gomoku::Gomoku,
    limits::{interruptibly, limits},
    numbers::count,
    results::{self, Object},
};

const NO_LIMIT: u64 = u64::MAX;
const SIMULATIONS: u64 = 100_000;
const ANALYSIS_NODES: u64 = 1_000_000;
const REVIEW_NODES: u64 = 100_000;

type Inner = ai::Computer<reihe::Gomoku>;
type Make = dyn Fn(&reihe::Gomoku) -> PyResult<Inner> + Send + Sync;

/// What all computer players offer. Each keeps what it learns from call to call.
///
/// The first limit reached ends a call: `nodes`, `depth` or `seconds`. Ctrl-C stops it too.
#[pyclass(module = "reihe", subclass)]
pub struct Search {
    make: Box<Make>,
    /// For the rules of the last call.
    inner: Option<(reihe::Rules, Inner)>,
    default_nodes: u64,
}

impl Search {
    fn new(
        default_nodes: u64,
        make: impl Fn(&reihe::Gomoku) -> PyResult<Inner> + Send + Sync + 'static,
    ) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Self {
            make: Box::new(make),
            inner: None,
            default_nodes,
        })
    }

    fn inner(&mut self, game: &reihe::Gomoku) -> PyResult<&mut Inner> {
        let inner = match self.inner.take_if(|(rules, _)| *rules == game.rules()) {
            Some((_, inner)) => inner,
            None => (self.make)(game)?,
        };
        Ok(&mut self.inner.insert((game.rules(), inner)).1)
    }
}

#[pymethods]
impl Search {
    /// Finds a move for the player to move.
    #[pyo3(signature = (game, *, nodes = None, depth = None, seconds = None))]
    fn search<'py>(
        &mut self,
        py: Python<'py>,
        game: Gomoku,
        nodes: Option<i64>,
        depth: Option<i64>,
        seconds: Option<f64>,
    ) -> PyResult<Object<'py>> {
        let limits = limits(nodes, depth, seconds, self.default_nodes)?;
        let inner = self.inner(&game.0)?;
        match interruptibly(py, &limits, |limits| inner.search(&game.0, limits))? {
            Some(report) => results::report(py, report),
            None => Err(raise::<MoveError>(reihe::MoveError::GameOver)),
        }
    }

    /// The score of every legal move by its cell, the best first.
    #[pyo3(signature = (game, *, nodes = None, depth = None, seconds = None))]
    fn score_moves<'py>(
        &mut self,
        py: Python<'py>,
        game: Gomoku,
        nodes: Option<i64>,
        depth: Option<i64>,
        seconds: Option<f64>,
    ) -> PyResult<Object<'py>> {
        let limits = limits(nodes, depth, seconds, self.default_nodes)?;
        let inner = self.inner(&game.0)?;
        let scores = interruptibly(py, &limits, |limits| inner.score_moves(&game.0, limits))?;
        results::scores(py, scores)
    }

    /// Finds so many of the best lines, if wanted `only` among some first moves.
    #[pyo3(signature = (game, lines = 1, *, only = None, nodes = None, depth = None, seconds = None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn analyse<'py>(
        &mut self,
        py: Python<'py>,
        game: Gomoku,
        lines: i64,
        only: Option<Vec<Object>>,
        nodes: Option<i64>,
        depth: Option<i64>,
        seconds: Option<f64>,
    ) -> PyResult<Object<'py>> {
        let limits = limits(nodes, depth, seconds, self.default_nodes)?;
        let mut query = Query::lines(count("lines", lines)?);
        if let Some(moves) = only {
            let cells = moves.iter().map(|mv| game.cell_of(mv));
            query = query.only(cells.collect::<PyResult<Vec<_>>>()?);
        }
        let inner = self.inner(&game.0)?;
        let analysis = interruptibly(py, &limits, |it| inner.analyse(&game.0, &query, it))?;
        results::analysis(py, analysis)
    }

    /// Judges each move of a game. The limits hold for each, and are by default 100,000 nodes.
    #[pyo3(signature = (game, *, nodes = None, depth = None, seconds = None))]
    fn review<'py>(
        &mut self,
        py: Python<'py>,
        game: Gomoku,
        nodes: Option<i64>,
        depth: Option<i64>,
        seconds: Option<f64>,
    ) -> PyResult<Object<'py>> {
        let limits = limits(nodes, depth, seconds, REVIEW_NODES)?;
        let (inner, mut review) = (self.inner(&game.0)?, Review::new(&game.0));
        while review.remaining() > 0 {
            interruptibly(py, &limits, |limits| review.advance(&mut **inner, limits))?;
        }
        results::review(py, &review)
    }
}

/// The computer player of a level: "easy", "medium", "hard", or "level-1" to "level-10".
///
/// A level has a budget of its own, so the same seed gives the same moves on every machine. Without
/// a seed it takes a random one. In five in a row "hard" uses the engine's network.
#[pyclass(module = "reihe", extends = Search)]
pub struct Computer;

#[pymethods]
impl Computer {
    #[new]
    #[pyo3(signature = (level = "hard", *, seed = None))]
    fn new(level: &str, seed: Option<u64>) -> PyResult<PyClassInitializer<Self>> {
        let seed = seed.unwrap_or_else(reihe::random_seed);
        let level: Level = level.parse().map_err(raise::<Error>)?;
        let make = move |game: &reihe::Gomoku| Ok(game.computer(level, seed));
        Ok(Search::new(NO_LIMIT, make).add_subclass(Self))
    }
}

/// Plain Monte Carlo tree search with random playouts. Its nodes are simulations, by default
/// 100,000.
#[pyclass(module = "reihe", extends = Search)]
pub struct Mcts;

#[pymethods]
impl Mcts {
    #[new]
    #[pyo3(signature = (*, seed = None))]
    fn new(seed: Option<u64>) -> PyClassInitializer<Self> {
        let seed = seed.unwrap_or_else(reihe::random_seed);
        Search::new(SIMULATIONS, move |_| Ok(Box::new(ai::Mcts::new(seed)))).add_subclass(Self)
    }
}

/// Solves Connect Four exactly, on any board whose columns × (rows + 1) is at most 128.
///
/// Without a limit it searches until it knows. Its table grows to `memory` bytes.
#[pyclass(module = "reihe", extends = Search)]
pub struct Solver;

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (*, threads = 1, memory = 67_108_864))]
    fn new(threads: i64, memory: i64) -> PyResult<PyClassInitializer<Self>> {
        let (threads, memory) = (count("threads", threads)?, count("memory", memory)?);
        let make = move |game: &reihe::Gomoku| -> PyResult<Inner> {
            let mut solver = (ai::Solver::new().threads(threads)).memory(memory);
            // As a `Search` it would answer under other rules too, but by another search.
            let start = reihe::Gomoku::with_rules(game.rules());
            (solver.solve(&start, &ai::Limits::none().nodes(0))).map_err(raise::<RulesError>)?;
            Ok(Box::new(solver))
        };
        Ok(Search::new(NO_LIMIT, make).add_subclass(Self))
    }
}

/// The strongest search for any game's rules. Without nodes or seconds it visits a million nodes.
#[pyclass(module = "reihe", extends = Search)]
pub struct Analyser;

#[pymethods]
impl Analyser {
    #[new]
    fn new() -> PyClassInitializer<Self> {
        let make = |game: &reihe::Gomoku| Ok(game.analyser());
        Search::new(ANALYSIS_NODES, make).add_subclass(Self)
    }
}

/// Looks for the shortest forced win of the player to move, in five in a row.
///
/// The kind is "vcf", "vct" or "any". Without nodes or seconds it visits a million nodes.
#[pyfunction]
#[pyo3(signature = (game, kind = "any", *, nodes = None, depth = None, seconds = None))]
pub fn prove<'py>(
    py: Python<'py>,
    game: Gomoku,
    kind: &str,
    nodes: Option<i64>,
    depth: Option<i64>,
    seconds: Option<f64>,
) -> PyResult<Object<'py>> {
    let limits = limits(nodes, depth, seconds, ANALYSIS_NODES)?;
    let kind = kind.parse().map_err(raise::<Error>)?;
    let mut prover = Prover::new(game.0.rules()).map_err(raise::<RulesError>)?;
    let report = interruptibly(py, &limits, |it| prover.prove_shortest(&game.0, kind, it))?;
    results::forced_win(py, report.map_err(raise::<MoveError>)?)
}
