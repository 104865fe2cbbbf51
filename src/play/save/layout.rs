//! The fields of a saved match. Each version adds one at the end.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize};

use super::clocks::{FischerClocks, SavedClocks};
use crate::game::{Player, Reason};
use crate::play::{budget::ComputerOptions, ending::Ending, offer::PendingOffer};
use crate::play::{revisions::Revisions, seat::Seat, status::Scores, time_control::TimeControl};
use crate::save::{Version, Versioned};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Match", deny_unknown_fields)]
pub(super) struct SavedMatch<G, M> {
    pub(super) version: Version<1, 3>,
    pub(super) game: G,
    pub(super) seats: Vec<Seat>,
    pub(super) undone: Vec<M>,
    pub(super) ending: Option<Ending>,
    pub(super) earlier_scores: Scores,
    pub(super) is_result_void: bool,
    pub(super) clocks: Option<FischerClocks>,
    pub(super) revisions: Revisions,
    pub(super) seed: u64,
    #[serde(default)]
    pub(super) rated: Option<Rated>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) seating: Option<Seating>,
}

impl<'de, G: Deserialize<'de>, M: Deserialize<'de>> Versioned<'de> for SavedMatch<G, M> {
    const NAME: &'static str = "Match";
    const FIELDS: &'static [&'static str] = &[
        "version",
        "game",
        "seats",
        "undone",
        "ending",
        "earlier_scores",
        "is_result_void",
        "clocks",
        "revisions",
        "seed",
        "rated",
        "seating",
    ];
    const FIELD_COUNTS: &'static [usize] = &[10, 11, 12];

    fn read_derived<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }
}

/// What version 2 adds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rated {
    pub(super) clocks: Option<SavedClocks>,
    pub(super) offers: Vec<PendingOffer>,
    pub(super) allows_take_backs: bool,
    pub(super) computers: Vec<ComputerOptions>,
}

/// What version 3 adds. A match that has none of it is written as version 2.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Seating {
    pub(super) rotation: usize,
    /// The game knows when each left.
    pub(super) departures: Vec<(Player, Reason)>,
    /// Those of the seats after the second.
    pub(super) more_controls: Vec<TimeControl>,
}
