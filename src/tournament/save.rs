//! Saving with serde.

use alloc::{format, string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Contest;
use super::action::Action;
use super::opening::Opening;
use crate::game::Game;
use crate::gomoku::{Gomoku, Rules};
use crate::save::{Version, save_as_text};

save_as_text!(Opening);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Contest", deny_unknown_fields)]
pub(crate) struct SavedContest {
    version: Version<1>,
    rules: Rules,
    opening: Opening,
    setup: Option<Gomoku>,
    actions: Vec<Action>,
}

impl SavedContest {
    pub(crate) fn load(self) -> Result<Contest, String> {
        let start = match self.setup {
            None => Contest::new(self.rules, self.opening),
            Some(_) if self.opening != Opening::Free => {
                return Err("a set-up position needs the free opening".into());
            }
            Some(setup) if setup.rules() != self.rules || setup.history().len() > 0 => {
                return Err("the set-up position has other rules, or moves".into());
            }
            Some(setup) => Contest::from_game(setup),
        };
        let mut contest = start.map_err(|error| error.to_string())?;
        for (number, action) in (1..).zip(self.actions) {
            let played = contest.play(action);
            played.map_err(|error| format!("action {number}: {error}"))?;
        }
        Ok(contest)
    }
}

/// The fields are `version` 1, the names of the `rules` and the `opening`, a `setup` that is `null`
/// or a [`Gomoku`] without moves, and the `actions`: `{"place": [7, 7]}`, `"swap"`, `{"declare":
/// 3}` and so on.
impl Serialize for Contest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedContest {
            version: Version(1),
            rules: self.board.rules(),
            opening: self.opening,
            setup: self.setup(),
            actions: self.history().collect(),
        };
        saved.serialize(serializer)
    }
}

/// Loads by replaying the actions, so that no data can make a state that play could not.
impl<'de> Deserialize<'de> for Contest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedContest::deserialize(deserializer)?;
        saved.load().map_err(D::Error::custom)
    }
}
