//! Column strings: `4453`, and `^4` for a pop.

use alloc::{string::String, vec::Vec};

use super::error::Fault;
use super::{ReadErrorKind, Tree, WriteError};
use crate::game::is_separator;
use crate::gomoku::{Cell, Rules};

/// A column is one digit.
const MAX_COLS: usize = 9;

/// How high the stones lie, whether or not the game has ended.
struct Stacks {
    rules: Rules,
    heights: [usize; MAX_COLS],
}

impl Stacks {
    fn new(rules: Rules) -> Option<Self> {
        (rules.has_gravity() && rules.cols() <= MAX_COLS).then_some(Self {
            rules,
            heights: [0; MAX_COLS],
        })
    }

    /// Where a stone lands. In a full column that is the top cell, which the replay refuses.
    fn drop_in(&mut self, col: usize) -> Cell {
        self.heights[col] += 1;
        Cell::new(self.rules.rows().saturating_sub(self.heights[col]), col)
    }

    fn play(&mut self, col: usize, is_pop: bool) -> Cell {
        if !is_pop {
            return self.drop_in(col);
        }
        self.heights[col] = self.heights[col].saturating_sub(1);
        self.rules.pop(col)
    }
}

pub(super) fn read(line: &str, asked: Option<Rules>) -> Result<Tree, Fault<'_>> {
    let tree = Tree::for_list(asked, Rules::connect_four());
    let (rules, mut cells) = (tree.rules(), Vec::new());
    let mut stacks =
        Stacks::new(rules).ok_or(Fault::new(line, ReadErrorKind::NotForColumns(rules)))?;
    let mut signs = line.matches(|c| !is_separator(c));
    while let Some(sign) = signs.next() {
        let is_pop = sign == "^" && rules.has_pops();
        let digit = if is_pop {
            signs.next().unwrap_or(sign)
        } else {
            sign
        };
        let col = match digit.parse::<usize>() {
            Ok(number) if (1..=rules.cols()).contains(&number) => number - 1,
            Ok(_) => return Err(Fault::off_board(digit, rules)),
            Err(_) => return Err(Fault::unexpected(digit, "a column's number")),
        };
        cells.push(Some(stacks.play(col, is_pop)));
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
        let is_pop = tree.rules().is_pop(cell);
        if stacks.play(cell.col, is_pop) != cell {
            return Err(WriteError::NotDropped(index + 1));
        }
        text.extend(is_pop.then_some('^'));
        text.push(char::from(b'1' + cell.col as u8));
    }
    Ok(text + "\n")
}
