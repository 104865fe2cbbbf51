//! What saves share: the format version that opens each, and values that are saved as their text.

use alloc::format;
use core::{fmt, marker::PhantomData};

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// Saves each of these types as it displays, and loads it by parsing that.
macro_rules! save_as_text {
    ($($type:ty),+) => {$(
        /// Saves as it displays.
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = alloc::string::String::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
pub(crate) use save_as_text;

/// A number that loads only if it is from `FIRST` to `LAST`.
///
/// As a save's first field it refuses a newer format before the rest can fail less clearly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct Version<const FIRST: u32, const LAST: u32 = FIRST>(pub(crate) u32);

impl<'de, const FIRST: u32, const LAST: u32> Deserialize<'de> for Version<FIRST, LAST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let version = u32::deserialize(deserializer)?;
        let known = match FIRST == LAST {
            _ if (FIRST..=LAST).contains(&version) => return Ok(Self(version)),
            true => format!("version {FIRST}"),
            false => format!("versions {FIRST} to {LAST}"),
        };
        Err(D::Error::custom(format_args!(
            "unknown format version {version}; this release reads {known}"
        )))
    }
}

/// A save whose later versions append fields, each with `#[serde(default)]`.
///
/// The derived reader alone would not do for a compact format, in which only the version tells where
/// the value ends.
pub(crate) trait Versioned<'de>: Sized {
    const NAME: &'static str;
    const FIELDS: &'static [&'static str];
    /// How many of the fields each version has, from version 1.
    const FIELD_COUNTS: &'static [usize];

    fn read_derived<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;

    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(Self::NAME, Self::FIELDS, Reader(PhantomData))
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Versioned<'de>> Visitor<'de> for Reader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a saved {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::read_derived(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<T, A::Error> {
        let version: Option<u32> = seq.next_element()?;
        let count = version.and_then(|it| T::FIELD_COUNTS.get(it.checked_sub(1)? as usize));
        let left = count.map_or(0, |count| count - 1);
        T::read_derived(SeqAccessDeserializer::new(Fields { version, seq, left }))
    }
}

/// The version, which has been read already, and so many further elements.
struct Fields<A> {
    version: Option<u32>,
    seq: A,
    left: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        if let Some(version) = self.version.take() {
            return seed.deserialize(version.into_deserializer()).map(Some);
        }
        let Some(left) = self.left.checked_sub(1) else {
            return Ok(None);
        };
        self.left = left;
        self.seq.next_element_seed(seed)
    }
}
