//! Arguments, read straight from JavaScript's objects. Parsing them as JSON takes far more code.

use std::{fmt::Display, str::FromStr, time::Duration};

use reihe::{AnyGame, AnyMove, Cell, Game, Notation, NotationError, Player};
use wasm_bindgen::prelude::*;

use crate::{Failure, Result};

#[wasm_bindgen]
extern "C" {
    /// An object whose fields have passed the checks of `src/check.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    #[derive(Clone)]
    pub type Fields;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn flag(this: &Fields, key: &str) -> Option<bool>;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn number(this: &Fields, key: &str) -> Option<f64>;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn bigint(this: &Fields, key: &str) -> Option<u64>;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn text(this: &Fields, key: &str) -> Option<String>;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn texts(this: &Fields, key: &str) -> Option<Vec<String>>;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn object(this: &Fields, key: &str) -> Option<Fields>;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn objects(this: &Fields, key: &str) -> Option<Vec<Fields>>;
}

impl Fields {
    pub fn integer<T: TryFrom<u64>>(&self, key: &str) -> Option<T> {
        (self.number(key)? as u64).try_into().ok()
    }

    pub fn player(&self, key: &str) -> Option<Player> {
        Player::new(self.integer(key)?)
    }

    /// From milliseconds, with any fraction.
    pub fn duration(&self, key: &str) -> Option<Duration> {
        let millis = self.number(key)?;
        let nanos = ((millis - millis.trunc()) * 1e6 + 0.5) as u64;
        Some(Duration::from_millis(millis as u64) + Duration::from_nanos(nanos))
    }

    /// What a text names, such as a level.
    pub fn named<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>> {
        self.text(key).as_deref().map(parse).transpose()
    }

    /// The cell that is given by its `row` and `col`.
    pub fn cell(&self) -> Option<Cell> {
        Some(Cell::new(self.integer("row")?, self.integer("col")?))
    }

    /// The move that is given by its `name` or its [cell](Self::cell). It need not be legal.
    pub fn move_in(&self, game: &AnyGame) -> Result<AnyMove> {
        match (self.cell(), game) {
            (None, _) => parse_move(game, &self.text("name").unwrap_or_default()),
            (Some(cell), AnyGame::Rows(_)) => Ok(cell.into()),
            (Some(cell), AnyGame::Contest(contest)) => Ok(contest.action_at(cell).into()),
            (Some(_), _) => {
                let message = "a chess move is text, such as \"e2e4\" or \"Nf3\"";
                Err(Failure::new("invalid_argument", message))
            }
        }
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str) -> Result<T> {
    name.parse().map_err(Failure::with("invalid_argument"))
}

pub fn parse_move(game: &AnyGame, name: &str) -> Result<AnyMove> {
    game.parse_move(name).map_err(|error| {
        let is_running = game.board().is_some_and(|it| it.outcome().is_none());
        match error {
            // A row game reads every move but one into a full column.
            NotationError::Illegal(_) if is_running => Failure::new("occupied", error),
            _ => Failure::of_name(game, &error, &error),
        }
    })
}
