//! Move lists: `h8 i9`, `h8i9`, `1. H8, I9 1-0`.

mod games;
mod line;

use alloc::{string::String, vec::Vec};

use super::{Tree, WriteError};
use crate::gomoku::{Cell, Rules};

pub(super) use games::take_game;
pub(super) use line::{List, is_title, lines, strip_move_number, take_line, words};

const PASS: &str = "pass";

/// Turns a cell into the one that has its name under [`Rules::cell_name`], and back.
pub(super) type Orientation = fn(Rules, Cell) -> Cell;

pub(super) fn from_bottom(_: Rules, cell: Cell) -> Cell {
    cell
}

pub(super) fn from_top(rules: Rules, cell: Cell) -> Cell {
    // A pop stays below the board.
    Cell::new(
        rules.rows().checked_sub(1 + cell.row).unwrap_or(cell.row),
        cell.col,
    )
}

pub(super) fn write(tree: &Tree, orient: Orientation) -> Result<String, WriteError> {
    let rules = tree.rules();
    let name = |cell| rules.cell_name(orient(rules, cell));
    let names = (tree.moves_in_turn()?.into_iter()).map(|cell| cell.map_or(PASS.into(), name));
    Ok(names.collect::<Vec<_>>().join(" ") + "\n")
}
