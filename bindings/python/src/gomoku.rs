//! `reihe.Gomoku`

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::{exceptions::PyTypeError, prelude::*};
use reihe::{Cell, Game as _};

use crate::{
    errors::{Error, MoveError, RulesError, raise},
    game::{Game, inner, wrap},
    numbers::{self, Pair, Signed, count, pair, pairs},
    results::Object,
    rules::Rules,
};

/// A game on z rows and s columns, in which the first of p players to get n stones in a row wins.
///
/// It also takes rules and any moves, as in `Gomoku("renju", "h8 i9")`. A cell is (row, column),
/// both from 0 at the top left. A pop is the cell just below its column.
#[pyclass(module = "reihe", extends = Game)]
pub struct Gomoku;

/// A copy of a `Gomoku` that Python passes.
pub struct Board(pub reihe::Gomoku);

impl FromPyObject<'_, '_> for Board {
    type Error = PyErr;

    fn extract(game: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(board(&game.extract()?).clone()))
    }
}

fn board<'a>(this: &'a PyRef<Gomoku>) -> &'a reihe::Gomoku {
    inner!(&this.as_super().0, Rows)
}

fn board_mut<'a>(this: &'a mut PyRefMut<Gomoku>) -> &'a mut reihe::Gomoku {
    inner!(&mut this.as_super().0, Rows)
}

/// The cell of a move that is given as an action or a cell.
pub fn cell_of(game: &reihe::Gomoku, mv: &Object) -> PyResult<Cell> {
    if let Ok(action) = mv.extract::<i64>() {
        let count = game.rules().action_count();
        let known = usize::try_from(action).ok().filter(|&it| it < count);
        let unknown = || format!("no action {action}: the actions are 0 to {}", count - 1);
        let action = known.ok_or_else(|| MoveError::new_err(unknown()))?;
        game.move_of(action).map_err(raise::<MoveError>)
    } else if let Ok(cell) = mv.extract::<Signed>() {
        numbers::cell(cell)
    } else {
        Err(PyTypeError::new_err(format!(
            "a move is an action, a name or (row, column), not {mv:?}"
        )))
    }
}

/// The positions in which many games begin: those given, or else the empty board.
pub fn starts(rules: Rules, starts: Option<Vec<Board>>) -> PyResult<Vec<reihe::Gomoku>> {
    let starts = starts.unwrap_or_else(|| vec![Board(reihe::Gomoku::with_rules(rules.0))]);
    let check = |(index, Board(start)): (usize, Board)| match start.rules() {
        own if own == rules.0 => Ok(start),
        own => Err(RulesError::new_err(format!(
            "position {index} is {own}, not {}",
            rules.0
        ))),
    };
    starts.into_iter().enumerate().map(check).collect()
}

#[pymethods]
impl Gomoku {
    #[new]
    #[pyo3(signature = (z, s = None, n = None, p = None))]
    fn new(
        z: Object,
        s: Option<Object>,
        n: Option<i64>,
        p: Option<i64>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let game = match (z.extract::<i64>(), s, n, p) {
            (Ok(z), Some(s), Some(n), Some(p)) => {
                let sizes = [("z", z), ("s", s.extract()?), ("n", n), ("p", p)];
                let [z, s, n, p] = sizes.map(|(name, number)| {
                    let negative = |_| RulesError::new_err(format!("{name} cannot be {number}"));
                    usize::try_from(number).map_err(negative)
                });
                Game(
                    reihe::Gomoku::new(z?, s?, n?, p?)
                        .map_err(raise::<RulesError>)?
                        .into(),
                )
            }
            (Err(_), moves, None, None) => {
                Game::after(reihe::Gomoku::with_rules(z.extract::<Rules>()?.0), moves)?
            }
            _ => {
                return Err(PyTypeError::new_err(
                    "Gomoku takes z, s, n and p, or rules and moves",
                ));
            }
        };
        Ok(PyClassInitializer::from(game).add_subclass(Self))
    }

    /// A game under these rules, after any moves.
    #[staticmethod]
    #[pyo3(signature = (rules, moves = None))]
    fn with_rules<'py>(
        py: Python<'py>,
        rules: Rules,
        moves: Option<Object>,
    ) -> PyResult<Object<'py>> {
        wrap(
            py,
            Game::after(reihe::Gomoku::with_rules(rules.0), moves)?.0,
        )
    }

    /// Sets up a position from its rows, in which 0 is free and a stone is its player's number.
    ///
    /// The stones tell whose turn it is. With `to_move`, their counts may be any.
    #[staticmethod]
    #[pyo3(signature = (rules, cells, to_move = None))]
    fn from_cells(
        py: Python<'_>,
        rules: Rules,
        cells: Vec<Vec<i32>>,
        to_move: Option<i64>,
    ) -> PyResult<Object<'_>> {
        let (rows, cols) = (rules.0.rows(), rules.0.cols());
        if cells.len() != rows || cells.iter().any(|row| row.len() != cols) {
            let message = format!("cells must be {rows} rows of {cols} numbers");
            return Err(Error::new_err(message));
        }
        let game = match to_move.map(numbers::player).transpose()? {
            Some(player) => reihe::Gomoku::from_puzzle(rules.0, &cells.concat(), player),
            None => reihe::Gomoku::from_cells(rules.0, &cells.concat()),
        };
        wrap(py, game.map_err(raise::<Error>)?)
    }

    /// The player to move.
    fn naechster(this: PyRef<Self>) -> i32 {
        board(&this).naechster()
    }

    /// Puts a stone of the player to move in row i and column j, and says whether it wins.
    fn setze(mut this: PyRefMut<Self>, i: i64, j: i64) -> PyResult<bool> {
        let Cell { row, col } = numbers::cell([i, j])?;
        board_mut(&mut this)
            .setze(row, col)
            .map_err(raise::<MoveError>)
    }

    /// Whether a row of n or more equal stones runs through the cell in row i and column j.
    #[pyo3(name = "istReihe")]
    fn ist_reihe(this: PyRef<Self>, i: i64, j: i64) -> PyResult<bool> {
        let Cell { row, col } = numbers::cell([i, j])?;
        board(&this).istReihe(row, col).map_err(raise::<MoveError>)
    }

    /// How many equal entries lie in a row that starts at the cell in row i and column j.
    ///
    /// Each step adds inc_i to the row and inc_j to the column, so north-east is (-1, 1).
    fn zaehle(this: PyRef<Self>, i: i64, j: i64, inc_i: i32, inc_j: i32) -> PyResult<usize> {
        let Cell { row, col } = numbers::cell([i, j])?;
        (board(&this).zaehle(row, col, inc_i, inc_j)).map_err(raise::<MoveError>)
    }

    /// Drops a stone into a column, and says whether it wins.
    fn drop_in(mut this: PyRefMut<Self>, col: i64) -> PyResult<bool> {
        let missing = |_| MoveError::new_err(format!("no such column: {col}"));
        let col = col.try_into().map_err(missing)?;
        board_mut(&mut this)
            .drop_in(col)
            .map_err(raise::<MoveError>)
    }

    /// Empties the board.
    fn reset(mut this: PyRefMut<Self>) {
        board_mut(&mut this).reset();
    }

    /// The actions of the legal moves.
    fn legal_actions(this: PyRef<Self>) -> Vec<usize> {
        let (moves, rules) = (board(&this).legal_moves(), board(&this).rules());
        moves.filter_map(|cell| rules.action_of(cell)).collect()
    }

    /// The cells that are fouls for the player to move, in Renju and Omok.
    fn forbidden(this: PyRef<Self>) -> Vec<Pair> {
        pairs(board(&this).forbidden())
    }

    /// The stones of the rows that ended the game.
    fn winning_cells(this: PyRef<Self>) -> Vec<Pair> {
        pairs(board(&this).winning_cells())
    }

    /// How many stones a player has captured, in Pente and Keryo.
    fn captured(this: PyRef<Self>, player: i64) -> PyResult<usize> {
        Ok(board(&this).captured(numbers::player(player)?))
    }

    /// The stones that the last move captured, popped or made vanish, each with its player.
    fn removed(this: PyRef<Self>) -> Vec<(Pair, u8)> {
        Vec::from_iter(
            board(&this)
                .removed()
                .map(|(cell, owner)| (pair(cell), owner.number())),
        )
    }

    /// The stone that will vanish with a player's next move, under the option `keep`.
    fn vanishing(this: PyRef<Self>, player: i64) -> PyResult<Option<Pair>> {
        Ok(board(&this).vanishing(numbers::player(player)?).map(pair))
    }

    /// For each action, whether it is legal.
    fn legal_mask(this: PyRef<'_, Self>) -> PyResult<Bound<'_, PyArray1<bool>>> {
        let mut mask = vec![false; board(&this).rules().action_count()];
        board(&this)
            .write_legal_mask(&mut mask)
            .map_err(raise::<Error>)?;
        Ok(PyArray1::from_vec(this.py(), mask))
    }

    /// The position for a network, as a player sees it: by default the one to move.
    #[pyo3(signature = (viewer = None))]
    fn planes(this: PyRef<'_, Self>, viewer: Option<i64>) -> PyResult<Bound<'_, PyArray3<f32>>> {
        let game = board(&this);
        let viewer = viewer.map_or(Ok(game.to_move()), numbers::player)?;
        let mut planes = vec![0.0; game.rules().planes_len()];
        (game.write_planes(viewer, &mut planes)).map_err(raise::<Error>)?;
        PyArray1::from_vec(this.py(), planes).reshape(game.rules().planes_shape())
    }

    /// The game turned or mirrored by one of its symmetries, of which 0 changes nothing.
    fn image(this: PyRef<'_, Self>, symmetry: i64) -> PyResult<Object<'_>> {
        let all = board(&this).rules().symmetries();
        let missing = || Error::new_err(format!("the symmetries are 0 to {}", all.len() - 1));
        let symmetry = all.get(count::<usize>("symmetry", symmetry)?);
        let image = symmetry.ok_or_else(missing)?.apply_to_game(board(&this));
        wrap(this.py(), image.map_err(raise::<Error>)?)
    }

    /// The rules in force.
    #[getter]
    fn rules(this: PyRef<Self>) -> Rules {
        Rules(board(&this).rules())
    }

    /// A copy of the grid: 0 is free, and a stone is its player's number.
    #[getter]
    fn cells(this: PyRef<'_, Self>) -> PyResult<Bound<'_, PyArray2<i32>>> {
        let (cells, rules) = (board(&this).cells(), board(&this).rules());
        PyArray1::from_slice(this.py(), cells).reshape([rules.rows(), rules.cols()])
    }

    /// How many stones the player to move has yet to place in this turn.
    #[getter]
    fn stones_left(this: PyRef<Self>) -> usize {
        board(&this).stones_left()
    }

    /// A key that is equal for symmetric positions.
    #[getter]
    fn canonical_key(this: PyRef<Self>) -> u64 {
        board(&this).canonical_key()
    }
}
