//! A character encoding as a trait, so that records need not depend on the feature `encoding`.

use alloc::{string::String, vec::Vec};
use core::fmt;

/// An encoding. Both directions also say whether the conversion was lossless.
pub(crate) trait Codec: fmt::Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn encode(&self, text: &str) -> (Vec<u8>, bool);
    fn decode(&self, bytes: &[u8]) -> (String, bool);
}

#[derive(Debug)]
pub(super) struct Utf8;

impl Codec for Utf8 {
    fn name(&self) -> &'static str {
        "UTF-8"
    }

    fn encode(&self, text: &str) -> (Vec<u8>, bool) {
        (text.into(), true)
    }

    fn decode(&self, bytes: &[u8]) -> (String, bool) {
        let fits = str::from_utf8(bytes).is_ok();
        (String::from_utf8_lossy(bytes).into(), fits)
    }
}
