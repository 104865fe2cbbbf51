//! Moves, sides and outcomes as people write them.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::{Game, Outcome, Player};
use crate::text::{excerpt, is_blank, take_while, trim};

/// What may follow the last move of a list.
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// A [`Game`] that names its moves and reads them back.
///
/// Only [`move_name`](Self::move_name) is required.
///
/// ```
/// use reihe::{Game, Gomoku, Notation, Rules};
///
/// let mut game = Gomoku::with_rules(Rules::connect_four());
/// game.play_moves("4453")?;
/// let cell = game.parse_move("d")?;
/// assert_eq!(game.move_name(cell), "d3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Notation: Game {
    /// The name of a move, in the position before it. No two legal moves may share one.
    fn move_name(&self, mv: Self::Move) -> String;

    /// Reads a move. It need not be legal. By default it is the legal move of that name.
    ///
    /// # Errors
    ///
    /// If the text names no move in this position.
    fn parse_move(&self, text: &str) -> Result<Self::Move, NotationError> {
        let text = trim(text);
        let named = self.legal_moves().find(|&mv| self.move_name(mv) == text);
        named.ok_or_else(|| match self.outcome() {
            Some(_) => NotationError::illegal("the game is over"),
            None => NotationError::illegal(format!("{:?} is no legal move", excerpt(text))),
        })
    }

    /// The start of a list that is its first move. By default that is the first word.
    ///
    /// Override it if moves may be written without a space between them, or with one inside.
    fn first_move_text<'a>(&self, list: &'a str) -> &'a str {
        first_word(list)
    }

    /// Why a move was refused, in a player's terms. By default it is the error's own message.
    fn describe_refusal(&self, error: Self::Error) -> String {
        error.to_string()
    }

    /// What a player is called now, such as `Black`. By default it is `Player 1` and so on.
    fn side_name(&self, player: Player) -> String {
        format!("Player {player}")
    }

    /// An outcome in words, such as `Black wins by resignation`.
    fn describe_outcome(&self, outcome: Outcome) -> String {
        outcome.describe(|winner| self.side_name(winner))
    }

    /// Plays the move of this name, and returns it.
    ///
    /// # Errors
    ///
    /// If the text names no legal move. The game is then unchanged.
    fn play_named(&mut self, text: &str) -> Result<Self::Move, NotationError> {
        let mv = self.parse_move(text)?;
        let played = self.play(mv).map(|()| mv);
        played.map_err(|error| NotationError::illegal(self.describe_refusal(error)))
    }

    /// Plays a list as people type it: `h8 i9`, `h8, i9`, `h8i9`, `4453` or `1. e4 e5 2. Nf3 *`.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be read or played. The game is then unchanged.
    fn play_moves(&mut self, mut list: &str) -> Result<(), MoveListError> {
        let (mut game, mut number) = (self.clone(), 0);
        while let Some(text) = take_move(&game, &mut list) {
            number += 1;
            (game.play_named(text)).map_err(|cause| MoveListError::new(number, text, cause))?;
        }
        *self = game;
        Ok(())
    }

    /// Reads a list of moves that are all legal in this one position.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be read or played.
    fn parse_alternatives(&self, mut list: &str) -> Result<Vec<Self::Move>, MoveListError> {
        let (mut game, mut moves) = (self.clone(), Vec::new());
        while let Some(text) = take_move(self, &mut list) {
            let refused = |cause| MoveListError::new(moves.len() + 1, text, cause);
            moves.push(game.play_named(text).map_err(refused)?);
            game.undo();
        }
        Ok(moves)
    }

    /// The names of moves that are played one after the other from here, as far as they are legal.
    fn line_names(&self, line: &[Self::Move]) -> Vec<String> {
        names_and_undo(&mut self.clone(), line)
    }
}

/// As [`Notation::line_names`], without a copy of the game.
pub(crate) fn names_and_undo<G: Notation>(game: &mut G, line: &[G::Move]) -> Vec<String> {
    let names = Vec::from_iter(line.iter().map_while(|&mv| {
        let name = game.move_name(mv);
        game.play(mv).ok().map(|()| name)
    }));
    names.iter().for_each(|_| _ = game.undo());
    names
}

/// The last two are the commas of Chinese and Japanese keyboards.
pub(crate) fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '，' | '、')
}

pub(crate) fn first_word(mut list: &str) -> &str {
    take_while(&mut list, |c| !is_separator(c))
}

/// What follows a move number such as `12.`, `12...` or `12)`, if the text begins with one.
fn strip_move_number(mut text: &str) -> Option<&str> {
    let digits = take_while(&mut text, |c| c.is_ascii_digit());
    let marks = take_while(&mut text, |c| matches!(c, '.' | '…' | ')'));
    (!digits.is_empty() && !marks.is_empty()).then_some(text)
}

fn take_move<'a>(game: &impl Notation, list: &mut &'a str) -> Option<&'a str> {
    *list = list.trim_matches(is_separator);
    while let Some(rest) = strip_move_number(list) {
        *list = rest.trim_start_matches(is_separator);
    }
    if list.is_empty() || RESULTS.contains(list) {
        return None;
    }
    // Whatever a game answers, the list gets shorter.
    let length = game.first_move_text(list).len();
    let split = list.split_at_checked(length).filter(|_| length > 0);
    let (text, rest) = split.unwrap_or_else(|| list.split_at(first_word(list).len()));
    *list = rest;
    Some(text)
}

/// Why a text names no move that can be played. Its message is for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The text is no move in any position.
    #[error("{0}")]
    Syntax(String),
    /// It names a place that the board does not have.
    #[error("{0}")]
    OffBoard(String),
    /// It names a move that this position does not allow.
    #[error("{0}")]
    Illegal(String),
}

impl NotationError {
    pub(crate) fn illegal(message: impl Into<String>) -> Self {
        Self::Illegal(message.into())
    }
}

/// The first move of a list that cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({text}): {cause}")]
#[non_exhaustive]
pub struct MoveListError {
    /// Its place in the list, from 1.
    pub number: usize,
    /// What is written there, cut short if it is long.
    pub text: String,
    /// What is wrong with it.
    pub cause: NotationError,
}

impl MoveListError {
    fn new(number: usize, text: &str, cause: NotationError) -> Self {
        let text = excerpt(text);
        Self {
            number,
            text,
            cause,
        }
    }
}
