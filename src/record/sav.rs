//! Yixin-Board's .sav: the height, the width and the number of moves, each on a line, and then a
//! line for each move with its row and column from 0 at the top left.

use alloc::{format, string::String, vec::Vec};

use super::error::Fault;
use super::moves::{lines, words};
use super::{ReadErrorKind, Tree, WriteError};
use crate::gomoku::{Cell, Rules};

/// The second line seems once to have held the number of the rule, so less is no width.
const MIN_SIDE: usize = 5;

/// Whether a text has the shape of this format, and not only by chance that of column strings.
pub(super) fn matches(text: &str) -> bool {
    let mut lines = lines(text);
    let mut single = || lines.next()?.parse::<usize>().ok();
    let (Some(rows), Some(cols), Some(stated)) = (single(), single(), single()) else {
        return false;
    };
    let count = lines.try_fold(0, |count, line| {
        (words(line).count() == 2).then_some(count + 1)
    });
    rows >= MIN_SIDE && count.is_some_and(|count| count == stated || (count > 0 && rows == cols))
}

pub(super) fn read(text: &str, asked: Option<Rules>) -> Result<Tree, Fault<'_>> {
    let mut words = lines(text).flat_map(words);
    let mut take = |expected| match words.next() {
        Some(word) => (word.parse::<usize>())
            .map(|number| (number, word))
            .map_err(|_| Fault::unexpected(word, expected)),
        None => Err(Fault::new(
            &text[text.len()..],
            ReadErrorKind::CutShort(expected),
        )),
    };
    let (rows, at) = take("the board's height")?;
    let (cols, _) = take("the board's width")?;
    let size = (rows, if cols < MIN_SIDE { rows } else { cols });
    let tree = Tree::for_file(asked, None, Some(size), Rules::freestyle())
        .map_err(|cause| Fault::new(at, ReadErrorKind::Size(cause)))?;
    let mut cells = Vec::new();
    for _ in 0..take("the number of moves")?.0 {
        let ((row, row_word), (col, col_word)) = (take("a move's row")?, take("a move's column")?);
        let cell = Cell::new(row, col);
        if !tree.rules().has_move(cell) {
            let word = if row < size.0 { col_word } else { row_word };
            return Err(Fault::off_board(word, tree.rules()));
        }
        cells.push(Some(cell));
    }
    match words.next() {
        Some(word) => Err(Fault::unexpected(word, "no more moves than line 3 states")),
        None => Ok(tree.with_moves(&cells)),
    }
}

pub(super) fn write(tree: &Tree) -> Result<String, WriteError> {
    let (rows, cols) = (tree.rules().rows(), tree.rules().cols());
    if rows.min(cols) < MIN_SIDE {
        return Err(WriteError::Board("of at least 5 cells a side"));
    }
    let cells = tree.plain_stones()?;
    let mut text = format!("{rows}\n{cols}\n{}\n", cells.len());
    for cell in cells {
        text += &format!("{} {}\n", cell.row, cell.col);
    }
    Ok(text)
}
