//! RenLib's .pos: a byte with the number of moves, and then one for each, 15 × row + column.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::error::ByteFault;
use super::renlib::{self, SIDE};
use super::{ReadErrorKind, Tree, WriteError};
use crate::gomoku::{Cell, Rules};

const PASS: u8 = 0xf0;
const CELLS: usize = SIDE * SIDE;

/// Whether the bytes are as many as the first one says, and are cells.
pub(super) fn matches(bytes: &[u8]) -> bool {
    let is_point = |&point: &u8| point == PASS || usize::from(point) < CELLS;
    (bytes.split_first()).is_some_and(|(&count, points)| {
        points.len() == usize::from(count) && points.iter().all(is_point)
    })
}

/// Whether a cell stands twice, as letters do in a text. The last may be the move that was refused.
pub(super) fn has_repeats(bytes: &[u8]) -> bool {
    let mut taken = BTreeSet::new();
    let mut points = bytes.iter().skip(1).rev().skip(1);
    points.any(|&point| point != PASS && !taken.insert(point))
}

pub(super) fn read(bytes: &[u8], asked: Option<Rules>) -> Result<Tree, ByteFault> {
    let tree = renlib::empty_tree(asked)?;
    let (&count, points) = bytes.split_first().ok_or((0, ReadErrorKind::NoGame))?;
    let (stated, found) = (count.into(), points.len());
    if stated != found {
        return Err((0, ReadErrorKind::MoveCount { stated, found }));
    }
    let cells = (1..)
        .zip(points)
        .map(|(offset, &point)| match point.into() {
            _ if point == PASS => Ok(None),
            index @ ..CELLS => Ok(Some(tree.rules().cell_at(index))),
            _ => Err(renlib::off_board(offset, point)),
        });
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    Ok(tree.with_moves(&cells))
}

pub(super) fn write(tree: &Tree) -> Result<Vec<u8>, WriteError> {
    renlib::check_board(tree.rules())?;
    let cells = tree.moves_in_turn()?;
    let mut bytes = match cells.len() {
        0 => return Err(WriteError::EmptyGame),
        count @ ..=CELLS => vec![count as u8],
        _ => return Err(WriteError::TooManyMoves(CELLS)),
    };
    let point = |cell: Cell| tree.rules().index_of(cell) as u8;
    bytes.extend(cells.iter().map(|cell| cell.map_or(PASS, point)));
    Ok(bytes)
}
