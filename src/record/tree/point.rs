//! Cells as properties name them: a letter for the column, and one for the row.

use alloc::string::String;

use crate::game::Player;
use crate::gomoku::{Cell, Rules};
use crate::record::error::Fault;
use crate::record::setup::Block;
use crate::text::trim;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The longest side of a board that SGF can hold.
pub(in crate::record) const MAX_SIDE: usize = LETTERS.len();
/// On a larger board, which is never written as SGF, the letters go on from this character.
const BEYOND: u32 = 0x100;

pub(crate) fn fits_sgf(rules: Rules) -> bool {
    side(rules) <= MAX_SIDE
}

/// The letters that a board needs. A pop is the point below its column.
fn side(rules: Rules) -> usize {
    (rules.rows() + usize::from(rules.has_pops())).max(rules.cols())
}

pub(in crate::record) fn name(cell: Cell) -> String {
    let letter = |index: usize| match LETTERS.get(index) {
        Some(&letter) => Some(letter.into()),
        None => char::from_u32(BEYOND + index as u32),
    };
    [cell.col, cell.row]
        .into_iter()
        .filter_map(letter)
        .collect()
}

pub(in crate::record) fn parse(value: &str, rules: Rules) -> Result<Cell, Fault<'_>> {
    parse_if(value, rules, Rules::contains)
}

fn parse_if(value: &str, rules: Rules, fits: fn(Rules, Cell) -> bool) -> Result<Cell, Fault<'_>> {
    // Capitals are points of their own only on a board that needs them.
    let capitals = if side(rules) > 26 { 26 } else { 0 };
    let index = |letter: char| match letter {
        'a'..='z' => Some(letter as usize - 'a' as usize),
        'A'..='Z' => Some(letter as usize - 'A' as usize + capitals),
        _ if fits_sgf(rules) => None,
        _ => Some(u32::from(letter).checked_sub(BEYOND)? as usize),
    };
    let mut indexes = value.chars().map(index);
    match (indexes.next(), indexes.next(), indexes.next()) {
        (Some(Some(col)), Some(Some(row)), None) => Some(Cell::new(row, col))
            .filter(|&cell| fits(rules, cell))
            .ok_or_else(|| Fault::off_board(value, rules)),
        _ => Err(Fault::unexpected(value, "a point such as hh")),
    }
}

/// A point or a pop, or `None` for a pass.
pub(in crate::record) fn parse_move(value: &str, rules: Rules) -> Result<Option<Cell>, Fault<'_>> {
    let value = trim(value);
    match parse_if(value, rules, Rules::has_move) {
        // `tt` is a pass only where it is no point.
        Err(_) if value.is_empty() || value.eq_ignore_ascii_case("tt") => Ok(None),
        cell => cell.map(Some),
    }
}

/// A point, or a rectangle such as `aa:cc`.
pub(in crate::record) fn parse_block(
    owner: Option<Player>,
    value: &str,
    rules: Rules,
) -> Result<Block, Fault<'_>> {
    let (a, b) = value.split_once(':').unwrap_or((value, value));
    let (a, b) = (parse(trim(a), rules)?, parse(trim(b), rules)?);
    Ok(Block::new(owner, a, b))
}
