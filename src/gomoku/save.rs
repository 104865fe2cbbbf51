//! Saving with serde.

use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Gomoku;
use super::cell::Cell;
use super::rules::Rules;
use crate::game::{Game, Player};
use crate::save::{Version, Versioned, save_as_text};

save_as_text!(Rules);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Self", rename = "Gomoku", deny_unknown_fields)]
pub(crate) struct SavedGame {
    version: Version<1, 2>,
    rules: Rules,
    setup: Option<SavedSetup>,
    moves: Vec<Cell>,
    /// Version 2 adds who left after how many moves. It is written only if somebody did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    withdrawals: Vec<(usize, Player)>,
}

impl<'de> Versioned<'de> for SavedGame {
    const NAME: &'static str = "Gomoku";
    const FIELDS: &'static [&'static str] = &["version", "rules", "setup", "moves", "withdrawals"];
    const FIELD_COUNTS: &'static [usize] = &[4, 5];

    fn read_derived<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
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
        if self.version != Self::version_with(&self.withdrawals) {
            return Err("the fields do not fit the format version".into());
        }
        game.replay(self.moves.into_iter(), self.withdrawals.into_iter())?;
        Ok(game)
    }

    fn version_with(withdrawals: &[(usize, Player)]) -> Version<1, 2> {
        Version(if withdrawals.is_empty() { 1 } else { 2 })
    }
}

impl SavedSetup {
    /// Accepts exactly what one of the two public constructors can make.
    fn load(self, rules: Rules) -> Result<Gomoku, String> {
        let puzzle = Gomoku::from_puzzle(rules, &self.cells, self.to_move)
            .map_err(|error| format!("set-up position: {error}"))?;
        let fits = |game: &Gomoku| {
            game.passed_over().unwrap_or(game.to_move()) == self.to_move
                && game.stones_left() == self.stones_left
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

/// | Field | Holds |
/// |---|---|
/// | `version` | 1, or 2 if a player has left |
/// | `rules` | Their name |
/// | `setup` | `null`, or the `cells` row by row, the player `to_move` and the `stones_left` in that turn |
/// | `moves` | A `[row, column]` for each |
/// | `withdrawals` | Only in version 2: `[moves played, player]` for each who left |
impl Serialize for Gomoku {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let setup = self.setup().map(|start| SavedSetup {
            to_move: start.passed_over().unwrap_or(start.to_move()),
            stones_left: start.stones_left(),
            cells: start.cells,
        });
        let withdrawals = Vec::from_iter(self.withdrawal_log());
        let saved = SavedGame {
            version: SavedGame::version_with(&withdrawals),
            rules: self.rules,
            setup,
            moves: self.history().collect(),
            withdrawals,
        };
        SavedGame::serialize(&saved, serializer)
    }
}

/// Loads by replaying the moves, so that no data can make a state that play could not.
impl<'de> Deserialize<'de> for Gomoku {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedGame::read(deserializer)?;
        saved.load().map_err(D::Error::custom)
    }
}
