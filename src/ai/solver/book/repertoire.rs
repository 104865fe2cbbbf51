//! Best moves for the positions with up to nine stones that Hard meets in a game of its own.
//!
//! A line of `repertoire.txt` is `MOVES VALUE`, with columns from 1. The last move is a best one, and
//! the value is that of the position after it. Short lines come first.

use crate::ai::solver::board::{Board, Standard};

const BOOK: &str = include_str!("repertoire.txt");

/// The best move, or two that mirror each other, and the value of the position with this `key`.
pub(super) fn look_up(key: u64) -> Option<(u64, i32)> {
    let heights = (0..Standard.layout().cols).map(|col| Standard.height(key, col));
    let stones = heights.sum::<u32>() as usize;
    let mut lines = BOOK.lines().filter_map(|line| line.split_once(' '));
    if stones >= lines.clone().next_back()?.0.len() {
        return None;
    }
    let mirrored = Standard.mirror(key);
    lines.find_map(|(moves, value)| {
        let (before, &[best]) = moves.as_bytes().split_at_checked(stones)? else {
            return None;
        };
        let found = key_after(before);
        let col = col_of(best);
        let cell = 1 << (col * Standard.stride() + Standard.height(found, col));
        let cells = match (found == key, found == mirrored) {
            (false, false) => return None,
            (true, false) => cell,
            (false, true) => Standard.mirror(cell),
            (true, true) => cell | Standard.mirror(cell),
        };
        Some((cells, -value.parse::<i32>().ok()?))
    })
}

fn col_of(digit: u8) -> u32 {
    u32::from(digit - b'1')
}

fn key_after(moves: &[u8]) -> u64 {
    let (mover, taken) = moves.iter().fold((0, 0), |(mover, taken), &digit| {
        let cell = Standard.playable(taken) & Standard.column(col_of(digit));
        (mover ^ taken, taken | cell)
    });
    mover | (taken + Standard.bottom())
}
