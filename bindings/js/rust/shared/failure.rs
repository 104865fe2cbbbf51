//! The crate's errors with the codes that `src/error.ts` lists.

use std::fmt::Display;

use reihe::tournament::ActionError;
use reihe::{AnyGame, AnyMoveError, Game, MoveError, Notation, NotationError, play::MatchError};
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    type ReiheError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> ReiheError;
}

/// It is thrown as a `ReiheError`.
#[derive(Debug)]
pub struct Failure {
    code: &'static str,
    message: String,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Display) -> Self {
        let message = message.to_string();
        Self { code, message }
    }

    /// For `map_err`.
    pub fn with<E: Display>(code: &'static str) -> impl Fn(E) -> Self {
        move |error| Self::new(code, error)
    }

    /// The game has refused a move.
    pub fn of_move(game: &AnyGame, error: impl Into<AnyMoveError>) -> Self {
        let error = error.into();
        let code = match error {
            _ if game.outcome().is_some() => "game_over",
            AnyMoveError::Rows(cause) | AnyMoveError::Contest(ActionError::Board(cause)) => {
                match cause {
                    MoveError::OffBoard(_) | MoveError::NoSuchColumn(_) => "off_board",
                    MoveError::Occupied(_) | MoveError::ColumnFull(_) => "occupied",
                    MoveError::Foul(..) => "foul",
                    _ => "illegal_move",
                }
            }
            _ => "illegal_move",
        };
        Self::new(code, game.describe_refusal(error))
    }

    /// A text names no move in the game. `message` may say more than the cause.
    pub fn of_name(game: &AnyGame, cause: &NotationError, message: impl Display) -> Self {
        let code = match cause {
            NotationError::Syntax(_) => "invalid_move",
            NotationError::OffBoard(_) => "off_board",
            _ if game.outcome().is_some() => "game_over",
            _ => "illegal_move",
        };
        Self::new(code, message)
    }

    pub fn of_match(game: &AnyGame, error: MatchError<AnyMoveError>) -> Self {
        use MatchError::*;
        let code = match error {
            Illegal(error) => return Self::of_move(game, error),
            RoundOver => "game_over",
            ComputerToMove | HumanToMove | OutOfTurn { .. } => "out_of_turn",
            AlreadyAnswered | BeforeUndo | EarlierRound | UnknownRevision(_) => "stale_revision",
            NoSuchPlayer(_) => "invalid_argument",
            NothingToUndo => "nothing_to_undo",
            NothingToRedo => "nothing_to_redo",
            _ => "not_allowed",
        };
        Self::new(code, error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        ReiheError::new(failure.code, &failure.message).into()
    }
}
