//! `reihe.Rules`

use pyo3::{prelude::*, types::PyType};

use crate::{
    errors::{MoveError, RulesError, parse, raise},
    numbers::{self, Pair, Signed},
};

/// The rules of a row game, by a name such as "renju" or "connect-four:8x10:p=3".
///
/// Wherever rules are asked for, the name will do.
#[pyclass(module = "reihe", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Rules(pub reihe::Rules);

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(rules: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match rules.cast::<Self>() {
            Ok(rules) => Ok(Self(rules.get().0)),
            Err(_) => parse::<RulesError, _>(rules.extract()?).map(Self),
        }
    }
}

impl Rules {
    fn cell_on_board(&self, cell: Signed) -> PyResult<reihe::Cell> {
        let cell = numbers::cell(cell)?;
        let on_board = (self.0.contains(cell) || self.0.is_pop(cell)).then_some(cell);
        on_board.ok_or_else(|| raise::<MoveError>(reihe::MoveError::OffBoard(cell)))
    }
}

#[pymethods]
impl Rules {
    #[new]
    fn new(name: Self) -> Self {
        name
    }

    /// The number of rows, z.
    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    /// The number of columns, s.
    #[getter]
    fn cols(&self) -> usize {
        self.0.cols()
    }

    /// How many stones make a row, n.
    #[getter]
    fn row_length(&self) -> usize {
        self.0.row_length()
    }

    /// The number of players, p.
    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    /// Whether stones fall to the lowest free cell of their column.
    #[getter]
    fn has_gravity(&self) -> bool {
        self.0.has_gravity()
    }

    /// The stones placed on the game's first turn, and on each later one.
    #[getter]
    fn stones_per_turn(&self) -> (usize, usize) {
        self.0.stones_per_turn()
    }

    /// How many captured stones win, if stones are captured.
    #[getter]
    fn captures_to_win(&self) -> Option<usize> {
        self.0.captures_to_win()
    }

    /// How many stones a player keeps, if the oldest vanishes.
    #[getter]
    fn keep(&self) -> Option<usize> {
        self.0.keep()
    }

    /// Whether a player may pop a disc from the bottom.
    #[getter]
    fn has_pops(&self) -> bool {
        self.0.has_pops()
    }

    /// The number of actions: the columns under gravity and then any pops, or else the cells.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    /// The planes, rows and columns of one position.
    #[getter]
    fn planes_shape(&self) -> (usize, usize, usize) {
        self.0.planes_shape().into()
    }

    /// The number of symmetries: 8 on a square board, 4 on any other or a cylinder, and 2 under gravity.
    #[getter]
    fn symmetry_count(&self) -> usize {
        self.0.symmetries().len()
    }

    /// The action of a cell or a pop.
    fn action_of(&self, cell: Signed) -> PyResult<Option<usize>> {
        Ok(self.0.action_of(self.cell_on_board(cell)?))
    }

    /// A cell's name, such as "h8". Row 1 is at the bottom.
    fn cell_name(&self, cell: Signed) -> PyResult<String> {
        Ok(self.0.cell_name(self.cell_on_board(cell)?))
    }

    /// The cell of a name.
    fn parse_cell(&self, name: &str) -> PyResult<Pair> {
        (self.0.parse_cell(name).map(numbers::pair)).map_err(raise::<MoveError>)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}
