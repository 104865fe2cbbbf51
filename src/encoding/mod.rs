//! From a file's bytes to the text that the readers take (feature `encoding`).
//!
//! ```
//! use reihe::{Player, encoding, record::Format};
//!
//! let text = encoding::decode(b"(;CA[ISO-8859-1]PB[J\xf6rg];B[hh])", None)?;
//! assert_eq!(Format::Sgf.read_first(&text, None)?.name(Player::FIRST), Some("Jörg"));
//!
//! let pgn = b"[White \"M\xfcller\"]";
//! let error = encoding::decode(pgn, None).unwrap_err();
//! assert_eq!(error.to_string(), "line 1, column 10: the bytes are not UTF-8");
//! assert_eq!(error.into_lossy(), "[White \"M\u{fffd}ller\"]");
//! assert_eq!(encoding::decode(pgn, Some("latin1".parse()?))?, "[White \"Müller\"]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decoder;

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{fmt, str::FromStr};

use crate::record::{Codec, WriteError, Writer};
use crate::text::{Place, excerpt};

pub(crate) use decoder::{Decoded, Decoder};

/// A character encoding. It parses from the labels that web browsers know, such as `utf-8`,
/// `latin1`, `windows-1251`, `gbk`, `big5`, `shift_jis` and `euc-kr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        (known.map(Self)).ok_or_else(|| ParseEncodingError(excerpt(label)))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// The texts within a binary file are never in UTF-16.
impl Codec for Encoding {
    fn name(&self) -> &'static str {
        self.0.output_encoding().name()
    }

    fn encode(&self, text: &str) -> (Vec<u8>, bool) {
        let (bytes, _, has_gaps) = self.0.encode(text);
        (bytes.into(), !has_gaps)
    }

    fn decode(&self, bytes: &[u8]) -> (String, bool) {
        let (text, is_malformed) = self.0.output_encoding().decode_without_bom_handling(bytes);
        (text.into(), !is_malformed)
    }
}

impl Default for Encoding {
    /// UTF-8.
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl Writer {
    /// Writes the text, or a library's comments and labels, in an encoding (feature `encoding`).
    ///
    /// # Errors
    ///
    /// If it is UTF-16, which is only read.
    pub fn encoding(mut self, encoding: Encoding) -> Result<Self, WriteError> {
        if encoding.0.output_encoding() != encoding.0 {
            return Err(WriteError::Encoding(encoding.0.name()));
        }
        self.codec = Box::new(encoding);
        Ok(self)
    }
}

/// A text that names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no encoding; some are utf-8, latin1, windows-1251, gbk, big5 and shift_jis")]
pub struct ParseEncodingError(String);

/// The first place at which bytes do not fit their encoding.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: the bytes are not {encoding}")]
pub struct DecodeError {
    line: usize,
    column: usize,
    encoding: &'static str,
    lossy: String,
}

impl DecodeError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The whole text, with U+FFFD for what does not fit.
    ///
    /// Its moves usually replay. Whatever in it is not ASCII may be garbled, so do not save that.
    pub fn into_lossy(self) -> String {
        self.lossy
    }
}

/// Leaves out the text, which may be a whole database.
impl fmt::Debug for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DecodeError({self})")
    }
}

/// Decodes a file in the given encoding, else in the one that it names, else as UTF-8.
///
/// SGF's `CA` holds for its own game, and XML's declaration for the file, unless the bytes are
/// UTF-8 after all. A byte order mark overrides all of these.
///
/// # Errors
///
/// If the bytes do not fit the encoding. The error still [has the text](DecodeError::into_lossy).
pub fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Result<String, DecodeError> {
    let Decoded { text, error } = Decoder::new(bytes, encoding).decode(bytes, true);
    let Some((offset, encoding)) = error else {
        return Ok(text);
    };
    let Place { line, column, .. } = Place::START.after(&text[..offset]);
    Err(DecodeError {
        line,
        column,
        encoding,
        lossy: text,
    })
}
