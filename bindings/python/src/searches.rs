//! Levels, plain MCTS, the solver and analysis.

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use reihe::{
    AnyGame, Level,
    ai::{self, Playable, analysis::Query},
    record::Tree,
    study::Study,
};

use crate::{
    errors::{Error, MoveError, RulesError, parse, raise},
    game::{game_of, move_object, move_of},
    limits::{ANALYSIS_NODES, Keywords, Limits, NO_LIMIT, Resumable},
    numbers::count,
    results::{self, Object, cells_of},
};

const SIMULATIONS: u64 = 100_000;

#[derive(Clone, Copy)]
enum Kind {
    Computer { level: Level, seed: u64 },
    Mcts { seed: u64 },
    Solver { threads: usize, memory: usize },
    Analyser,
}

impl Kind {
    fn search_for(self, game: &AnyGame) -> PyResult<ai::Computer<AnyGame>> {
        Ok(match (self, game) {
            (Self::Computer { level, seed }, _) => game.computer(level, seed),
            (Self::Analyser, _) => game.analyser(),
            // Playouts are quicker on the game itself than through `AnyGame`.
            (Self::Mcts { seed }, AnyGame::Rows(_)) => {
                game.analyser_with(Box::new(ai::Mcts::new(seed)))
            }
            (Self::Mcts { seed }, _) => Box::new(ai::Mcts::new(seed)),
            (Self::Solver { threads, memory }, AnyGame::Rows(board)) => {
                let mut solver = (ai::Solver::new().threads(threads)).memory(memory);
                // Unlike `search`, this says why it does not take the rules.
                let start = reihe::Gomoku::with_rules(board.rules());
                (solver.solve(&start, &ai::Limits::none().nodes(0)))
                    .map_err(raise::<RulesError>)?;
                game.analyser_with(Box::new(solver))
            }
            (Self::Solver { .. }, _) => {
                return Err(RulesError::new_err(format!(
                    "the solver does not take {}",
                    game.name()
                )));
            }
        })
    }

    fn default_nodes(self) -> u64 {
        match self {
            Self::Computer { .. } | Self::Solver { .. } => NO_LIMIT,
            Self::Mcts { .. } => SIMULATIONS,
            Self::Analyser => ANALYSIS_NODES,
        }
    }
}

/// What all computer players offer, for any game. Each keeps what it learns from call to call, but a
/// pickle holds only its settings and its seed.
///
/// The first limit reached ends a call with the best so far: `nodes`, `depth`, `seconds`, or `cancel`,
/// a `threading.Event` that another thread sets. Ctrl-C stops it too. `progress` is called with the
/// result so far, up to twenty times a second.
#[pyclass(module = "reihe", subclass)]
pub struct Search {
    kind: Kind,
    /// With the name of the game of the last call.
    inner: Option<(String, ai::Computer<AnyGame>)>,
}

impl Search {
    fn new(kind: Kind) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Self { kind, inner: None })
    }

    fn prepare(
        &mut self,
        game: &AnyGame,
        limits: Option<&Keywords>,
    ) -> PyResult<(&mut ai::Computer<AnyGame>, Limits)> {
        let (name, limits) = (game.name(), Limits::new(limits, self.kind.default_nodes())?);
        let inner = match self.inner.take_if(|(known, _)| *known == name) {
            Some((_, inner)) => inner,
            None => self.kind.search_for(game)?,
        };
        Ok((&mut self.inner.insert((name, inner)).1, limits))
    }
}

#[pymethods]
impl Search {
    /// Finds a move for the player to move.
    #[pyo3(signature = (game, *, progress = None, **limits))]
    fn search<'py>(
        &mut self,
        game: &Object<'py>,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let (py, game) = (game.py(), game_of(game)?);
        let (inner, limits) = self.prepare(&game, limits)?;
        let report = limits.follow(py, progress, cells_of(&game), |limits| {
            let report = inner.search(&game, limits).map(|it| it.named(&game));
            report.ok_or_else(|| raise::<MoveError>(reihe::MoveError::GameOver))
        })?;
        report.to_python(py, cells_of(&game))
    }

    /// The score of every legal move, the best first.
    #[pyo3(signature = (game, **limits))]
    fn score_moves<'py>(
        &mut self,
        game: &Object<'py>,
        limits: Option<&Keywords>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (py, game) = (game.py(), game_of(game)?);
        let ((inner, limits), scores) = (self.prepare(&game, limits)?, PyDict::new(py));
        for (mv, score) in limits.run(py, |limits| inner.score_moves(&game, limits))? {
            let score = results::make(py, "_score", (results::plain(py, &score)?,))?;
            scores.set_item(move_object(py, &game, mv)?, score)?;
        }
        Ok(scores)
    }

    /// Finds so many of the best lines, if wanted `only` among some first moves.
    #[pyo3(signature = (game, lines = 1, *, only = None, progress = None, **limits))]
    fn analyse<'py>(
        &mut self,
        game: &Object<'py>,
        lines: i64,
        only: Option<Vec<Object>>,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let (py, game) = (game.py(), game_of(game)?);
        let mut query = Query::lines(count("lines", lines)?);
        if let Some(moves) = only {
            let moves = moves.iter().map(|mv| move_of(&game, mv));
            query = query.only(moves.collect::<PyResult<Vec<_>>>()?);
        }
        let (inner, limits) = self.prepare(&game, limits)?;
        let analysis = limits.follow(py, progress, cells_of(&game), |limits| {
            Ok(inner.analyse(&game, &query, limits).named(&game))
        })?;
        analysis.to_python(py, cells_of(&game))
    }

    /// Judges each move of a game, from the last to the first. The limits hold for each, and are by
    /// default those of `Study.review`. `progress` is called after each.
    #[pyo3(signature = (game, *, progress = None, **limits))]
    fn review<'py>(
        &self,
        game: &Object<'py>,
        progress: Option<Object>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let (py, game) = (game.py(), game_of(game)?);
        let (mut study, cells) = (Study::new(Tree::from(&game)), cells_of(&game));
        let reviewer = study
            .reviewer()
            .with_search(self.kind.search_for(study.game())?);
        let review =
            Limits::new(limits, game.review_nodes())?.review(py, progress, cells, reviewer)?;
        results::review(py, &review, cells)
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Object<'py>)> {
        let settings = match self.kind {
            Kind::Computer { level, seed } => serde_json::json!({"level": level, "seed": seed}),
            Kind::Mcts { seed } => serde_json::json!({"seed": seed}),
            Kind::Solver { threads, memory } => {
                serde_json::json!({"threads": threads, "memory": memory})
            }
            Kind::Analyser => serde_json::json!({}),
        };
        Ok((PyTuple::empty(py), results::plain(py, &settings)?))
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
        let (level, seed) = (
            parse::<Error, _>(level)?,
            seed.unwrap_or_else(reihe::random_seed),
        );
        Ok(Search::new(Kind::Computer { level, seed }).add_subclass(Self))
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
        Search::new(Kind::Mcts { seed }).add_subclass(Self)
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
        Ok(Search::new(Kind::Solver { threads, memory }).add_subclass(Self))
    }
}

/// The strongest search for any game. Without nodes or seconds it visits a million nodes.
#[pyclass(module = "reihe", extends = Search)]
pub struct Analyser;

#[pymethods]
impl Analyser {
    #[new]
    fn new() -> PyClassInitializer<Self> {
        Search::new(Kind::Analyser).add_subclass(Self)
    }
}
