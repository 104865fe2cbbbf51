//! Stepping through a stored game.

use super::record::Record;
use crate::{
    chess::{Chess, Move, Piece, Position},
    game::{Game, Outcome},
};

/// A place in a [`Record`] that steps forward and back. The place is at first the end.
///
/// ```
/// use reihe::chess::pgn;
///
/// let mut replay = pgn::read("1. e4 d5 2. exd5").next().unwrap()?.replay();
/// assert_eq!(replay.captured().count(), 1);
///
/// assert_eq!(replay.back(), "e4d5".parse().ok());
/// assert_eq!(replay.ply(), 2);
/// # Ok::<(), pgn::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    record: Record,
    game: Chess,
    outcome: Option<Outcome>,
}

impl Record {
    /// A replay of a copy of this record, which stands after the last move.
    pub fn replay(&self) -> Replay {
        let mut game = Chess::from_position(self.start().clone());
        self.moves().iter().for_each(|&mv| game.play_legal(mv));
        Replay {
            record: self.clone(),
            outcome: game.outcome(),
            game,
        }
    }
}

impl Replay {
    /// The result on the board after the record's last move, whatever the file states.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The whole game, with its tags and notes.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The number of moves played so far.
    pub fn ply(&self) -> usize {
        self.game.history().len()
    }

    /// The position after those moves.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The moves played so far, the oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.game.history()
    }

    /// Both sides' pieces that were captured so far, in that order.
    pub fn captured(&self) -> impl Iterator<Item = Piece> {
        self.game.captured()
    }

    /// Plays the next move and returns it, or `None` at the end.
    pub fn forward(&mut self) -> Option<Move> {
        let mv = *self.record.moves().get(self.ply())?;
        self.game.play_legal(mv);
        Some(mv)
    }

    /// Takes back the last move and returns it, or `None` at the start.
    pub fn back(&mut self) -> Option<Move> {
        self.game.undo()
    }

    /// Goes to the position after `ply` moves, or to the end if there are fewer.
    pub fn seek(&mut self, ply: usize) {
        while self.ply() > ply && self.back().is_some() {}
        while self.ply() < ply && self.forward().is_some() {}
    }
}
