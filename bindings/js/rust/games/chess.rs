//! What only chess has.

use reihe::chess::{Chess, Move, Position, Square};
use reihe::{Game, Notation};
use reihe_js::{Failure, Result, parse_move, to_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::game::GameHandle;

#[wasm_bindgen]
impl GameHandle {
    pub fn chess(fen: Option<String>) -> Result<Self> {
        let game = fen.map_or_else(|| Ok(Chess::new()), |fen| Chess::from_fen(&fen));
        Ok(Self(
            game.map_err(Failure::with("invalid_position"))?.into(),
        ))
    }

    /// A line from here, with each move in SAN and in UCI.
    pub fn line(&self, moves: Vec<String>) -> Result<String> {
        let (mut game, mut names) = (self.0.clone(), Vec::new());
        for name in moves {
            let mv = parse_move(&game, &name)?;
            let uci = Move::try_from(mv).map_err(|it| Failure::of_move(&game, it))?;
            names.push(vec![game.move_name(mv), uci.to_string()]);
            game.play(mv).map_err(|it| Failure::of_move(&game, it))?;
        }
        Ok(to_json(&names))
    }
}

#[derive(Serialize)]
pub struct ChessView<'a> {
    fen: &'a Position,
    cells: Vec<Vec<Option<String>>>,
    moves: Vec<Move>,
    san: Vec<String>,
    legal_moves: Vec<Move>,
    checked_king: Option<String>,
}

impl<'a> ChessView<'a> {
    pub fn new(game: &'a Chess, is_running: bool) -> Self {
        let position = game.position();
        let letter = |file, rank| Some(position.piece_at(Square::new(file, rank)?)?.to_string());
        let rank = |rank| (0..8).map(|file| letter(file, rank)).collect();
        Self {
            fen: position,
            cells: (0..8).rev().map(rank).collect(),
            moves: game.history().collect(),
            san: game.move_list().map(|mv| mv.san).collect(),
            legal_moves: game.legal_moves().filter(|_| is_running).collect(),
            checked_king: position.checked_king().map(|square| square.to_string()),
        }
    }
}
