//! Python's numbers, which may be negative, as the crate's counts, times, cells and players.

use std::time::Duration;

use pyo3::prelude::*;
use reihe::{Cell, Player};

use crate::errors::{Error, MoveError, raise};

/// A row and a column as Python gives them.
pub type Signed = [i64; 2];
/// A row and a column as Python gets them.
pub type Pair = (usize, usize);

pub fn count<T: TryFrom<i64>>(name: &str, number: i64) -> PyResult<T> {
    T::try_from(number).map_err(|_| raise::<Error>(format!("{name} cannot be {number}")))
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    let refusal = |_| Error::new_err(format!("seconds cannot be {seconds}"));
    Duration::try_from_secs_f64(seconds).map_err(refusal)
}

pub fn cell([row, col]: Signed) -> PyResult<Cell> {
    match (row.try_into(), col.try_into()) {
        (Ok(row), Ok(col)) => Ok(Cell::new(row, col)),
        _ => Err(MoveError::new_err(format!(
            "cell ({row}, {col}) is off the board"
        ))),
    }
}

pub fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

pub fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<Pair> {
    cells.into_iter().map(pair).collect()
}

pub fn player(number: i64) -> PyResult<Player> {
    let player = number.try_into().ok().and_then(Player::new);
    player.ok_or_else(|| raise::<Error>(format!("there is no player {number}; they count from 1")))
}
