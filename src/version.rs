//! The format version that opens every saved value.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Saves as the number `N` and loads from no other.
///
/// As a save's first field it refuses a newer format before the rest can fail less clearly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Version<const N: u32>;

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(N)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version == N => Ok(Self),
            version => Err(D::Error::custom(format_args!(
                "unknown format version {version}; this release reads version {N}"
            ))),
        }
    }
}
