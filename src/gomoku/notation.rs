//! Cells, columns and moves as people write them.

use alloc::format;
use alloc::string::{String, ToString};

use super::Gomoku;
use super::cell::Cell;
use super::error::MoveError;
use super::rules::Rules;
use crate::game::{Notation, NotationError, Player, first_word};
use crate::text::{excerpt, take_while, trim};

const LETTERS: usize = 26;

impl Rules {
    /// A cell's name: its column's letters, and its row counted from the bottom.
    ///
    /// A [pop](Rules::pop) is `^` and its column. Any other cell off the board shows as `(row, col)`.
    ///
    /// ```
    /// use reihe::{Cell, Rules};
    ///
    /// let rules = Rules::freestyle();
    /// assert_eq!(rules.cell_name(Cell::new(14, 0)), "a1");
    /// assert_eq!(rules.parse_cell(" H8 "), Ok(Cell::new(7, 7)));
    /// ```
    pub fn cell_name(self, cell: Cell) -> String {
        if self.contains(cell) {
            self.col_name(cell.col) + &self.row_name(cell.row)
        } else if self.is_pop(cell) {
            format!("^{}", self.col_name(cell.col))
        } else {
            cell.to_string()
        }
    }

    /// A column's letters: `a` for column 0, none skipped, `aa` after `z`.
    pub fn col_name(self, col: usize) -> String {
        let mut name = match col / LETTERS {
            0 => String::new(),
            leading => self.col_name(leading - 1),
        };
        name.push(char::from(b'a' + (col % LETTERS) as u8));
        name
    }

    /// A row's number as people count it, from 1 at the bottom. Rows below the board are `0`.
    pub fn row_name(self, row: usize) -> String {
        self.rows.saturating_sub(row).to_string()
    }

    /// Reads a cell's name, in either case and with stray spaces.
    ///
    /// # Errors
    ///
    /// If the text is not letters and then a number, or names a cell off the board.
    pub fn parse_cell(self, text: &str) -> Result<Cell, ParseCellError> {
        let text = text.trim();
        if let Some(col) = text.strip_prefix('^').filter(|_| self.popout) {
            return Ok(self.pop(self.parse_col(col)?));
        }
        let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &text[..text.len() - digits.len()];
        let (col, row) = letter_value(letters)
            .zip(digit_value(digits.trim_start()))
            .ok_or_else(|| ParseCellError::NotACell(excerpt(text)))?;
        if col > self.cols || !(1..=self.rows).contains(&row) {
            return Err(ParseCellError::OffBoard {
                text: excerpt(text),
                last: self.cell_name(Cell::new(0, self.cols - 1)),
            });
        }
        Ok(Cell::new(self.rows - row, col - 1))
    }

    /// Reads a column's letters, or its number from 1, and gives the column from 0.
    ///
    /// # Errors
    ///
    /// If the text is neither letters nor a number, or the board has no such column.
    pub fn parse_col(self, text: &str) -> Result<usize, ParseCellError> {
        let text = text.trim();
        match letter_value(text).or_else(|| digit_value(text)) {
            Some(number) if (1..=self.cols).contains(&number) => Ok(number - 1),
            _ => Err(ParseCellError::NoSuchColumn {
                text: excerpt(text),
                last: self.col_name(self.cols - 1),
                cols: self.cols,
            }),
        }
    }
}

impl Notation for Gomoku {
    /// The cell, under gravity too.
    fn move_name(&self, cell: Cell) -> String {
        self.rules.cell_name(cell)
    }

    /// A cell such as `h8`, or under gravity also a column's letter or number, or `^d` to pop.
    fn parse_move(&self, text: &str) -> Result<Cell, NotationError> {
        let text = trim(text);
        let is_cell = text.contains(char::is_alphabetic) && text.contains(char::is_numeric);
        if is_cell || text.starts_with('^') || !self.rules.gravity {
            return Ok(self.rules.parse_cell(text)?);
        }
        let landing = self.landing_cell(self.rules.parse_col(text)?);
        landing.map_err(|refusal| NotationError::Illegal(self.describe_refusal(refusal)))
    }

    /// Cells need no space between them, nor do columns that are one digit or letter each.
    fn first_move_text<'a>(&self, list: &'a str) -> &'a str {
        if let Some(col) = list.strip_prefix('^').filter(|it| !it.starts_with('^')) {
            return &list[..1 + self.first_move_text(col).len()];
        }
        let mut rest = list;
        let letters = take_while(&mut rest, |c| c.is_ascii_alphabetic()).len();
        // A few digits tell as much as all, and a list of columns is nothing else.
        let digits = rest.bytes().take(32).take_while(u8::is_ascii_digit).count();
        let (has_columns, cols) = (self.rules.gravity, self.rules.cols);
        match (letters, digits) {
            (1.., 1..) => &list[..letters + digits],
            (0, 1..) if has_columns && cols <= 9 => &list[..1],
            (1.., 0) if has_columns && cols <= LETTERS => &list[..1],
            _ => first_word(list),
        }
    }

    fn describe_refusal(&self, error: MoveError) -> String {
        error.describe(self.rules)
    }

    /// `Black` and `White` in a game of two.
    fn side_name(&self, player: Player) -> String {
        match (self.rules.players, player) {
            (2, Player::FIRST) => "Black".into(),
            (2, Player::SECOND) => "White".into(),
            _ => format!("Player {player}"),
        }
    }
}

impl From<ParseCellError> for NotationError {
    fn from(error: ParseCellError) -> Self {
        match error {
            ParseCellError::NotACell(_) => Self::Syntax(error.to_string()),
            _ => Self::OffBoard(error.to_string()),
        }
    }
}

/// `a` is 1 and `aa` is 27.
fn letter_value(text: &str) -> Option<usize> {
    positional_value(text, LETTERS, |c| {
        c.is_ascii_alphabetic()
            .then(|| c.to_ascii_lowercase() - b'a' + 1)
    })
}

fn digit_value(text: &str) -> Option<usize> {
    positional_value(text, 10, |c| c.is_ascii_digit().then(|| c - b'0'))
}

/// Saturates, so that a huge number is off the board rather than unreadable.
fn positional_value(text: &str, base: usize, digit: impl Fn(u8) -> Option<u8>) -> Option<usize> {
    let value = text.bytes().try_fold(0usize, |value, c| {
        Some(value.saturating_mul(base).saturating_add(digit(c)?.into()))
    });
    value.filter(|_| !text.is_empty())
}

/// Why a text names no cell or column of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCellError {
    /// The text is not letters and then a number.
    #[error("{0:?} is not a cell; write a column letter and a row number, such as a1")]
    NotACell(String),
    /// The board has no cell of that name.
    #[error("{text} is off the board, which runs from a1 to {last}")]
    OffBoard {
        /// The text given.
        text: String,
        /// The name of the top right cell.
        last: String,
    },
    /// The board has no column of that name or number.
    #[error("no such column as {text:?}; the columns are a to {last}, or 1 to {cols}")]
    NoSuchColumn {
        /// The text given.
        text: String,
        /// The name of the last column.
        last: String,
        /// The number of columns.
        cols: usize,
    },
}
