//! Saving with serde. The format is described in `docs/saving.md`.

use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Gomoku;
use super::cell::Cell;
use super::rules::Rules;
use crate::game::{Game, Player};
use crate::version::Version;

/// Saves as its short name.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        name.parse().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Gomoku", deny_unknown_fields)]
pub(crate) struct SavedGame {
    version: Version<1>,
    rules: Rules,
    setup: Option<SavedSetup>,
    moves: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Setup", deny_unknown_fields)]
struct SavedSetup {
    cells: Vec<i32>,
    to_move: Player,
    stones_left: usize,
}

impl SavedGame {
    pub(crate) fn load(self) -> Result<Gomoku, String> {
        let mut game = match self.setup {
            Some(setup) => setup.load(self.rules)?,
            None => Gomoku::with_rules(self.rules),
        };
        for (number, cell) in (1..).zip(self.moves) {
            game.play(cell)
                .map_err(|error| format!("move {number}: {error}"))?;
        }
        Ok(game)
    }
}

impl SavedSetup {
    /// Accepts exactly what one of the two public constructors can make.
    fn load(self, rules: Rules) -> Result<Gomoku, String> {
        let puzzle = Gomoku::from_puzzle(rules, &self.cells, self.to_move)
            .map_err(|error| format!("set-up position: {error}"))?;
        let fits = |game: &Gomoku| {
            game.to_move() == self.to_move && game.stones_left() == self.stones_left
        };
        Some(puzzle)
            .filter(fits)
            .or_else(|| Gomoku::from_cells(rules, &self.cells).ok().filter(fits))
            .ok_or_else(|| {
                let (player, stones) = (self.to_move, self.stones_left);
                format!(
                    "set-up position: player {player} cannot have {stones} stones left to place"
                )
            })
    }
}

/// Saves the format version, the rules, any set-up position, and the moves.
impl Serialize for Gomoku {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let setup = self.setup().map(|start| SavedSetup {
            to_move: start.to_move(),
            stones_left: start.stones_left(),
            cells: start.cells,
        });
        let saved = SavedGame {
            version: Version,
            rules: self.rules,
            setup,
            moves: self.history().collect(),
        };
        saved.serialize(serializer)
    }
}

/// Loads by replaying the moves, so that no data can make a state that play could not.
impl<'de> Deserialize<'de> for Gomoku {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedGame::deserialize(deserializer)?;
        saved.load().map_err(D::Error::custom)
    }
}
