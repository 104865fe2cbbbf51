//! The native half of the Python package. What is simpler in Python, such as making and checking
//! arrays, is in `python/reihe`.

mod arrays;
mod batch;
mod errors;
mod game;
mod gomoku;
mod guided;
mod limits;
mod numbers;
mod play;
mod prover;
mod records;
mod results;
mod rules;
mod saves;
mod searches;
mod study;

#[pyo3::pymodule]
mod _reihe {
    #[pymodule_export]
    use crate::{
        batch::NativeBatch,
        errors::{Error, EvaluationError, MatchError, MoveError, RecordError, RulesError},
        game::{Chess, Contest, Game},
        gomoku::Gomoku,
        guided::{NativeGuidedSearch, NativeSelfPlay},
        play::{Match, TimeControl},
        prover::{PuzzleRun, prove, puzzles},
        records::{NativeExplorer, NativeReader, Record, native_save, native_write},
        rules::Rules,
        searches::{Analyser, Computer, Mcts, Search, Solver},
        study::Study,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
