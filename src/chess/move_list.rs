//! Moves with their numbers and SAN.

use alloc::string::String;
use core::fmt;

use super::{Move, Position, WHITE};
use crate::game::Player;

/// An entry of a move list. It displays as `1. e4` for White and `1... e5` for Black.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberedMove {
    /// The move's number, which White's move shares with Black's reply.
    pub number: u32,
    /// Who played it.
    pub player: Player,
    /// The move in standard algebraic notation.
    pub san: String,
}

impl fmt::Display for NumberedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.number, dots(self.player), self.san)
    }
}

/// What follows the number of this player's move.
pub(super) fn dots(player: Player) -> &'static str {
    if player == WHITE { "." } else { "..." }
}

/// Numbers and names `moves`, which are known to be legal from `position` on.
pub(super) fn move_list(
    start: Position,
    moves: impl Iterator<Item = Move>,
) -> impl Iterator<Item = NumberedMove> {
    moves.scan(start, |position, mv| {
        Some(NumberedMove {
            number: position.move_number(),
            player: position.to_move(),
            san: position.play_and_name(mv),
        })
    })
}
