//! The crate's results, by way of their JSON, as the classes of `reihe.results`.

use pyo3::{call::PyCallArgs, prelude::*};
use reihe::{AnyGame, ai::analysis::Assessment};
use serde::Serialize;

use crate::{rules::Rules, saves::to_json};

pub type Object<'py> = Bound<'py, PyAny>;

/// The rules by which a result's moves become cells. Without any they stay names.
pub type Cells = Option<reihe::Rules>;

pub fn cells_of(game: &AnyGame) -> Cells {
    match game {
        AnyGame::Rows(game) => Some(game.rules()),
        _ => None,
    }
}

/// Calls a class or a function of `reihe.results`.
pub fn make<'py>(py: Python<'py>, name: &str, with: impl PyCallArgs<'py>) -> PyResult<Object<'py>> {
    py.import("reihe.results")?.call_method1(name, with)
}

/// As dicts and lists.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    py.import("json")?.call_method1("loads", (to_json(value)?,))
}

/// What a function of `reihe.results` reads from the value.
pub fn read<'py>(
    py: Python<'py>,
    reader: &str,
    value: &impl Serialize,
    cells: Cells,
) -> PyResult<Object<'py>> {
    make(py, reader, (plain(py, value)?, cells.map(Rules)))
}

pub fn review<'py>(py: Python<'py>, it: &Assessment, cells: Cells) -> PyResult<Object<'py>> {
    read(py, "_review", &(it, it.to_svg(), it.conclusion()), cells)
}
