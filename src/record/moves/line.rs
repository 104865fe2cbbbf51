//! One line of a list: moves and perhaps a result, or a title, or a comment.

use alloc::{string::String, vec::Vec};

use super::PASS;
use crate::game::is_separator;
use crate::gomoku::{Cell, ParseCellError, Rules};
use crate::record::{error::Fault, result};
use crate::text::{self, strip_prefix_in_any_case, take_while, trim};

const COMMENT_MARKS: [&str; 3] = ["#", "//", "%"];

/// Takes the next line that holds more than a comment, and cuts that off.
pub(in crate::record) fn take_line<'a>(rest: &mut &'a str) -> Option<&'a str> {
    loop {
        let mut line = text::take_line(rest)?;
        for mark in COMMENT_MARKS {
            // `contains` is much the quicker, and mostly says no.
            if line.contains(mark) {
                line = line.split_once(mark).map_or(line, |(before, _)| before);
            }
        }
        if !line.chars().all(is_separator) {
            return Some(trim(line));
        }
    }
}

/// All that [`take_line`] would take.
pub(in crate::record) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || take_line(&mut text))
}

pub(in crate::record) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a line is prose, a date or a rule of dashes. Moves with a typing error are not, nor
/// are the tags of another format.
pub(in crate::record) fn is_title(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '^');
    let words = words.filter(|word| word.contains(char::is_alphabetic));
    let Some(first) = words.clone().next() else {
        return true;
    };
    let is_tag = line.starts_with('<') || (line.starts_with('[') && line.contains('"'));
    !is_tag
        && !looks_like_move(first)
        && words.clone().any(|word| word.len() > 2)
        && 2 * words.clone().filter(|word| looks_like_move(word)).count() < words.count()
}

/// On any board, so that a move that is off this one is reported.
fn looks_like_move(word: &str) -> bool {
    let mut rest = word;
    let letters = take_while(&mut rest, |c| c.is_ascii_alphabetic());
    let is_cell = matches!(letters.len(), 1 | 2) && rest.starts_with(|c: char| c.is_ascii_digit());
    is_cell || word.starts_with('^') || word.eq_ignore_ascii_case(PASS)
}

/// The moves that were read, with `None` for a pass, and the result in SGF's words.
#[derive(Default)]
pub(in crate::record) struct List {
    pub(in crate::record) cells: Vec<Option<Cell>>,
    pub(in crate::record) result: Option<String>,
}

impl List {
    /// Adds a line's moves and result, up to the first fault.
    pub(in crate::record) fn read<'a>(
        &mut self,
        line: &'a str,
        rules: Rules,
    ) -> Result<(), Fault<'a>> {
        let mut rest = line.trim_end_matches(is_separator);
        loop {
            take_while(&mut rest, is_separator);
            if rest.is_empty() {
                return Ok(());
            } else if let Some(stated) = result::after_moves(rest) {
                self.result = Some(stated);
                return Ok(());
            } else if let Some(after) = strip_move_number(rest) {
                rest = after;
            } else if let Some(after) = strip_prefix_in_any_case(rest, PASS) {
                rest = after;
                self.cells.push(None);
            } else {
                self.cells.push(Some(take_cell(&mut rest, rules)?));
            }
        }
    }
}

pub(in crate::record) fn strip_move_number(mut text: &str) -> Option<&str> {
    let digits = take_while(&mut text, |c| c.is_ascii_digit());
    text.strip_prefix(['.', ')']).filter(|_| !digits.is_empty())
}

fn take_cell<'a>(rest: &mut &'a str, rules: Rules) -> Result<Cell, Fault<'a>> {
    let start = *rest;
    let is_pop = rest.strip_prefix('^').map(|after| *rest = after).is_some();
    if take_while(rest, |c| c.is_ascii_alphabetic()).is_empty() || !is_pop {
        take_while(rest, |c| c.is_ascii_digit());
    }
    let name = &start[..start.len() - rest.len()];
    rules.parse_cell(name).map_err(|error| match error {
        ParseCellError::OffBoard { .. } => Fault::off_board(name, rules),
        _ => no_move(start),
    })
}

/// The fault of the word with which `text` begins.
pub(super) fn no_move(mut text: &str) -> Fault<'_> {
    let word = take_while(&mut text, |c| !is_separator(c));
    Fault::unexpected(word, "a move such as h8")
}
