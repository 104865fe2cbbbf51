//! Column strings: `4453`.

use alloc::{string::String, vec::Vec};

use super::error::Fault;
use super::moves::is_separator;
use super::{ReadErrorKind, Tree, WriteError};
use crate::gomoku::{Cell, Rules};

/// A column is one digit.
const MAX_COLS: usize = 9;

/// How high the stones lie, whether or not the game has ended.
struct Stacks {
    rows: usize,
    heights: [usize; MAX_COLS],
}

impl Stacks {
    fn new(rules: Rules) -> Option<Self> {
        (rules.has_gravity() && rules.cols() <= MAX_COLS).then_some(Self {
            rows: rules.rows(),
            heights: [0; MAX_COLS],
        })
    }

    /// Where a stone lands. In a full column that is the top cell, which the replay refuses.
    fn drop_in(&mut self, col: usize) -> Cell {
        self.heights[col] += 1;
        Cell::new(self.rows.saturating_sub(self.heights[col]), col)
    }
}

pub(super) fn read(line: &str, asked: Option<Rules>) -> Result<Tree, Fault<'_>> {
    let tree = Tree::for_list(asked, Rules::connect_four());
    let (rules, mut cells) = (tree.rules(), Vec::new());
    let mut stacks =
        Stacks::new(rules).ok_or(Fault::new(line, ReadErrorKind::NotForColumns(rules)))?;
    for digit in line.matches(|c| !is_separator(c)) {
        let col = match digit.parse::<usize>() {
            Ok(number) if (1..=rules.cols()).contains(&number) => number - 1,
            Ok(_) => return Err(Fault::off_board(digit, rules)),
            Err(_) => return Err(Fault::unexpected(digit, "a column's number")),
        };
        cells.push(Some(stacks.drop_in(col)));
    }
    Ok(tree.with_moves(&cells))
}

/// Whether each of several lines has two numbers, as in a list of coordinates.
#[cfg(feature = "files")]
pub(crate) fn is_list_of_pairs(text: &str) -> bool {
    use super::moves;

    let is_pair = |line| moves::words(line).count() == 2;
    moves::lines(text).nth(2).is_some() && moves::lines(text).all(is_pair)
}

pub(super) fn write(tree: &Tree) -> Result<String, WriteError> {
    let mut stacks = Stacks::new(tree.rules()).ok_or(WriteError::NotForColumns(tree.rules()))?;
    let mut text = String::new();
    for (index, cell) in tree.plain_stones()?.into_iter().enumerate() {
        if stacks.drop_in(cell.col) != cell {
            return Err(WriteError::NotDropped(index + 1));
        }
        text.push(char::from(b'1' + cell.col as u8));
    }
    Ok(text + "\n")
}
