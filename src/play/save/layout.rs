//! The fields of a saved match. Version 2 is version 1 with one more at the end.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use serde::de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use super::clocks::{FischerClocks, SavedClocks};
use crate::play::{
    budget::Tuning, ending::Ending, offers::Made, revisions::Revisions, seat::Seat, status::Scores,
};
use crate::version;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Version(#[serde(deserialize_with = "known")] u32);

impl Version {
    pub(super) const ONE: Self = Self(1);
    pub(super) const TWO: Self = Self(2);
}

fn known<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    version::read(deserializer, 1..=2)
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Match", deny_unknown_fields)]
pub(super) struct SavedMatch<G, M> {
    pub(super) version: Version,
    pub(super) game: G,
    pub(super) seats: Vec<Seat>,
    pub(super) undone: Vec<M>,
    pub(super) ending: Option<Ending>,
    pub(super) earlier_scores: Scores,
    pub(super) is_result_void: bool,
    pub(super) clocks: Option<FischerClocks>,
    pub(super) revisions: Revisions,
    pub(super) seed: u64,
    pub(super) rated: Option<Rated>,
}

const FIELDS: &[&str] = &[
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
];

/// What version 2 adds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rated {
    pub(super) clocks: Option<SavedClocks>,
    pub(super) offers: Vec<Made>,
    pub(super) allows_take_backs: bool,
    pub(super) computers: Vec<Tuning>,
}

/// Reads either version. The derived reader would not do for a compact format, in which only the
/// version tells where the match ends.
pub(super) fn read<'de, G: Deserialize<'de>, M: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<SavedMatch<G, M>, D::Error> {
    deserializer.deserialize_struct("Match", FIELDS, Reader(PhantomData))
}

struct Reader<G, M>(PhantomData<(G, M)>);

impl<'de, G: Deserialize<'de>, M: Deserialize<'de>> Visitor<'de> for Reader<G, M> {
    type Value = SavedMatch<G, M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved match")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        SavedMatch::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let seq = &mut seq;
        let version = next(seq)?;
        Ok(SavedMatch {
            version,
            game: next(seq)?,
            seats: next(seq)?,
            undone: next(seq)?,
            ending: next(seq)?,
            earlier_scores: next(seq)?,
            is_result_void: next(seq)?,
            clocks: next(seq)?,
            revisions: next(seq)?,
            seed: next(seq)?,
            rated: match version {
                Version::ONE => None,
                _ => next(seq)?,
            },
        })
    }
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(seq: &mut A) -> Result<T, A::Error> {
    let element = seq.next_element()?;
    element.ok_or_else(|| A::Error::custom("the saved match is cut short"))
}
