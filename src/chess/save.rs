//! Saving and loading. A move is its UCI text and a position its FEN, in every format.

use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Chess, Move, Position};
use crate::game::Game;
use crate::save::{Version, save_as_text};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Chess")]
pub(crate) struct SavedChess {
    version: Version<1>,
    start: Position,
    moves: Vec<Move>,
}

impl SavedChess {
    pub(crate) fn load(self) -> Result<Chess, String> {
        let mut game = Chess::from_position(self.start);
        for (ply, mv) in (1_usize..).zip(self.moves) {
            let refused = |why| format!("saved move {ply} ({mv}): {why}");
            game.play(mv).map_err(refused)?;
        }
        Ok(game)
    }
}

/// The fields are `version` 1, the `start` as FEN, and the `moves` in UCI notation.
impl Serialize for Chess {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedChess {
            version: Version(1),
            start: self.start().clone(),
            moves: self.history().collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Chess {
    /// Replays the moves, so that altered data cannot make an impossible game.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedChess::deserialize(deserializer)?;
        saved.load().map_err(D::Error::custom)
    }
}

save_as_text!(Position, Move);
