//! A game of any kind.

use reihe::tournament::Contest;
use reihe::{AnyGame, CountError, Game, Gomoku, MoveError, Notation, Player, Rules};
use reihe_js::{Failure, Fields, OutcomeView, Result, load, parse, to_json};
use wasm_bindgen::prelude::*;

use super::position;

#[wasm_bindgen]
pub struct GameHandle(pub(super) AnyGame);

/// Making a game.
#[wasm_bindgen]
impl GameHandle {
    pub fn named(name: &str) -> Result<Self> {
        name.parse()
            .map(Self)
            .map_err(Failure::with("invalid_rules"))
    }

    pub fn load(save: &str) -> Result<Self> {
        load(save).map(Self)
    }

    #[wasm_bindgen(js_name = ofSize)]
    pub fn of_size(z: usize, s: usize, n: usize, p: usize) -> Result<Self> {
        let game = Gomoku::new(z, s, n, p).map_err(Failure::with("invalid_rules"))?;
        Ok(Self(game.into()))
    }

    #[wasm_bindgen(js_name = ofRules)]
    pub fn of_rules(name: &str) -> Result<Self> {
        Ok(Self(Gomoku::with_rules(rules(name)?).into()))
    }

    #[wasm_bindgen(js_name = ofCells)]
    pub fn of_cells(name: &str, cells: &[i32], width: usize, to_move: Option<u8>) -> Result<Self> {
        let rules = rules(name)?;
        if width != rules.cols() {
            let message = format!("the board has {} columns, not {width}", rules.cols());
            return Err(Failure::new("invalid_position", message));
        }
        let game = match to_move.and_then(Player::new) {
            Some(to_move) => Gomoku::from_puzzle(rules, cells, to_move),
            None => Gomoku::from_cells(rules, cells),
        };
        Ok(Self(
            game.map_err(Failure::with("invalid_position"))?.into(),
        ))
    }

    pub fn contest(name: &str, opening: &str) -> Result<Self> {
        let contest = Contest::new(rules(name)?, parse(opening)?);
        Ok(Self(
            contest.map_err(Failure::with("invalid_rules"))?.into(),
        ))
    }
}

/// What all games have.
#[wasm_bindgen]
impl GameHandle {
    pub fn kind(&self) -> String {
        position::kind(&self.0).into()
    }

    pub fn name(&self) -> String {
        self.0.name()
    }

    pub fn players(&self) -> usize {
        self.0.players()
    }

    #[wasm_bindgen(js_name = toMove)]
    pub fn to_move(&self) -> u8 {
        self.0.to_move().number()
    }

    pub fn outcome(&self) -> String {
        to_json(&self.0.outcome().map(OutcomeView::from))
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> String {
        let names = self.0.legal_moves().map(|mv| self.0.move_name(mv));
        to_json(&Vec::from_iter(names))
    }

    pub fn play(&mut self, input: &Fields) -> Result<()> {
        let played = self.0.play(input.move_in(&self.0)?);
        played.map_err(|error| Failure::of_move(&self.0, error))
    }

    #[wasm_bindgen(js_name = playMoves)]
    pub fn play_moves(&mut self, list: &str) -> Result<()> {
        let played = self.0.play_moves(list);
        played.map_err(|error| Failure::of_name(&self.0, &error.cause, &error))
    }

    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|mv| self.0.move_name(mv))
    }

    pub fn position(&self) -> String {
        to_json(&position::view(&self.0, self.0.outcome().is_none()))
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    pub fn save(&self) -> String {
        to_json(&self.0)
    }
}

/// What only one kind of game has. Only its TypeScript class calls it.
#[wasm_bindgen]
impl GameHandle {
    pub fn setze(&mut self, i: usize, j: usize) -> Result<bool> {
        self.place(|game| game.setze(i, j))
    }

    #[wasm_bindgen(js_name = dropIn)]
    pub fn drop_in(&mut self, col: usize) -> Result<bool> {
        self.place(|game| game.drop_in(col))
    }

    #[wasm_bindgen(js_name = istReihe)]
    pub fn ist_reihe(&mut self, i: usize, j: usize) -> Result<bool> {
        self.rows()?.istReihe(i, j).map_err(miscount)
    }

    pub fn zaehle(&mut self, i: usize, j: usize, inc_i: i32, inc_j: i32) -> Result<usize> {
        self.rows()?.zaehle(i, j, inc_i, inc_j).map_err(miscount)
    }

    pub fn reset(&mut self) -> Result<()> {
        self.rows().map(Gomoku::reset)
    }

    /// The stones of a contest.
    pub fn board(&self) -> Result<Self> {
        Ok(Self(self.0.board().ok_or_else(other_game)?.clone().into()))
    }
}

impl GameHandle {
    fn rows(&mut self) -> Result<&mut Gomoku> {
        match &mut self.0 {
            AnyGame::Rows(game) => Ok(game),
            _ => Err(other_game()),
        }
    }

    fn place(
        &mut self,
        place: impl FnOnce(&mut Gomoku) -> std::result::Result<bool, MoveError>,
    ) -> Result<bool> {
        place(self.rows()?).map_err(|error| Failure::of_move(&self.0, error))
    }
}

fn rules(name: &str) -> Result<Rules> {
    name.parse().map_err(Failure::with("invalid_rules"))
}

fn other_game() -> Failure {
    Failure::new("invalid_argument", "it is another game")
}

fn miscount(error: CountError) -> Failure {
    match error {
        CountError::OffBoard(_) => Failure::new("off_board", error),
        _ => Failure::new("invalid_argument", error),
    }
}
