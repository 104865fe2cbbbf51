//! [`Chess`] as a [`Notation`]: standard algebraic notation.

use alloc::string::{String, ToString};

use super::{Chess, Move, MoveError, SanError, piece};
use crate::game::{Game, Notation, NotationError, Player, first_word};

impl Notation for Chess {
    /// The move in SAN, or as in UCI if it is not legal.
    fn move_name(&self, mv: Move) -> String {
        self.position().san(mv).unwrap_or_else(|_| mv.to_string())
    }

    /// Whatever [`Position::parse_san`](super::Position::parse_san) reads.
    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        // An illegal move in UCI is still a move, and playing it gives the precise refusal.
        let san = |_| self.position().parse_san(text);
        text.parse().or_else(san).map_err(|error| match error {
            SanError::Syntax(_) => NotationError::Syntax(error.to_string()),
            _ if self.outcome().is_some() => {
                NotationError::Illegal(MoveError::GameOver.to_string())
            }
            _ => NotationError::Illegal(error.to_string()),
        })
    }

    /// A word, with any `e.p.` after it.
    fn first_move_text<'a>(&self, list: &'a str) -> &'a str {
        let word = first_word(list);
        let rest = list[word.len()..].trim_start();
        match rest.starts_with("e.p.") {
            true => &list[..list.len() - rest.len() + first_word(rest).len()],
            false => word,
        }
    }

    fn side_name(&self, player: Player) -> String {
        piece::side_name(player).into()
    }
}
