//! Saving with serde. In JSON and its like, a game or a move is saved exactly as the one inside. A
//! compact format cannot tell the kinds apart by their fields, so there a number comes first.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{AnyGame, AnyMove};
#[cfg(feature = "chess")]
use crate::chess::{Move, save::SavedChess};
use crate::gomoku::save::SavedGame;
use crate::tournament::save::SavedContest;

/// Without the feature `chess`, no save holds a game or a move of it.
#[cfg(not(feature = "chess"))]
#[derive(Deserialize)]
enum NoChess {}
#[cfg(not(feature = "chess"))]
use {NoChess as Move, NoChess as SavedChess};

/// The tagged form, for compact formats.
#[derive(Deserialize)]
enum Kind<R, T, C> {
    Rows(R),
    Contest(T),
    Chess(C),
}

#[derive(Deserialize)]
#[serde(untagged)]
#[serde(expecting = "the fields or the format version fit no game that this release reads")]
enum Untagged<R, T, C> {
    Rows(R),
    Contest(T),
    Chess(C),
}

fn read<'de, R, T, C, D>(deserializer: D) -> Result<Kind<R, T, C>, D::Error>
where
    R: Deserialize<'de>,
    T: Deserialize<'de>,
    C: Deserialize<'de>,
    D: Deserializer<'de>,
{
    if !deserializer.is_human_readable() {
        return Kind::deserialize(deserializer);
    }
    Ok(match Untagged::deserialize(deserializer)? {
        Untagged::Rows(it) => Kind::Rows(it),
        Untagged::Contest(it) => Kind::Contest(it),
        Untagged::Chess(it) => Kind::Chess(it),
    })
}

/// Writes what [`read`] takes for the variant of [`Kind`] with this number and name.
fn write<S: Serializer>(
    serializer: S,
    (number, name): (u32, &'static str),
    inner: &impl Serialize,
) -> Result<S::Ok, S::Error> {
    match serializer.is_human_readable() {
        true => inner.serialize(serializer),
        false => serializer.serialize_newtype_variant("Kind", number, name, inner),
    }
}

impl Serialize for AnyGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Rows(game) => write(serializer, (0, "Rows"), game),
            Self::Contest(game) => write(serializer, (1, "Contest"), game),
            #[cfg(feature = "chess")]
            Self::Chess(game) => write(serializer, (2, "Chess"), game),
        }
    }
}

impl<'de> Deserialize<'de> for AnyGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let game = match read::<SavedGame, SavedContest, SavedChess, D>(deserializer)? {
            Kind::Rows(saved) => saved.load().map(Self::from),
            Kind::Contest(saved) => saved.load().map(Self::from),
            #[cfg(feature = "chess")]
            Kind::Chess(saved) => saved.load().map(Self::from),
        };
        game.map_err(D::Error::custom)
    }
}

impl Serialize for AnyMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cell(mv) => write(serializer, (0, "Rows"), mv),
            Self::Action(mv) => write(serializer, (1, "Contest"), mv),
            #[cfg(feature = "chess")]
            Self::Chess(mv) => write(serializer, (2, "Chess"), mv),
        }
    }
}

impl<'de> Deserialize<'de> for AnyMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match read::<_, _, Move, D>(deserializer)? {
            Kind::Rows(cell) => Self::Cell(cell),
            Kind::Contest(action) => Self::Action(action),
            #[cfg(feature = "chess")]
            Kind::Chess(mv) => Self::Chess(mv),
        })
    }
}
