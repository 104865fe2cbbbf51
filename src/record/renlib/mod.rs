//! RenLib's libraries: after a header, the nodes of one tree, each before its children.
//!
//! ```text
//! point     16 × row + column + 1, or 0 for the root or a pass
//! flags
//! flags     two more bytes of them, if EXTENDED
//! comment   if COMMENT; it ends in one or two zeros, to an even length
//!           if OLD_COMMENT, it ends with the first byte whose top bit is set
//! label     the same, if LABEL
//! ```
//!
//! RenLib shows a node's label on its point before the move is made. So in a [`Tree`]
//! the label belongs to the parent.

mod read;
mod write;

use alloc::format;

use super::error::ByteFault;
use super::{ReadErrorKind, Tree, WriteError};
use crate::gomoku::Rules;

pub(super) use read::read;
pub(super) use write::write;

pub(super) const SIDE: usize = 15;

const MAGIC: &[u8] = b"\xffRenLib\xff";
const VERSION: [u8; 2] = [3, 4];
const HEADER_LEN: usize = 20;
/// The oldest files have no header, and begin with the point h8.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
const LABEL: u16 = 0x0001;

/// Separates a comment's first line, which RenLib shows in a field of its own, from the rest.
const COMMENT_BREAK: char = '\x08';
/// Our property for the node at which RenLib opens the library.
const START: &str = "START";

/// Whether the bytes have the header, or else might be a library without one.
pub(super) fn matches(bytes: &[u8], is_named: bool) -> bool {
    bytes.starts_with(MAGIC) || (is_named && bytes.first() == Some(&CENTRE))
}

/// RenLib's files name neither rules nor board.
pub(super) fn empty_tree(asked: Option<Rules>) -> Result<Tree, ByteFault> {
    Tree::for_file(asked, None, Some((SIDE, SIDE)), Rules::renju())
        .map_err(|cause| (0, ReadErrorKind::Size(cause)))
}

pub(super) fn check_board(rules: Rules) -> Result<(), WriteError> {
    match (rules.rows(), rules.cols()) {
        (SIDE, SIDE) => Ok(()),
        _ => Err(WriteError::Board("of 15x15")),
    }
}

pub(super) fn off_board(offset: usize, point: u8) -> ByteFault {
    let (text, rows, cols) = (format!("{point:#04x}"), SIDE, SIDE);
    (offset, ReadErrorKind::OffBoard { text, rows, cols })
}
