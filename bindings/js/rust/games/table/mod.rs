//! A match.

mod request;
mod setup;
mod status;

use reihe::{AnyGame, play::Match};
use reihe_js::{Fields, Result, load, to_json};
use wasm_bindgen::prelude::*;

use super::game::GameHandle;

#[wasm_bindgen]
pub struct MatchHandle(Match<AnyGame>);

#[wasm_bindgen]
impl MatchHandle {
    /// A new match on a saved game.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, options: &Fields) -> Result<Self> {
        setup::new_match(load(game)?, options).map(Self)
    }

    pub fn load(save: &str) -> Result<Self> {
        load(save).map(Self)
    }

    pub fn request(&mut self, call: &str, args: &Fields) -> Result<()> {
        request::carry_out(&mut self.0, call, args)
    }

    pub fn status(&self) -> String {
        to_json(&status::view(&self.0))
    }

    pub fn game(&self) -> GameHandle {
        GameHandle(self.0.game().clone())
    }

    pub fn save(&self) -> String {
        to_json(&self.0)
    }
}
