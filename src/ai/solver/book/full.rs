//! The values of all positions with up to nine stones that take a search over 5,000 nodes, and of
//! those after the slowest of them.
//!
//! A position's number has a ternary digit for each stone, 1 for the mover's and 2 for the
//! opponent's, column by column from the bottom, with a 0 between columns. Of two mirror images
//! the smaller number counts.
//!
//! `full.bin` lists the positions by their numbers, in blocks that are padded with zeros. An entry
//! is a LEB128 integer: 64 times the step from the number before it in the block, or from 0, plus
//! its value, plus 32.

use core::iter;

use crate::ai::solver::board::{Board, Standard};

pub const BLOCK_BYTES: usize = 64;
pub const VALUE_BITS: u32 = 6;
pub const VALUE_BIAS: i32 = 32;
/// With more stones than this, an entry might not fit 64 bits.
const MAX_STONES: u32 = 24;

/// The value of the position with this key.
pub(super) fn value(key: u64) -> Option<i32> {
    look_up(include_bytes!("full.bin"), number(key)?)
}

pub fn look_up(book: &[u8], wanted: u64) -> Option<i32> {
    let (blocks, _) = book.as_chunks::<BLOCK_BYTES>();
    let after = blocks.partition_point(|it| entries(it).next().is_some_and(|(n, _)| n <= wanted));
    let mut block = entries(&blocks[after.checked_sub(1)?]);
    block.find_map(|(number, value)| (number == wanted).then_some(value))
}

/// The numbers and values in a block.
fn entries(block: &[u8]) -> impl Iterator<Item = (u64, i32)> {
    let integers = block.split_inclusive(|byte| byte & 0x80 == 0);
    let integers = integers.map(|it| {
        it.iter()
            .rfold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7F))
    });
    integers.take_while(|&it| it != 0).scan(0, |number, entry| {
        *number += entry >> VALUE_BITS;
        Some((*number, (entry % (1 << VALUE_BITS)) as i32 - VALUE_BIAS))
    })
}

/// The number of the position with this key, if it has few enough stones to have one.
fn number(key: u64) -> Option<u64> {
    let cols = || 0..Standard.layout().cols;
    if cols().map(|col| Standard.height(key, col)).sum::<u32>() > MAX_STONES {
        return None;
    }
    let append = |number: u64, col: u32| {
        let stones =
            (0..Standard.height(key, col)).map(|row| key >> (col * Standard.stride() + row));
        let digits = iter::once(0).chain(stones.map(|bits| 2 - bits % 2));
        digits.fold(number, |number, digit| 3 * number + digit)
    };
    Some(cols().fold(0, append).min(cols().rev().fold(0, append)))
}

/// The number of a running game on the 6×7 board.
#[cfg(feature = "internals")]
pub fn number_of(game: &crate::gomoku::Gomoku) -> Option<u64> {
    number(crate::ai::solver::position::Position::of(&Standard, game).key(&Standard))
}
