//! Move lists: `h8 i9`, `h8i9`, `1. H8, I9`.

use alloc::{string::String, vec::Vec};

use super::error::Fault;
use super::text::{is_blank, strip_prefix_in_any_case, take_while};
use super::{Record, WriteError};
use crate::{Cell, ParseCellError, Rules};

const PASS: &str = "pass";

/// Turns a cell into the one that has its name under [`Rules::cell_name`], and back.
pub(super) type Orientation = fn(Rules, Cell) -> Cell;

pub(super) fn from_bottom(_: Rules, cell: Cell) -> Cell {
    cell
}

pub(super) fn from_top(rules: Rules, cell: Cell) -> Cell {
    Cell::new(rules.rows() - 1 - cell.row, cell.col)
}

pub(super) fn read(
    mut rest: &str,
    asked: Option<Rules>,
    orient: Orientation,
) -> Result<Record, Fault<'_>> {
    let mut record = Record::for_list(asked, Rules::freestyle());
    let rules = record.rules;
    loop {
        take_while(&mut rest, is_separator);
        if rest.is_empty() {
            return Ok(record);
        } else if let Some(after) = strip_move_number(rest) {
            rest = after;
        } else if let Some(after) = strip_prefix_in_any_case(rest, PASS) {
            rest = after;
            record.push_in_turn(None);
        } else {
            let cell = take_cell(&mut rest, rules)?;
            record.push_in_turn(Some(orient(rules, cell)));
        }
    }
}

/// The last two are the commas of Chinese and Japanese keyboards.
pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '，' | '、')
}

fn strip_move_number(mut text: &str) -> Option<&str> {
    let digits = take_while(&mut text, |c| c.is_ascii_digit());
    text.strip_prefix('.').filter(|_| !digits.is_empty())
}

fn take_cell<'a>(rest: &mut &'a str, rules: Rules) -> Result<Cell, Fault<'a>> {
    let mut start = *rest;
    take_while(rest, |c| c.is_ascii_alphabetic());
    take_while(rest, |c| c.is_ascii_digit());
    let name = &start[..start.len() - rest.len()];
    rules.parse_cell(name).map_err(|error| match error {
        ParseCellError::OffBoard { .. } => Fault::off_board(name, rules),
        _ => {
            let word = take_while(&mut start, |c| !is_separator(c));
            Fault::unexpected(word, "a move such as h8")
        }
    })
}

pub(super) fn write(record: &Record, orient: Orientation) -> Result<String, WriteError> {
    record.check_in_turn()?;
    let rules = record.rules;
    let names = record.entries.iter().map(|entry| match entry.cell() {
        Some(cell) => rules.cell_name(orient(rules, cell)),
        None => PASS.into(),
    });
    Ok(names.collect::<Vec<_>>().join(" ") + "\n")
}
